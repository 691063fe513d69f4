package record

import (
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

type sgfWriter struct{ strings.Builder }

// property writes nothing if there is no value.
func (w *sgfWriter) property(name string, values ...string) {
	for _, value := range values {
		if value != "" {
			w.WriteString(name + "[" + sgf.Escape(oneLine(value)) + "]")
			name = ""
		}
	}
}

func (r *Record) sgf() string {
	var w sgfWriter
	w.WriteString("(;GM[4]FF[4]CA[UTF-8]SZ[15]")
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
	w.WriteString("\n")
	w.plays(r.Plays, r.firstColour())
	return w.String() + ")\n"
}

func (w *sgfWriter) setup(s *game.Setup) {
	for _, colour := range []game.Colour{game.Black, game.White} {
		var points []string
		for _, p := range stonesOf(s.Stones, colour) {
			points = append(points, sgfLetters(p))
		}
		w.property("A"+sgfColour(colour), points...)
	}
	w.property("PL", sgfColour(s.Next))
}

func (w *sgfWriter) plays(plays []game.Action, colour game.Colour) {
	var steps []string
	for _, play := range plays {
		if !isMove(play) {
			steps = append(steps, stepText(play))
			continue
		}
		w.property(stepProperty, steps...)
		steps = nil
		point := sgfLetters(play.Point)
		if play.Kind == game.Pass {
			point = "tt"
		}
		w.property(";"+sgfColour(colour), point)
		colour = colour.Other()
	}
	w.property(stepProperty, steps...)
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

func sgfLetters(p game.Point) string { return fmt.Sprintf("%c%c", 'a'+p.Column(), 'a'+rowFromTop(p)) }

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
