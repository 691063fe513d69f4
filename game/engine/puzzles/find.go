package puzzles

import (
	"context"
	"slices"

	"xobot/game"
	"xobot/game/engine/solve"
)

const (
	// fewestStones is past every opening; maxStones can still be read on a phone.
	fewestStones = 8
	maxStones    = 50

	shortest = 3
	longest  = 14
)

// FromGame gives the best puzzle in a finished game, if it has any: the hardest of the wins that have just
// become possible, whether the player saw it or not. The limits are for each of up to 43 positions.
// A game from a set-up position has none.
func FromGame(ctx context.Context, solver *solve.Solver, g *game.Game, limits solve.Limits) (Puzzle, bool) {
	if g.Settings().Setup != nil {
		return Puzzle{}, false
	}
	var best Puzzle
	winning, moves := map[game.Colour]bool{}, g.Moves()
	for played := fewestStones; played <= min(len(moves), maxStones); played++ {
		puzzle := Puzzle{Rule: g.Settings().Rule, Moves: moves[:played]}
		position := puzzle.Position()
		if played == len(moves) && len(g.Outcome().Lines) > 0 || facesFour(position) {
			continue
		}
		win, found := solver.Solve(ctx, position, limits)
		fresh := found && !winning[position.Attacker]
		winning[position.Attacker] = found
		if !fresh || win.Moves < shortest || win.Moves > longest {
			continue
		}
		puzzle.Rating = rate(puzzle, win)
		if puzzle.Rating > best.Rating {
			puzzle.ID, puzzle.Moves, puzzle.Kind, puzzle.Length = idOf(position), slices.Clone(puzzle.Moves), win.Kind, win.Moves
			best = puzzle
		}
	}
	return best, best.ID != ""
}

// facesFour reports whether the side to move has no choice but to block.
func facesFour(p solve.Position) bool {
	for point, colour := range p.Board {
		if colour == game.Empty && p.Rule.WinningLine(&p.Board, game.Point(point), p.Attacker.Other()) != nil {
			return true
		}
	}
	return false
}
