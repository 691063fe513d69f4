package record

import (
	"cmp"
	"regexp"
	"strings"

	"xobot/game"
	"xobot/game/record/internal/fault"
	"xobot/game/record/internal/input"
)

var (
	ccgcPattern      = regexp.MustCompile(`(?i)^"?(?:\{\s*\[\w+\]|\[C5\]\s*\[|\{?;?\s*B\s*\(\s*[a-z]\s*,)`)
	ccgcMorePattern  = regexp.MustCompile(`(?i)^(?:[;\[}]|[BW]\s*\()`)
	ccgcPointPattern = regexp.MustCompile(`(?i)\(\s*([a-z])\s*,\s*(\d+)\s*\)`)
	// ccgcFieldPattern is a field of the header, or a move's grade.
	ccgcFieldPattern = regexp.MustCompile(`(?i)(?:MARK)?\[([^\]]*)\]`)
)

func isCCGC(text string) bool {
	return strings.ContainsAny(text, "[(") && ccgcPattern.MatchString(text)
}

// readCCGC reads a game of China's computer games contest, which is played with fouls. Its header has the game, the two
// teams, the result, the date and place, and the event.
func (rd *reader) readCCGC() {
	const fields = 6
	r, first := blank(), rd.line
	var header []string
	var err error
	for open, more := false, true; more; more = open && rd.advanceIf(ccgcMorePattern.MatchString) {
		// The contest prescribes this charset.
		text := tidy(input.Decode(string(rd.buffer), "gb18030"))
		for _, field := range ccgcFieldPattern.FindAllStringSubmatch(text, fields-len(header)) {
			if len(r.Plays) == 0 && field[0][0] == '[' {
				header = append(header, oneLine(field[1]))
			}
		}
		text = ccgcFieldPattern.ReplaceAllString(text, "")
		text, after, closed := strings.Cut(text, "}")
		open = !closed && strings.Contains(first.text, "{")
		if err == nil {
			moves := ccgcPointPattern.ReplaceAllString(strings.Replace(text, "{", "", 1), " $1$2 ")
			err = fault.At(rd.line.number, r.addMoves(moves))
		}
		if err == nil && strings.Contains(after, "{") {
			err = fault.At(rd.line.number, fault.SharedLine.New())
		}
		if open && err == nil && !rd.comesNext(ccgcMorePattern.MatchString) {
			err = fault.At(first.number, fault.CutRecord.New())
		}
	}
	header = append(header, make([]string, fields)...)
	r.Settings.Rule, r.Black, r.White, r.Date, r.Title = game.Renju, header[1], header[2], dateOf(header[4]), header[5]
	r.Result = map[string]game.Result{"先手胜": game.BlackWins, "后手胜": game.WhiteWins, "平局": game.Draw, "和棋": game.Draw}[header[3]]
	if name := cmp.Or(header[0], "C5"); !strings.EqualFold(name, "C5") {
		r, err = blank(), fault.At(first.number, fault.OtherRule.In(name))
	}
	rd.emit(r, first.number, err)
}
