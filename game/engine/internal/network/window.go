package network

import (
	"unsafe"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
)

// Reach is how far along a line the network looks from a point.
const Reach = 4

// Half is the points on one side of an empty one. Each that is on the board is a digit in base three, the nearest lowest,
// and the number is added to the firstHalf for that many points.
type Half int

// Halves is their number.
const Halves Half = 1 + 3 + 9 + 27 + 81

// EmptyHalf has no stone and no edge.
const EmptyHalf Half = 1 + 3 + 9 + 27

var firstHalf = [Reach + 1]Half{0, 1, 1 + 3, 1 + 3 + 9, EmptyHalf}

// Digit is what a point holds, as the side to move sees it.
type Digit int

// The digits.
const (
	Empty Digit = iota
	Own
	Opposing
)

// Digits gives the points that are on the board, the nearest first.
func (h Half) Digits() []Digit {
	length := Reach
	for h < firstHalf[length] {
		length--
	}
	digits, rest := make([]Digit, length), Digit(h-firstHalf[length])
	for i := range digits {
		digits[i], rest = rest%3, rest/3
	}
	return digits
}

// Window is the points on both sides of an empty one, along one line.
type Window int

// Windows is their number.
const Windows = Window(Halves * Halves)

// WindowOf joins two halves.
func WindowOf(before, after Half) Window { return Window(before*Halves + after) }

// A Grid has a margin of Reach around the board, so that a stone near the edge needs no test.
const (
	gridColumns = game.Size + Reach
	gridMargin  = Reach*gridColumns + Reach
	gridCells   = game.Size*gridColumns + 2*gridMargin
	rowSize     = uint32(unsafe.Sizeof(Row{}))
)

// Grid has the four windows of each point, each as the offset of its Row in bytes.
type Grid [gridCells][pattern.Directions]uint32

// Window gives one of a point's.
func (g *Grid) Window(point game.Point, direction int) Window {
	return Window(g[places[point].cell][direction] / rowSize)
}

// Clear gives the grid the windows of the empty board.
func (g *Grid) Clear() { *g = emptyGrid }

// Add changes the digit of a point by some amount: that of a new stone, or its negative to take the stone away.
func (g *Grid) Add(point game.Point, amount Digit) {
	around := (*[2*gridMargin + 1][pattern.Directions]uint32)(g[places[point].cell-gridMargin:])
	// With this inlined and written out, every index is a constant and needs no check.
	at := func(distance int, after uint32) {
		before := after * uint32(Halves)
		around[gridMargin-distance][0] += after
		around[gridMargin+distance][0] += before
		around[gridMargin-distance*gridColumns][1] += after
		around[gridMargin+distance*gridColumns][1] += before
		around[gridMargin-distance*(gridColumns+1)][2] += after
		around[gridMargin+distance*(gridColumns+1)][2] += before
		around[gridMargin-distance*(1-gridColumns)][3] += after
		around[gridMargin+distance*(1-gridColumns)][3] += before
	}
	change := uint32(amount) * rowSize
	at(1, change)
	at(2, 3*change)
	at(3, 9*change)
	at(4, 27*change)
}

// Lines is the number of rows, columns and diagonals.
const Lines = 2*game.Size + 2*(2*game.Size-1)

// LineOf numbers one of the lines through a point.
func LineOf(point game.Point, direction int) int {
	return int(places[point].lines[direction] / lineSize)
}

const lineSize = uint16(unsafe.Sizeof(lineSums{}))

// place is where a point is in a Grid, and the offsets in bytes of its lines' sums. Its size is a power of two, for the kernels.
type place struct {
	lines [pattern.Directions]uint16
	cell  uint64
}

var places, emptyGrid = func() (places [game.Points]place, grid Grid) {
	for point := range game.Point(game.Points) {
		column, row := point.Column(), point.Row()
		at := &places[point]
		at.cell = uint64(gridMargin + row*gridColumns + column)
		for direction, line := range [...]int{row, game.Size + column, 3*game.Size - 1 + column - row, 4*game.Size - 1 + column + row} {
			at.lines[direction] = uint16(line) * lineSize
			grid[at.cell][direction] = rowSize * uint32(WindowOf(emptyHalf(point, direction, -1), emptyHalf(point, direction, 1)))
		}
	}
	return places, grid
}()

func emptyHalf(point game.Point, direction, way int) Half {
	for length := Reach; ; length-- {
		if _, onBoard := position.Shift(point, direction, way*length); onBoard {
			return firstHalf[length]
		}
	}
}
