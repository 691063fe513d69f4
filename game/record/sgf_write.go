package record

import (
	"bufio"
	"fmt"
	"strings"
	"time"

	"xobot/game"
	"xobot/game/record/internal/sgf"
)

// Our own properties, for what SGF has none for. Other programs pass over them.
const (
	openingProperty = "XO"
	foulsProperty   = "XF"
	reasonProperty  = "XE"
	// stepProperty lists the steps of the opening that follow its node's move.
	stepProperty = "XS"

	refuseFouls = "refuse"
)

type sgfWriter struct{ buffer *bufio.Writer }

// text leaves any error to the buffer's Flush.
func (w sgfWriter) text(pieces ...string) {
	for _, piece := range pieces {
		_, _ = w.buffer.WriteString(piece)
	}
}

// property writes nothing if there is no value.
func (w sgfWriter) property(name string, values ...string) {
	for _, value := range values {
		if value != "" {
			w.text(name, "[", sgf.Escape(oneLine(value)), "]")
			name = ""
		}
	}
}

// sgf writes the moves whether they are legal or not, which a tree would not hold.
func (r *Record) sgf() (string, error) {
	var text strings.Builder
	w, steps := sgfWriter{bufio.NewWriter(&text)}, stepsByMove(r.Plays)
	w.root(r)
	w.text("\n")
	w.property(stepProperty, steps[0]...)
	for i, move := range r.moves() {
		w.move(move.Colour, Node{Point: move.Point, Pass: move.Pass})
		w.property(stepProperty, steps[i+1]...)
	}
	w.text(")\n")
	err := w.buffer.Flush()
	return text.String(), err
}

func (w sgfWriter) root(r *Record) {
	w.text("(;GM[4]FF[4]CA[UTF-8]SZ[15]")
	w.property("RU", ruleNames[r.Settings.Rule])
	if r.Settings.Opening != game.NoOpening {
		w.property(openingProperty, string(r.Settings.Opening))
	}
	if r.Settings.RefuseFouls {
		w.property(foulsProperty, refuseFouls)
	}
	w.property("GN", r.Title)
	if !r.Date.IsZero() {
		w.property("DT", r.Date.Format(time.DateOnly))
	}
	w.property("PB", r.Black)
	w.property("PW", r.White)
	w.property("RE", r.sgfResult())
	w.property(reasonProperty, string(r.Reason))
	if r.Settings.Setup != nil {
		w.setup(r.Settings.Setup)
	}
}

func (w sgfWriter) setup(s *game.Setup) {
	for _, colour := range []game.Colour{game.Black, game.White} {
		var points []string
		for _, p := range stonesOf(s.Stones, colour) {
			points = append(points, sgfLetters(p))
		}
		w.property("A"+sgfColour(colour), points...)
	}
	w.property("PL", sgfColour(s.Next))
}

func (w sgfWriter) move(colour game.Colour, move Node) {
	point := "tt"
	if !move.Pass {
		point = sgfLetters(move.Point)
	}
	w.text(";", sgfColour(colour), "[", point, "]")
}

// stepsByMove gives an opening's steps, by the number of the move that they follow.
func stepsByMove(plays []game.Action) map[int][]string {
	steps, played := map[int][]string{}, 0
	for _, play := range plays {
		if isMove(play) {
			played++
		} else {
			steps[played] = append(steps[played], stepText(play))
		}
	}
	return steps
}

// stepText gives "" for what is no step of an opening.
func stepText(play game.Action) string {
	switch play.Kind {
	case game.TakeColour:
		return fmt.Sprintf("%s %s", play.Kind, play.Colour)
	case game.TakeBranch:
		return string(play.Kind)
	case game.Declare:
		return fmt.Sprintf("%s %d", play.Kind, play.Count)
	case game.Offer:
		return fmt.Sprintf("%s %s", play.Kind, play.Point)
	default:
		return ""
	}
}

func (r *Record) sgfResult() string {
	how := map[game.Reason]string{game.ByResignation: "R", game.ByTime: "T", game.ByForfeit: "F"}[r.Reason]
	switch {
	case r.Result == game.BlackWins:
		return "B+" + how
	case r.Result == game.WhiteWins:
		return "W+" + how
	case r.Result == game.Draw:
		return "0"
	case r.Reason == game.Aborted || r.Reason == game.Voided:
		return "Void"
	default:
		return ""
	}
}

func sgfLetters(p game.Point) string {
	return string([]byte{byte('a' + p.Column()), byte('a' + rowFromTop(p))})
}

func sgfColour(colour game.Colour) string {
	if colour == game.White {
		return "W"
	}
	return "B"
}

func stonesOf(board game.Board, colour game.Colour) []game.Point {
	var points []game.Point
	for p := range game.Point(game.Points) {
		if board[p] == colour {
			points = append(points, p)
		}
	}
	return points
}
