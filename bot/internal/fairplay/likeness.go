package fairplay

import (
	"xobot/bot/internal/table"
	"xobot/game"
)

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
