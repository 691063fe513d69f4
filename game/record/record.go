// Package record reads and writes game records: move strings, SGF, Piskvork PSQ, Gomocup openings,
// RenjuNet XML, PlayOK text, RenLib libraries, .bdt, .rec, .sav and .pos files, CCGC records, links, and boards that are drawn
// in text or given as 225 digits.
package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"xobot/game"
	"xobot/game/record/internal/fault"
)

// Record is a game as it is written down. It has no clock and no times.
type Record struct {
	// Settings has no Rule if the record names none, and an Opening only if Plays go through its steps.
	// PlayOut is set.
	Settings game.Settings
	// Plays are as game.Game.Plays gives them. Only Replay says whether they are legal.
	Plays []game.Action
	// Black and White are the players by their final colours. Like Title, they are anyone's text.
	Black, White string
	Title        string
	// Date is zero if unknown. Only the day is written.
	Date time.Time
	// Result and Reason are what the record claims, whatever the board shows.
	Result game.Result
	Reason game.Reason
}

// Of gives a game's record, to which the caller may add names, a title and a date.
func Of(g *game.Game) Record {
	r := Record{Settings: g.Settings(), Plays: slices.Clone(g.Plays()), Result: g.Outcome().Result(), Reason: g.Outcome().Reason}
	r.Settings.Clock, r.Settings.PlayOut = game.Clock{}, true
	for i := range r.Plays {
		r.Plays[i].At = 0
	}
	return r
}

// Replay plays the record under its own rule, or under fallback if it names none. On an illegal move it
// gives the game so far and an error naming the move. The game is never nil: where the settings
// themselves are at fault, it is an empty board.
func (r Record) Replay(fallback game.Rule) (*game.Game, error) {
	settings := r.Settings
	settings.Rule, settings.Opening = cmp.Or(settings.Rule, fallback), cmp.Or(settings.Opening, game.NoOpening)
	settings.Clock = game.Clock{}
	if g, err := game.Replay(settings, r.Plays); err == nil {
		return g, nil
	}
	g, err := game.New(settings)
	if err != nil {
		empty, _ := game.New(game.Settings{Rule: game.Classic, Opening: game.NoOpening})
		return empty, fault.BadSettings.From(err)
	}
	for _, play := range r.Plays {
		if err := g.Apply(play); err != nil {
			return g, faultOfPlay(g, play, err).AtMove(len(g.Moves()) + 1)
		}
	}
	return g, nil
}

// faultOfPlay gives the fault of a play that a game has refused.
func faultOfPlay(g *game.Game, play game.Action, err error) fault.Error {
	what := play.Point.String()
	if play.Kind != game.Place && play.Kind != game.Offer && play.Kind != game.Choose {
		what = "a " + string(play.Kind)
	}
	refusal, ok := errors.AsType[*game.Refusal](err)
	if !ok {
		return fault.Error{Kind: fault.NotAllowed, Detail: err.Error()}
	}
	switch refusal.Code {
	case game.CellNotEmpty:
		return fault.Taken.Of(what)
	case game.GameOver:
		detail := fmt.Sprintf("%s comes after the game has ended (%s)", what, g.Outcome().Reason)
		return fault.Error{Kind: fault.AfterEnd, Detail: detail}
	case game.NoPassInGomoku:
		return fault.Error{Kind: fault.PassInGomoku, Detail: string(g.Settings().Rule)}
	case game.NoPassBefore6:
		return fault.EarlyPass.New()
	case game.Forbidden3x3, game.Forbidden4x4, game.ForbiddenOverline:
		return fault.Error{Kind: fault.Forbidden, Value: what, Detail: string(refusal.Code)}
	default:
		return fault.Error{Kind: fault.NotAllowed, Detail: fmt.Sprintf("%s is not allowed (%s)", what, refusal.Code)}
	}
}

// blank gives a record of nothing.
func blank() Record { return Record{Settings: game.Settings{Opening: game.NoOpening, PlayOut: true}} }

// maxMoves is above the longest legal game, in which one player places every stone and the other passes.
const maxMoves = 500

func (r *Record) firstColour() game.Colour {
	if r.Settings.Setup != nil {
		return r.Settings.Setup.Next
	}
	return game.Black
}

// nextColour is for a record that has no opening yet.
func (r *Record) nextColour() game.Colour { return r.colourAt(len(r.Plays)) }

// colourAt gives the colour to move after so many moves.
func (r *Record) colourAt(played int) game.Colour {
	if played%2 == 1 {
		return r.firstColour().Other()
	}
	return r.firstColour()
}

// add appends a stone or a pass to a record that has no opening yet.
func (r *Record) add(kind game.ActionKind, p game.Point) error {
	if len(r.Plays) == maxMoves {
		return fault.TooManyMoves.Counting(maxMoves)
	}
	play := game.Action{Kind: kind, Point: p}
	if r.nextColour() == game.White {
		play.Seat = game.Second
	}
	r.Plays = append(r.Plays, play)
	return nil
}

// addFromTop appends a stone whose column and row count from 0 at the top left.
func (r *Record) addFromTop(column, row int, written string) error {
	p, ok := fromTop(column, row)
	if !ok {
		return r.notA(fault.OffBoard, written)
	}
	return r.add(game.Place, p)
}

// moves gives the stones and passes, legal or not.
func (r *Record) moves() game.Moves {
	var moves game.Moves
	colour := r.firstColour()
	for _, play := range r.Plays {
		if isMove(play) {
			moves = append(moves, game.Move{Colour: colour, Point: play.Point, Pass: play.Kind == game.Pass})
			colour = colour.Other()
		}
	}
	return moves
}

func isMove(play game.Action) bool {
	return play.Kind == game.Place || play.Kind == game.Choose || play.Kind == game.Pass
}

func fromTop(column, row int) (game.Point, bool) { return game.PointAt(column, game.Size-1-row) }

func rowFromTop(p game.Point) int { return game.Size - 1 - p.Row() }
