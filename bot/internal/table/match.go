package table

import (
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/game"
)

// MatchID is a pairing of a tournament, which is played as one game or several.
type MatchID int64

// Match is what a table knows of its tournament.
type Match struct {
	ID         MatchID
	Tournament string
	// Round is 0 in an arena.
	Round int
	// NoShow is how long each player has for their first action.
	NoShow time.Duration
}

// StartInMatch begins a tournament's game, and notifies both players. The terms must have a HostTurn.
func StartInMatch(e env.Env, in room.ID, terms Terms, match Match, host, guest Player) error {
	t := &Table{env: e, Terms: terms, Match: match, Room: in, Host: host, Guest: guest}
	return t.start(nil, t.Players()...)
}

// EndInMatch ends a match's game, if one is going on: as a person's forfeit or, with 0, as a draw because the
// round's time is up.
func EndInMatch(e env.Env, match MatchID, loser room.PersonID) error {
	playing := list.Filter(InMatch(e, match), func(t *Table) bool { return t.Stage == Live })
	switch {
	case len(playing) == 0:
		return nil
	case loser != 0:
		return playing[0].Forfeit(loser)
	default:
		playing[0].Ruling = RoundOver
		return playing[0].Void()
	}
}

func (t *Table) hasActed(person room.PersonID) bool {
	return slices.ContainsFunc(t.Game.Plays(), func(a game.Action) bool { return a.Seat == t.SeatOf(person) })
}

// AwaitsFirstAction reports whether the mover would be a no-show if their time ran out now.
func (t *Table) AwaitsFirstAction() bool { return t.Match.ID != 0 && !t.hasActed(t.Mover().Person) }
