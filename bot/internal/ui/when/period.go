package when

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"time"

	"xobot/bot/internal/list"
)

// inMonths are the forms that Czech and Russian give a month after "in". September's in Czech is its name.
var inMonths = counted(1, "lednu|январе", "unoru|феврале", "breznu|марте", "dubnu|апреле", "kvetnu|мае", "cervnu|июне",
	"cervenci|июле", "srpnu|августе", "сентябре", "rijnu|октябре", "ноябре", "prosinci|декабре")

// entire compiles a pattern for the whole of a text, when it is first needed.
func entire(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) })
}

const fromWords, toWords = `since|from|od|со?`, `to|until|till|through|do|до|по`

var (
	namedMonth    = entire(`(` + months.choice() + `|` + inMonths.choice() + `)(?: (\d{4}))?`)
	numberedMonth = entire(`(?:(\d{4}) ?[-年년] ?)?` + hanNumber + ` ?([月월]?)`)
	thisOrLast    = entire(`(this|last) (week|month|year)`)
	lastUnits     = entire(`(?:(?:in|for|over) )?(?:(?:the )?(?:last|past) ([1-9]\d{0,2})|the last|(?:the )?past) ` +
		`(hour|day|week|month|year)s?`)
	bothEnds = entire(`(?:(?:` + fromWords + `) )?(.+?)(?: (?:` + toWords + `|-|–) | ?(?:から|부터|到|至) ?)(.+?)(?:まで|까지)?`)
	firstEnd = entire(`(?:` + fromWords + `) (.+)|(.+?) ?(?:から|부터|以来)`)
	lastEnd  = entire(`(?:up to|` + toWords + `) (.+)|(.+?) ?(?:まで|까지)`)
	within   = entire(`(?:in|during|ve?|в) (.+)`)
	// goesOn is what follows a period of which only the start has been understood.
	goesOn = entire(`(?:` + toWords + `|and|a|и|-|–|\d+)(?: .*)?`)
)

// IsPastShaped is IsShaped for ParsePast.
func IsPastShaped(text string) bool {
	_, isUnit := calendarUnit(foldSpaced(text), time.Time{})
	return isUnit || IsShaped(text)
}

// calendarUnit reads a month, which without a year is the latest, or this or the last week, month or year. Weeks begin on Monday.
func calendarUnit(folded string, now time.Time) (Span, bool) {
	span := func(year int, month time.Month, date, months, days int) Span {
		first := time.Date(year, month, date, 0, 0, 0, 0, time.UTC)
		return Span{wallTimeIn(first, now.Location())[0],
			wallTimeIn(first.AddDate(0, months, days), now.Location())[0].Add(-time.Millisecond)}
	}
	if m := thisOrLast().FindStringSubmatch(folded); m != nil {
		switch back := map[string]int{"last": 1}[m[1]]; m[2] {
		case "week":
			return span(now.Year(), now.Month(), now.Day()-(int(now.Weekday())+6)%7-7*back, 0, 7), true
		case "month":
			return span(now.Year(), now.Month()-time.Month(back), 1, 1, 0), true
		default:
			return span(now.Year()-back, time.January, 1, 12, 0), true
		}
	}
	var year, month int
	if m := namedMonth().FindStringSubmatch(folded); m != nil {
		year, month = number(m[2]), cmp.Or(int(months[m[1]]), inMonths[m[1]])
	} else if m := numberedMonth().FindStringSubmatch(folded); m != nil && m[1]+m[3] != "" {
		year, month = number(m[1]), number(m[2])
	}
	if year == 0 {
		if year = now.Year(); month > int(now.Month()) {
			year--
		}
	}
	return span(year, time.Month(month), 1, 1, 0), 1 <= month && month <= 12
}

const mostWordsInPeriod = 10

// CutPeriod reads the past period that a text begins with, such as "in February", "since jan 8", "from 8.1. to 2.2." or "last 2
// months", and gives the rest of the text. An open end is the zero time. It finds none that is ambiguous.
func CutPeriod(text string, now time.Time) (period Span, rest string, found bool) {
	words := strings.Fields(text)
	for n := min(len(words), mostWordsInPeriod); n > 0; n-- {
		start, rest := strings.Join(words[:n], " "), strings.Join(words[n:], " ")
		bare := strings.TrimRight(start, ",:;、，")
		if period, found = pastPeriod(foldSpaced(bare), rest == "" || bare != start, now); !found {
			continue
		}
		if bare == start && goesOn().MatchString(foldSpaced(strings.Join(list.UpTo(words[n:], 2), " "))) {
			break
		}
		return period, rest, true
	}
	return Span{}, text, false
}

// pastPeriod takes a mere month or day only if it stands apart, since "may have" and "Jan says" are none.
func pastPeriod(folded string, apart bool, now time.Time) (Span, bool) {
	only := func(text string) (Span, bool) {
		if readings := ParsePast(text, now); len(readings) == 1 {
			return readings[0], true
		}
		return Span{}, false
	}
	if m := lastUnits().FindStringSubmatch(folded); m != nil {
		n := max(1, number(m[1]))
		return Span{First: map[string]time.Time{
			"hour": now.Add(-time.Duration(n) * time.Hour), "day": now.AddDate(0, 0, -n), "week": now.AddDate(0, 0, -7*n),
			"month": now.AddDate(0, -n, 0), "year": now.AddDate(-n, 0, 0),
		}[m[2]]}, true
	}
	if m := bothEnds().FindStringSubmatch(folded); m != nil && m[1] != "up" {
		to, ok := only(m[2])
		if !ok {
			return Span{}, false
		}
		from, ok := only(m[1])
		return Span{from.First, to.Last}, ok
	}
	if m := firstEnd().FindStringSubmatch(folded); m != nil {
		from, ok := only(m[1] + m[2])
		return Span{First: from.First}, ok
	}
	if m := lastEnd().FindStringSubmatch(folded); m != nil {
		to, ok := only(m[1] + m[2])
		return Span{Last: to.Last}, ok
	}
	if m := within().FindStringSubmatch(folded); m != nil {
		return calendarUnit(m[1], now)
	}
	if apart || thisOrLast().MatchString(folded) {
		return only(folded)
	}
	return Span{}, false
}

var (
	timeWord = entire(months.choice() + `|` + inMonths.choice() + `|(?:hour|day|week|weekend|month|year)s?|yesterday|today|` +
		`(?:mon|tues|wednes|thurs|fri|satur|sun)day|since|until|till|ago|\d+(?:[hdwy]|mo|st|nd|rd|th)|20[2-9]\d|` +
		`dn[iyu]|dnech|dnes|vcera|tyd(?:en|n.+)|vikend.*|mesic.*|rok[uy]?|roce|letos|v?loni|` +
		`pondeli|utery|stred[auy]|ctvrt(?:ek|ku)|pat(?:ek|ku)|sobot[auy]|nedel[ei]|` +
		`день|дн(?:я|и|ей)|сут(?:ки|ок)|вчера|сегодня|недел.+|месяц.*|год[ау]?|` +
		`(?:понедельник|вторник|четверг)а?|(?:сред|пятниц|суббот)[ауы]|воскресень[ея]`)
	timeMark = entire(`.*(?:\d[./]\d|\d-\d\d?-\d|\d{4}-\d|[月周週年曜]|星期|[\d一二两三四五六七八九十昨今][日天]|` +
		`\d ?[월일주년]|개월|[한두세난번] ?[달주]|요일|어제|오늘|작년|올해).*`)
	mayAsVerb = strings.NewReplacer(" may have ", " ", " may be ", " ", " may not ", " ")
)

// MentionsTime reports whether a text seems to have a date or a period anywhere. It errs towards yes.
func MentionsTime(text string) bool {
	words := list.Map(strings.Fields(text), func(word string) string { return strings.Trim(foldSpaced(word), `.:;!?()"`) })
	folded := mayAsVerb.Replace(" " + strings.Join(words, " ") + " ")
	for word := range strings.FieldsSeq(folded) {
		if timeWord().MatchString(word) {
			return true
		}
	}
	return timeMark().MatchString(folded)
}
