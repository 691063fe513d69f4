package record

import (
	"cmp"
	"regexp"
	"strings"

	"xobot/game"
	"xobot/game/record/internal/fault"
)

var tagPattern = regexp.MustCompile(`^\[(\w+)\s+["“](.*?)["”]\s*\]\s*`)

func isTag(text string) bool { return text[0] == '[' && tagPattern.MatchString(text) }

// playOK is a game in PlayOK's text. Its tags and score name seats, and its moves stand in a column
// for each seat, so the column in which a colour is chosen says who ended up with which.
type playOK struct {
	Record
	cells          int
	swapped, ended bool
}

func (rd *reader) readPlayOK() {
	p, first := playOK{Record: blank()}, rd.line.number
	var err error
	for more, begun := true, false; more; more = !p.ended && rd.advanceWithin() {
		text := rd.line.text
		rd.held = begun && isTag(text)
		if rd.held {
			break
		}
		for match := tagPattern.FindStringSubmatch(text); match != nil; match = tagPattern.FindStringSubmatch(text) {
			err = cmp.Or(err, fault.At(rd.line.number, p.tag(match[1], match[2])))
			text = text[len(match[0]):]
		}
		for t := range tokens(text) {
			begun, p.ended = begun || text[0] != '[', t.kind == scoreToken
			if err == nil {
				err = fault.At(rd.line.number, p.take(t))
			}
		}
	}
	if err == nil && len(p.Plays) == 0 {
		err = fault.At(first, fault.NoMoves.New())
	}
	if p.swapped {
		p.Black, p.White = p.White, p.Black
		swapped := map[game.Result]game.Result{game.BlackWins: game.WhiteWins, game.WhiteWins: game.BlackWins}
		p.Result = cmp.Or(swapped[p.Result], p.Result)
	}
	rd.emit(p.Record, first, err)
}

func (p *playOK) tag(name, value string) error {
	switch strings.ToLower(name) {
	case "black":
		p.Black = oneLine(value)
	case "white":
		p.White = oneLine(value)
	case "event":
		p.Title = strings.Trim(oneLine(value), "?")
	case "date":
		p.Date = dateOf(value)
	case "result":
		p.Result, _ = claim(value)
	case "gametype":
		if fields := strings.Split(value, ","); len(fields) > 1 {
			return checkSize(fields[1])
		}
	}
	return nil
}

func (p *playOK) take(t token) error {
	switch {
	case t.kind == numberToken:
		return nil
	case t.kind == passToken: // A filler.
	case strings.EqualFold(t.text, "black"), strings.EqualFold(t.text, "white"):
		p.swapped = strings.EqualFold(t.text, "black") == (p.cells%2 == 1)
	default:
		if err := p.addToken(t); err != nil {
			return err
		}
	}
	p.cells++
	return nil
}
