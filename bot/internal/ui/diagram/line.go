package diagram

import (
	"strconv"
	"strings"

	"xobot/game"
	"xobot/game/engine/solve"
	"xobot/render"
)

// Line gives a position with some moves played on it, the attacker's first, and only those numbered. A five
// is marked, and a block that is forbidden to Black is shown as a foul instead of a stone.
func Line(p solve.Position, line []game.Point) render.Board {
	b, colour := render.Board{Stones: p.Board, Numbered: true}, p.Attacker
	for _, point := range line {
		if p.Rule.Foul(&b.Stones, point, colour) != game.NoFoul {
			b.Forbidden = []game.Point{point}
			break
		}
		b.Winning = p.Rule.WinningLine(&b.Stones, point, colour)
		b.Stones[point], b.Moves = colour, append(b.Moves, game.Move{Colour: colour, Point: point})
		colour = colour.Other()
	}
	return b
}

// Numbered spells a line out with the numbers that Line gives it: "1.h8 2.i9".
func Numbered(line []game.Point) string {
	moves := make([]string, len(line))
	for i, point := range line {
		moves[i] = strconv.Itoa(i+1) + "." + point.String()
	}
	return strings.Join(moves, " ")
}
