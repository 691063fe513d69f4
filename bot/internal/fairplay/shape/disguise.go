package shape

import "xobot/game"

// nearness is how near to a position a stone has to be to count as changing it.
const nearness = 2

// Disguises reports whether some stones make a live position, even with others far off: all of them, or any first ones
// that are at least from in number.
func Disguises(stones, live game.Moves, from int) bool {
	slack := 0
	if len(live) >= ChangeableFrom {
		slack = MostChanges
	}
	if len(live) < KnownFrom || len(stones) < len(live)-slack {
		return false
	}
	var board game.Board
	for _, stone := range stones {
		board[stone.Point] = stone.Colour
	}
	for symmetry := range game.Symmetries {
		o := newOverlay(live, symmetry)
		// One of these is not left out, so it lies on one of the stones.
		for _, anchor := range o.stones[:slack+1] {
			for _, stone := range stones {
				by := shift{anchor.Point.Column() - stone.Point.Column(), anchor.Point.Row() - stone.Point.Row()}
				swapped := anchor.Colour != stone.Colour
				if o.isWithin(&board, by, swapped, slack) && o.fits(stones, by, swapped, slack, from) {
					return true
				}
			}
		}
	}
	return false
}

// shift carries a point of the stones in question to its place under an overlay.
type shift struct{ columns, rows int }

// overlay is a position with enough margin to shift a whole board over it.
type overlay struct {
	stones game.Moves
	cells  [3 * game.Size][3 * game.Size]struct {
		stone game.Colour
		near  bool
	}
}

func newOverlay(stones game.Moves, symmetry game.Symmetry) *overlay {
	o := overlay{stones: make(game.Moves, len(stones))}
	for i, stone := range stones {
		p := symmetry.Of(stone.Point)
		o.stones[i] = game.Move{Colour: stone.Colour, Point: p}
		column, row := game.Size+p.Column(), game.Size+p.Row()
		o.cells[column][row].stone = stone.Colour
		for c := column - nearness; c <= column+nearness; c++ {
			for r := row - nearness; r <= row+nearness; r++ {
				o.cells[c][r].near = true
			}
		}
	}
	return &o
}

func matches(a, b game.Colour, swapped bool) bool { return a != game.Empty && (a != b) == swapped }

// isWithin reports whether a board has all but slack of the overlay's stones. It soon fails, which spares most calls of fits.
func (o *overlay) isWithin(board *game.Board, by shift, swapped bool, slack int) bool {
	for _, stone := range o.stones {
		p, onBoard := game.PointAt(stone.Point.Column()-by.columns, stone.Point.Row()-by.rows)
		if !onBoard || !matches(board[p], stone.Colour, swapped) {
			if slack--; slack < 0 {
				return false
			}
		}
	}
	return true
}

// fits reports whether some first stones, at least from, match all but slack of the overlay's, with only slack others near.
func (o *overlay) fits(stones game.Moves, by shift, swapped bool, slack, from int) bool {
	var matched, others int
	for i, stone := range stones {
		switch over := o.cells[game.Size+stone.Point.Column()+by.columns][game.Size+stone.Point.Row()+by.rows]; {
		case matches(over.stone, stone.Colour, swapped):
			matched++
		case over.near:
			others++
		}
		if others > slack {
			return false
		}
		if matched >= len(o.stones)-slack && i+1 >= from {
			return true
		}
	}
	return false
}
