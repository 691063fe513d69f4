package record

import (
	"cmp"
	"fmt"
	"io"
	"iter"

	"xobot/game"
	"xobot/game/record/internal/fault"
)

// Judgement is what the board shows at the end of a record, or just before its first fault.
type Judgement struct {
	// Game is never nil.
	Game *game.Game
	// Fault is nil if the whole record is readable and legal.
	Fault error
	// Warning is empty, or a doubt about how the record was read, as one line of English.
	Warning string
}

// Judge replays each game of the input. A rule overrides the records' own; if it is "", those that
// name none are classic, and those of a game that is not played here are not replayed.
func Judge(r io.Reader, rule game.Rule) iter.Seq[Judgement] {
	return func(yield func(Judgement) bool) {
		readRecords(r, func(f found) bool {
			record := f.Record
			switch otherRule := fault.OtherRule.Is(f.fault); {
			case otherRule && rule == "":
				record = blank()
			case otherRule && len(record.Plays) > 0:
				f.fault = nil
			}
			record.Settings.Rule = cmp.Or(rule, record.Settings.Rule)
			record.Settings.RefuseFouls = false
			g, illegal := record.Replay(game.Classic)
			if f.line > 0 {
				illegal = fault.At(f.line, illegal)
			}
			return yield(Judgement{Game: g, Fault: cmp.Or(illegal, f.fault), Warning: f.warning(rule)})
		})
	}
}

func (f found) warning(rule game.Rule) string {
	switch {
	case f.column:
		return fmt.Sprintf("line %d: each line is taken for a game; if these moves are one game, put them on one line", f.line)
	case f.unknownRule && rule == "":
		return fmt.Sprintf("line %d: the game's rule is unknown, and is taken for classic", f.line)
	default:
		return ""
	}
}

// Summary is a Judgement in a form for other programs.
type Summary struct {
	// Moves begins with any set-up stones, the colours in turn, with a pass where one has run out.
	// It is then a list of the stones, and need not read back as a legal game.
	Moves  string      `json:"moves"`
	Result game.Result `json:"result"`
	Reason game.Reason `json:"reason"`
	Error  string      `json:"error"`
}

// Summary gives the judgement's plain facts.
func (j Judgement) Summary() Summary {
	outcome := j.Game.Outcome()
	s := Summary{Moves: j.Game.Moves().String(), Result: outcome.Result(), Reason: outcome.Reason}
	if setup := j.Game.Settings().Setup; setup != nil {
		s.Moves = inTurn(setup).String() + s.Moves
	}
	if j.Fault != nil {
		s.Error = j.Fault.Error()
	}
	return s
}

// inTurn gives moves that put down a position's stones and leave the same colour to move.
func inTurn(setup *game.Setup) game.Moves {
	var moves game.Moves
	due, waiting := stonesOf(setup.Stones, game.Black), stonesOf(setup.Stones, game.White)
	for colour := game.Black; len(due)+len(waiting) > 0 || colour != setup.Next; colour = colour.Other() {
		move := game.Move{Colour: colour, Pass: len(due) == 0}
		if !move.Pass {
			move.Point, due = due[0], due[1:]
		}
		moves, due, waiting = append(moves, move), waiting, due
	}
	return moves
}

// String gives the judgement as a line for people.
func (j Judgement) String() string {
	if j.Fault != nil {
		return "error: " + j.Fault.Error()
	}
	outcome, moves := j.Game.Outcome(), j.Game.Moves()
	when := "in the set-up position"
	if len(moves) > 0 {
		when = fmt.Sprintf("after move %d, %s", len(moves), moves[len(moves)-1])
	} else if j.Game.Settings().Setup == nil {
		when = "on an empty board"
	}
	rule := j.Game.Settings().Rule
	switch outcome.Result() {
	case game.NoResult:
		return fmt.Sprintf("%s: no result %s", rule, when)
	case game.Draw:
		return fmt.Sprintf("%s: draw (%s) %s", rule, outcome.Reason, when)
	default:
		return fmt.Sprintf("%s: %s wins (%s) %s", rule, outcome.Winner, outcome.Reason, when)
	}
}
