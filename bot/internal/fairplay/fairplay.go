// Package fairplay keeps the solver, hints and reviews away from rated games that are going on. Its refusals are
// a *table.Refusal. /rules fairplay tells players the same rules.
package fairplay

import (
	"slices"

	"xobot/bot/internal/env"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/game"
)

// The codes of its refusals.
const (
	NoHelpInRated    game.Code = "no_help_in_rated"
	NoHelpOnTheClock game.Code = "no_help_on_the_clock"
)

// ErrNoHelp names no table, since the speaker need not know which one it is.
var ErrNoHelp = &table.Refusal{Refusal: game.Refusal{Code: NoHelpInRated}}

// CheckPosition refuses to help with a game that stands at a live rated game's position, or has passed through
// one by more than the chance of a common opening. The speaker's own games are guarded more closely.
func CheckPosition(e env.Env, s room.Speaker, g *game.Game) error {
	return check(e, s, g, table.GuardedEverywhereFrom)
}

// CheckEveryPosition is CheckPosition for help with all of a game that the speaker may have made up.
func CheckEveryPosition(e env.Env, s room.Speaker, g *game.Game) error {
	return check(e, s, g, table.GuardedFrom)
}

func check(e env.Env, s room.Speaker, g *game.Game, passedFrom int) error {
	stones := table.Stones(g)
	seen := table.Positions(stones)
	if len(seen) == 0 {
		return nil
	}
	present := seen[len(seen)-1]
	isLive := func(at table.Position) bool {
		return (at == present || at.Stones >= passedFrom) && len(table.GuardedAt(e, at, s.Person, s.Room)) > 0
	}
	isOwn := func(t *table.Table) bool {
		// A win that began some moves ago is still the way to win.
		return slices.Contains(table.Positions(table.Stones(t.Game)), present) || disguises(stones, table.Stones(t.Game))
	}
	if slices.ContainsFunc(seen, isLive) || slices.ContainsFunc(contestsOf(e, s), isOwn) {
		return ErrNoHelp
	}
	return nil
}

// foulsFrom is the number of moves from which Black can make a foul.
const foulsFrom = 8

// CheckReplay is for merely drawing a game. It refuses one whose moves go on from the position of one of the speaker's
// rated games with fouls, since the drawing would tell whether the next move is a foul.
func CheckReplay(e env.Env, s room.Speaker, g *game.Game) error {
	seen := table.Positions(slices.DeleteFunc(slices.Clone(g.Moves()), func(m game.Move) bool { return m.Pass }))
	for _, t := range contestsOf(e, s) {
		live := table.Positions(table.Stones(t.Game))
		if t.Settings.Rule.HasFouls(game.Black) && len(t.Game.Moves()) >= foulsFrom && len(live) > 0 &&
			len(seen) > len(live) && seen[len(live)-1] == live[len(live)-1] {
			return ErrNoHelp
		}
	}
	return nil
}

// CheckOffTheClock refuses someone who is playing a rated game on a clock of minutes.
func CheckOffTheClock(e env.Env, s room.Speaker) error {
	for _, t := range contestsOf(e, s) {
		if t.Settings.Clock.Timed() && !t.Settings.Clock.PerTurn {
			return t.Refusal(NoHelpOnTheClock)
		}
	}
	return nil
}

func contestsOf(e env.Env, s room.Speaker) []*table.Table {
	return list.Filter(table.Of(e, s.Person, table.Live), (*table.Table).ForbidsHelp)
}

// Between positions of many stones, a few that differ still leave one the other in disguise.
const (
	disguisableFrom = 10
	mostDisguise    = 2
	// nearness is how near to a position a stone has to be to count as changing it.
	nearness = 2
)

// disguises reports whether some stones, as they are put down, ever make a live position: turned, shifted,
// with the colours changed over, with others far off, or with a couple added or left out.
func disguises(stones, live game.Moves) bool {
	slack := 0
	if len(live) >= disguisableFrom {
		slack = mostDisguise
	}
	if len(live) < table.GuardedFrom || len(stones) < len(live)-slack {
		return false
	}
	for symmetry := range game.Symmetries {
		pattern := newOverlay(live, symmetry)
		for columns := 1 - game.Size; columns < game.Size; columns++ {
			for rows := 1 - game.Size; rows < game.Size; rows++ {
				if pattern.fits(stones, columns, rows, len(live)-slack, slack) {
					return true
				}
			}
		}
	}
	return false
}

// overlay is a position with enough margin to shift a whole board over it.
type overlay [3 * game.Size][3 * game.Size]struct {
	stone game.Colour
	near  bool
}

func newOverlay(stones game.Moves, symmetry game.Symmetry) *overlay {
	var t overlay
	for _, stone := range stones {
		p := symmetry.Of(stone.Point)
		column, row := game.Size+p.Column(), game.Size+p.Row()
		t[column][row].stone = stone.Colour
		for c := column - nearness; c <= column+nearness; c++ {
			for r := row - nearness; r <= row+nearness; r++ {
				t[c][r].near = true
			}
		}
	}
	return &t
}

// fits reports whether some first stones, shifted, match enough of the overlay's with only so many others near them.
func (t *overlay) fits(stones game.Moves, columns, rows, enough, others int) bool {
	var same, opposite, near int
	for _, stone := range stones {
		under := t[game.Size+stone.Point.Column()+columns][game.Size+stone.Point.Row()+rows]
		switch under.stone {
		case stone.Colour:
			same++
		case stone.Colour.Other():
			opposite++
		default:
		}
		if under.near {
			near++
		}
		matched := max(same, opposite)
		if near-matched > others {
			return false
		}
		if matched >= enough {
			return true
		}
	}
	return false
}
