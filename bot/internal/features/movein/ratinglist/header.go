package ratinglist

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"xobot/bot/internal/csvfile"
	"xobot/bot/internal/text"
)

// header is the row that says which columns hold what.
type header struct {
	record
	separator                                 rune
	ids, names, nicks, given, family, ratings []int
	// hasRating is set once a rating has been found below it.
	hasRating bool
}

func headings(words string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(strings.Fields(words), "|") + `)$`)
}

// These match a heading in lower case, without its accents, spaces and punctuation, or anything in brackets.
var (
	idHeading   = headings(`(xobot|player|member|user)?id idhrace ид idигрока 아이디 选手id 玩家id 编号`)
	nameHeading = headings(`(your)?(full|real|players?|members?)?names? players? members? participant person
		(cele)?jmeno(hrace)? jmenoa?prijmeni prijmenia?jmeno hrac(ka|i)? clen
		имя(игрока)? фио фамилияи?имя имяи?фамилия игроки? участник спортсмен
		이름 성명 선수(명|이름)? 플레이어 회원명? 名前 氏名 選手名? プレ[イー]ヤー?名? 棋士名? 対局者
		姓名 名字 名称 [选選]手(姓名)? 棋手(姓名)? 玩家(名称?)?`)
	nickHeading = headings(`(your)?(discord|telegram)?(nick(name)?|(user|display|screen)name|handle) (discord|telegram)name user
		alias prezdivka ник(нейм)? псевдоним
		닉네임 별명 ニックネーム ハンドル(ネーム)? ユーザー名 昵称 暱稱 用户名`)
	givenHeading  = headings(`(first|given|fore)name first krestni(jmeno)? 名`)
	familyHeading = headings(`(last|family|sur)name last prijmeni фамилия 성 姓 苗字`)
)

var (
	// ratingWord is found in any heading about ratings, as in "Club Elo 2026".
	ratingWord = regexp.MustCompile(
		`(^|\PL)(elo|эло|rtg)(\PL|$)|rating|hodnoceni|koeficient|рейтинг|레이팅|レート|レーティング|等[级級]分`)
	// otherFigure marks such a heading as not that of the present rating.
	otherFigure = regexp.MustCompile(`[±Δδ]|\+/?-|\b(change|diff|delta|gain|old|prev|peak|max|highest|best|deviation|date|rank|` +
		`games|puzzle|list|zmena|rozdil|stare|predchozi|datum|poradi)|измен|прирост|стар|предыд|макс|дата|` +
		`변동|변화|이전|최고|変動|増減|前回|最高|变化|变动|上期`)
	// pointsHeading is a rating's only where no column has a ratingWord.
	pointsHeading = headings(`积分 積分 评分 점수`)
	brackets      = regexp.MustCompile(`[(\[].*[)\]]`)
)

// mostHeadingBytes spares the patterns a cell of running text.
const mostHeadingBytes = 100

// foldHeading gives a cell in lower case and without accents, and then only those of its letters that are outside brackets.
func foldHeading(cell string) (heading, letters string) {
	heading = strings.ReplaceAll(text.Fold(norm.NFKC.String(cell)), "_", " ")
	words := strings.FieldsFunc(brackets.ReplaceAllString(heading, ""), func(r rune) bool { return !unicode.IsLetter(r) })
	return heading, strings.Join(words, "")
}

// sumLabel is what a row that sums up the others begins with.
var sumLabel = headings(`(grand|sub|club)?(totals?|sum|average|avg|mean|median|count)(elo|rating)?
	celkem (celkovy)?soucet prumer(n[ey](elo|rating))? (общий)?итого? всего сумма средн(ее|ий|яя)(эло|рейтинг)?
	총?합계 총계 요약 평균(레이팅)? [合総集小总][計计] 汇总 平均(値|值|分|レート|レーティング|等级分)?`)

// looksLikeSum reports whether a record's first filled cell, its rating aside, is a sumLabel, or it has none.
func (h header) looksLikeSum(r record) bool {
	for column, cell := range r.cells {
		if cell != "" && column != h.ratings[0] {
			_, letters := foldHeading(cell[:min(len(cell), mostHeadingBytes)])
			return sumLabel.MatchString(letters)
		}
	}
	return true
}

// readHeader gives the zero header for a record that lacks a column for the rating, or one for the player.
func readHeader(r record, separator rune) header {
	h := header{record: r, separator: separator}
	var points []int
	for column, cell := range r.cells {
		if cell == "" || len(cell) > mostHeadingBytes {
			continue
		}
		heading, letters := foldHeading(cell)
		for pattern, columns := range map[*regexp.Regexp]*[]int{
			idHeading: &h.ids, nameHeading: &h.names, nickHeading: &h.nicks, givenHeading: &h.given, familyHeading: &h.family,
			pointsHeading: &points,
		} {
			if pattern.MatchString(letters) {
				*columns = append(*columns, column)
			}
		}
		if ratingWord.MatchString(heading) && !otherFigure.MatchString(heading) {
			h.ratings = append(h.ratings, column)
		}
	}
	if h.ratings == nil {
		h.ratings = points
	}
	if h.family != nil && h.given == nil && h.names != nil {
		// Beside a surname, "name" is the first name.
		h.given, h.names = h.names[:1], h.names[1:]
	}
	players := slices.Concat(h.ids, h.names, h.nicks, h.given, h.family)
	if len(h.ratings) == 0 || len(players) == 0 || slices.Contains(players, h.ratings[0]) {
		return header{}
	}
	return h
}

// findHeader gives the last row that reads as a header before the first that has a rating, or the zero header.
func findHeader(content string, separator rune) (found header) {
	rows := 0
	for r := range records(content, separator) {
		if found.line != 0 {
			if elo, _ := readRating(r.cell(found.ratings[0])); elo != 0 {
				found.hasRating = true
				break
			}
		}
		if h := readHeader(r, separator); h.line != 0 {
			found = h
		}
		if rows++; rows > mostTitleRows {
			break
		}
	}
	return found
}

func (r record) firstOf(columns []int) string {
	if len(columns) == 0 {
		return ""
	}
	return csvfile.FromText(r.cell(columns[0]))
}

func (h header) namesIn(r record) (names []string) {
	given, family := r.firstOf(h.given), r.firstOf(h.family)
	if isEastAsian(given + family) {
		given, family = family, given
	}
	for _, name := range []string{r.firstOf(h.names), given + " " + family, family + " " + given, r.firstOf(h.nicks)} {
		if name = text.Tidy(norm.NFC.String(name), text.NameLength); Key(name) != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
