package record

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"xobot/game"
	"xobot/game/record/internal/input"
	"xobot/game/record/internal/sgf"
)

var (
	sgfMovePattern = regexp.MustCompile(`[;\]]\s*[BW]\[[a-t]{2}\]`)
	// Collections of tournament games give the swaps and the fifth moves (备选) in a comment.
	swapsPattern  = regexp.MustCompile(`(?i)swaps?\)?[ \t]*[:：]((?:[ \t,]*(?:[-+]|R+\b))+)`)
	offersPattern = regexp.MustCompile(`(?i)(?:备选|offers|alternatives|5th moves)[ \t]*[:：](.*)`)
)

// sgfGame gathers a record from the values of a main line.
type sgfGame struct {
	Record
	stones game.Board
	next   game.Colour
	// texts wait for the charset, which may be declared after them.
	texts map[string]string
	notes openingNotes
	// steps are the moves together with our own properties' steps of the opening.
	steps []game.Action
}

func (rd *reader) readSGF() {
	for ending := sgf.CutOff; ending == sgf.CutOff && !rd.stopped; {
		s, first := sgfGame{Record: blank(), texts: map[string]string{}}, rd.text.Line()
		var err error
		ending, err = sgf.ReadTree(rd.text, s.take)
		rd.emit(s.finish(), first, err)
	}
	rd.afterMarkup = true
}

func (s *sgfGame) take(v sgf.Value) error {
	text := strings.TrimSpace(v.Text)
	switch v.Name {
	case "B":
		return s.move(game.Black, text)
	case "W":
		return s.move(game.White, text)
	case "AB":
		return s.put(game.Black, text)
	case "AW":
		return s.put(game.White, text)
	case "AE":
		return s.put(game.Empty, text)
	case "PL":
		s.next = map[string]game.Colour{"B": game.Black, "1": game.Black, "W": game.White, "2": game.White}[strings.ToUpper(text)]
	case "SZ":
		return checkSize(text)
	case "GM":
		if text != "1" && text != "4" && text != "5" {
			return fmt.Errorf("GM is %s, which is not gomoku or renju", input.Quote(text))
		}
	case "5A", "FA":
		if p, ok := sgfPoint(text); ok {
			s.notes.addOffer(p)
		}
	case "SW":
		s.notes.swaps = swapMarks(s.notes.swaps + cmp.Or(map[string]string{"NO": "-", "YES": "+"}[strings.ToUpper(text)], text))
	case stepProperty:
		return s.step(text)
	case "CA", "PB", "PW", "GN", "EV", "DT", "RE", "RU", "C", openingProperty, foulsProperty, reasonProperty:
		s.texts[v.Name] = cmp.Or(s.texts[v.Name], v.Text)
	}
	return nil
}

func sgfPoint(text string) (game.Point, bool) {
	if len(text) == 2 && isLetter(text[0]) && isLetter(text[1]) {
		text = strings.ToLower(text)
		return fromTop(int(text[0]-'a'), int(text[1]-'a'))
	}
	return game.ParsePoint(text)
}

func (s *sgfGame) move(colour game.Colour, text string) error {
	if len(s.Plays) == 0 {
		s.setUp(s.stones, colour)
	}
	if colour != s.nextColour() {
		return fmt.Errorf("move %d: %s moves twice in a row", len(s.Plays)+1, colour)
	}
	p, isPoint := sgfPoint(text)
	kind := game.Place
	if text == "" || strings.EqualFold(text, "tt") {
		kind = game.Pass
	} else if !isPoint {
		return s.notA("point on a 15x15 board", text)
	}
	if err := s.add(kind, p); err != nil {
		return err
	}
	s.steps = append(s.steps, game.Action{Kind: kind, Point: p})
	return nil
}

// put sets up a point, or a rectangle such as "aa:cc".
func (s *sgfGame) put(colour game.Colour, text string) error {
	if text == "" {
		return nil
	}
	if len(s.Plays) > 0 {
		return fmt.Errorf("stones are set up after move %d, and can be only before the first", len(s.Plays))
	}
	corner, opposite, _ := strings.Cut(text, ":")
	a, okA := sgfPoint(corner)
	b, okB := sgfPoint(cmp.Or(opposite, corner))
	if !okA || !okB {
		return fmt.Errorf("the set-up stone %s is not on a 15x15 board", input.Quote(text))
	}
	for row := min(a.Row(), b.Row()); row <= max(a.Row(), b.Row()); row++ {
		for column := min(a.Column(), b.Column()); column <= max(a.Column(), b.Column()); column++ {
			p, _ := game.PointAt(column, row)
			s.stones[p] = colour
		}
	}
	return nil
}

func (s *sgfGame) step(text string) error {
	const maxSteps = 50
	if len(s.steps)-len(s.Plays) == maxSteps {
		return errors.New("the opening has too many steps")
	}
	verb, object, _ := strings.Cut(strings.ToLower(text), " ")
	play := game.Action{Kind: game.ActionKind(verb)}
	switch play.Kind {
	case game.TakeColour:
		play.Colour = map[string]game.Colour{"black": game.Black, "white": game.White}[object]
	case game.Declare:
		play.Count = number(object)
	case game.Offer:
		play.Point, _ = game.ParsePoint(object)
	default:
	}
	if text == "" || !strings.EqualFold(stepText(play), text) {
		return fmt.Errorf("%s is not a step of an opening", input.Quote(text))
	}
	s.steps = append(s.steps, play)
	return nil
}

func (s *sgfGame) finish() Record {
	if len(s.Plays) == 0 && s.Settings.Setup == nil {
		s.setUp(s.stones, s.next)
	}
	text := func(name string) string { return oneLine(input.Decode(s.texts[name], s.texts["CA"])) }
	s.Black, s.White, s.Title, s.Date = text("PB"), text("PW"), cmp.Or(text("GN"), text("EV")), dateOf(text("DT"))
	s.Result, s.Reason = sgfResult(text("RE"))
	if reason := game.Reason(strings.ToLower(text(reasonProperty))); isReason(reason) {
		s.Reason = reason
	}
	s.Settings.RefuseFouls = strings.EqualFold(text(foulsProperty), refuseFouls)
	s.Settings.Rule, s.notes.opening = rulesNamed(text("RU"))
	if opening := text(openingProperty); opening != "" {
		s.adopt(game.Opening(strings.ToLower(opening)), s.steps)
	} else if s.notes.opening != game.NoOpening {
		s.notes.addComment(input.Decode(s.texts["C"], s.texts["CA"]))
		s.follow(s.notes)
	}
	return s.Record
}

func (n *openingNotes) addComment(comment string) {
	if match := swapsPattern.FindStringSubmatch(comment); match != nil {
		n.swaps = swapMarks(match[1])
	}
	if match := offersPattern.FindStringSubmatch(comment); match != nil {
		n.addOffers(match[1])
	}
}

func sgfResult(text string) (game.Result, game.Reason) {
	winner, how, _ := strings.Cut(strings.ToLower(text), "+")
	reason := map[string]game.Reason{
		"r": game.ByResignation, "resign": game.ByResignation, "t": game.ByTime, "time": game.ByTime,
		"f": game.ByForfeit, "forfeit": game.ByForfeit,
	}[how]
	switch winner {
	case "b":
		return game.BlackWins, reason
	case "w":
		return game.WhiteWins, reason
	case "0", "draw":
		return game.Draw, ""
	default:
		return game.NoResult, ""
	}
}

func isReason(reason game.Reason) bool {
	return slices.Contains([]game.Reason{
		game.ByFive, game.ByDoubleThree, game.ByDoubleFour, game.ByOverline, game.ByResignation, game.ByTime, game.ByForfeit,
		game.ByFullBoard, game.ByDeadBoard, game.ByPasses, game.ByAgreement, game.Aborted, game.Voided,
	}, reason)
}
