package record

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"xobot/game"
	"xobot/game/record/internal/fault"
)

const psqHeader = "Piskvorky"

var (
	psqMovePattern = regexp.MustCompile(`^(-?\d+)\s*[,;\t]\s*(-?\d+)\s*(?:[,;\t]\s*-?\d*\s*)?$`)
	psqCodePattern = regexp.MustCompile(`^-?\d+$`)
	psqRulePattern = regexp.MustCompile(`^(-1|[012])\s*,\s*(\pL.*)$`)
	// psqBrokenPattern begins as only a move would.
	psqBrokenPattern = regexp.MustCompile(`^-?\d+\s*,|,\s*\d+\s*,`)
)

func isPSQ(text string) bool {
	return len(text) >= len(psqHeader) && strings.EqualFold(text[:len(psqHeader)], psqHeader)
}

// psq is a Piskvork game: a header, moves, then perhaps two names, a code and Gomocup's line of rules.
type psq struct {
	Record
	// trailer is the lines since the last move.
	trailer []line
	coded   bool
}

func (rd *reader) readPSQ() {
	p, header := psq{Record: blank()}, rd.line
	size, _, _ := strings.Cut(header.text[len(psqHeader):], ",")
	err := fault.At(header.number, checkSize(size))
	for rd.advanceWithin() {
		l := rd.line
		if match := psqRulePattern.FindStringSubmatch(l.text); match != nil && p.coded {
			// The number tells only a draw: which colour 1 and 2 are depends on the preset opening.
			p.Settings.Rule, _ = rulesNamed(match[2])
			err = cmp.Or(err, fault.At(l.number, checkRule(match[2])))
			if match[1] == "0" {
				p.Result = game.Draw
			}
			break
		}
		rd.held = isPSQ(l.text) || p.coded && !psqBrokenPattern.MatchString(l.text)
		if rd.held {
			break
		}
		p.coded = psqCodePattern.MatchString(l.text)
		if err == nil {
			err = p.take(l)
		}
	}
	if len(p.trailer) >= 2 && !psqCodePattern.MatchString(p.trailer[1].text) {
		p.Black, p.White = oneLine(p.trailer[0].text), oneLine(p.trailer[1].text)
	}
	rd.emit(p.Record, header.number, err)
}

func (p *psq) take(l line) error {
	const longestTrailer = 3
	match := psqMovePattern.FindStringSubmatch(l.text)
	switch {
	case match != nil && len(p.trailer) == 0:
		return fault.At(l.number, p.addFromTop(number(match[1])-1, number(match[2])-1, match[1]+","+match[2]))
	case psqBrokenPattern.MatchString(l.text), match != nil, len(p.trailer) == longestTrailer:
		first := append(p.trailer, l)[0]
		p.trailer = nil
		return fault.At(first.number, p.notA(fault.NotAPSQMove, first.text))
	default:
		p.trailer = append(p.trailer, l)
		return nil
	}
}

func (r *Record) psq() (string, error) {
	if r.Settings.Setup != nil {
		return "", fault.SetUpInPSQ.New()
	}
	lines := []string{psqHeader + " 15x15, 0:0, 0"}
	for i, move := range r.moves() {
		if move.Pass {
			return "", fault.PassInPSQ.Counting(i + 1)
		}
		lines = append(lines, fmt.Sprintf("%d,%d,0", move.Point.Column()+1, rowFromTop(move.Point)+1))
	}
	if r.Black != "" || r.White != "" {
		lines = append(lines, psqName(r.Black), psqName(r.White))
	}
	lines = append(lines, "-1")
	if name := ruleNames[r.Settings.Rule]; name != "" {
		score := map[game.Result]string{game.Draw: "0", game.BlackWins: "1", game.WhiteWins: "2"}[r.Result]
		lines = append(lines, cmp.Or(score, "-1")+","+name)
	}
	return strings.Join(lines, "\r\n") + "\r\n", nil
}

// psqName keeps a name from being read as anything else, for the format has no escapes.
func psqName(name string) string {
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(",;<", r) {
			return ' '
		}
		return r
	}, oneLine(tidy(name)))
	if read := tidy(name); read == "" || isPSQ(read) || psqCodePattern.MatchString(read) {
		return "_" + name
	}
	return name
}
