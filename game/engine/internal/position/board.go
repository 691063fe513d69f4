package position

import "xobot/game"

// LoadBoard sets up stones whose order is not known, so that none of them is Recent.
func (p *Position) LoadBoard(rule game.Rule, board *game.Board, next game.Colour) {
	p.Load(rule, StonesOf(board), next)
	p.now.recent = [2]game.Point{noPoint, noPoint}
}

// StonesOf lists a board's stones in the order of their points.
func StonesOf(board *game.Board) game.Moves {
	stones := make(game.Moves, 0, game.Points)
	for point, colour := range board {
		if colour != game.Empty {
			stones = append(stones, game.Move{Colour: colour, Point: game.Point(point)})
		}
	}
	return stones
}
