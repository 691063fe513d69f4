package record

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"xobot/game"
	"xobot/game/record/internal/fault"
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
		scanner, first := sgf.NewScanner(rd.text), rd.text.Line()
		tree, err := rd.readSGFTree(scanner)
		rd.emitTree(tree, first, err)
		if !rd.stopped {
			ending = scanner.Skip()
		}
	}
	rd.afterMarkup = true
}

func (rd *reader) readSGFTree(scanner *sgf.Scanner) (tree Tree, err error) {
	s, first := sgfGame{Record: blank(), texts: map[string]string{}}, rd.text.Line()
	if rd.wholeTrees {
		variations := sgfTree{grower: newGrower(rd.mostNodes), game: &s}
		tree, err = variations.read(scanner)
	} else {
		err = scanner.ReadMainLine(s.take)
		tree.Record = s.finish()
	}
	return tree, cmp.Or(err, fault.At(first, checkRule(s.texts["RU"])))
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
			return fault.OtherGame.In(text)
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
	move, err := s.moveAt(len(s.Plays), colour, text)
	if err != nil {
		return err
	}
	if err := s.add(move.kind(), move.Point); err != nil {
		return err
	}
	s.steps = append(s.steps, game.Action{Kind: move.kind(), Point: move.Point})
	return nil
}

// moveAt reads the move that follows so many others, in any variation.
func (s *sgfGame) moveAt(played int, colour game.Colour, text string) (Node, error) {
	p, isPoint := sgfPoint(text)
	switch {
	case colour != s.colourAt(played):
		twice := map[game.Colour]fault.Kind{game.Black: fault.BlackTwice, game.White: fault.WhiteTwice}[colour]
		return Node{}, twice.New().AtMove(played + 1)
	case !isPoint && text != "" && !strings.EqualFold(text, "tt"):
		return Node{}, fault.OffBoard.In(text).AtMove(played + 1)
	default:
		return Node{Point: p, Pass: !isPoint}, nil
	}
}

func (s *sgfGame) put(colour game.Colour, text string) error {
	if text == "" {
		return nil
	}
	if len(s.Plays) > 0 {
		return fault.LateSetUp.Counting(len(s.Plays))
	}
	points := sgfPoints(text)
	if points == nil {
		return fault.SetUpOffBoard.In(text)
	}
	for _, p := range points {
		s.stones[p] = colour
	}
	return nil
}

// sgfPoints reads a point, or a rectangle such as "aa:cc". It gives nil for anything else.
func sgfPoints(text string) []game.Point {
	corner, opposite, _ := strings.Cut(text, ":")
	a, okA := sgfPoint(corner)
	b, okB := sgfPoint(cmp.Or(opposite, corner))
	if !okA || !okB {
		return nil
	}
	var points []game.Point
	for row := min(a.Row(), b.Row()); row <= max(a.Row(), b.Row()); row++ {
		for column := min(a.Column(), b.Column()); column <= max(a.Column(), b.Column()); column++ {
			p, _ := game.PointAt(column, row)
			points = append(points, p)
		}
	}
	return points
}

func (s *sgfGame) step(text string) error {
	const maxSteps = 50
	if len(s.steps)-len(s.Plays) == maxSteps {
		return fault.TooManySteps.New()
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
		return fault.NotAStep.In(text)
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
