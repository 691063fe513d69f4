package analysis

import (
	"cmp"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
)

// candidates lists the legal moves that are worth a look: the fives, or else the blocks of a four, or else the points near
// the stones, or else all. Of mirror images it keeps one.
func candidates(p *position.Position, board *game.Board) []game.Point {
	if *board == (game.Board{}) {
		return []game.Point{game.Centre}
	}
	us, symmetries := p.Side(), symmetriesOf(board)
	for _, set := range [...]position.Set{
		p.Points(us, pattern.MakesFive), p.Points(us.Other(), pattern.MakesFive), p.Near(), p.Empty(),
	} {
		var points []game.Point
		for point := range set.All() {
			// The highest image is kept, as openings are drawn above and to the right of the centre.
			hasTwin := slices.ContainsFunc(symmetries, func(s game.Symmetry) bool { return s.Of(point) > point })
			if !hasTwin && !p.Forbidden(us, point) {
				points = append(points, point)
			}
		}
		if len(points) > 0 {
			return points
		}
	}
	return nil
}

// highestImage gives the mirror image of a line whose first move candidates would keep.
func highestImage(board *game.Board, line []game.Point) []game.Point {
	if len(line) == 0 {
		return nil
	}
	best := slices.MaxFunc(symmetriesOf(board), func(a, b game.Symmetry) int { return cmp.Compare(a.Of(line[0]), b.Of(line[0])) })
	image := make([]game.Point, len(line))
	for i, point := range line {
		image[i] = best.Of(point)
	}
	return image
}

// symmetriesOf lists those that leave a board as it is.
func symmetriesOf(board *game.Board) []game.Symmetry {
	var symmetries []game.Symmetry
	for s := range game.Symmetries {
		var image game.Board
		for point, colour := range board {
			image[s.Of(game.Point(point))] = colour
		}
		if image == *board {
			symmetries = append(symmetries, s)
		}
	}
	return symmetries
}
