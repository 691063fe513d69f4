package table

import (
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/notation"
	"xobot/game"
	"xobot/game/record"
)

// A game may start From a position. The position's moves are recorded as the game's first actions, so that a record or a review
// has them, and the first seat holds Black whoever is to move.

// StartingFrom gives the terms of a friendly game that starts from a position, under the same win rule and with no opening. The
// error is notation.ErrUnreadable. Only Start says whether the position is legal.
func (t Terms) StartingFrom(word string) (Terms, error) {
	r, err := notation.Read(word)
	t.From, t.Type, t.Rated = word, gametype.Of(t.Settings.Rule), false
	t.Settings.Opening, t.Settings.Setup, t.Settings.Given = game.NoOpening, r.Settings.Setup, len(r.Plays)
	return t, err
}

// Start gives the game as it will begin, with the error of record.Record.Replay.
func (t Terms) Start() (*game.Game, error) { return t.fromRecord().Replay(t.Settings.Rule) }

// SeatToMove gives the seat that acts first.
func (t Terms) SeatToMove() game.Seat {
	seat := game.Seat(t.Settings.Given % 2)
	if setup := t.Settings.Setup; setup != nil && setup.Next == game.White {
		return seat.Other()
	}
	return seat
}

func (t Terms) fromRecord() record.Record {
	// StartingFrom has read it before.
	r, _ := notation.Read(t.From)
	r.Settings = t.Settings
	return r
}

// OwnPlays gives the game's plays without those of the position that it is From.
func (t *Table) OwnPlays() []game.Action { return t.Game.Plays()[t.Settings.Given:] }

// OwnMoves counts the game's moves without those of the position that it is From.
func (t *Table) OwnMoves() int { return len(t.Game.Moves()) - t.Settings.Given }
