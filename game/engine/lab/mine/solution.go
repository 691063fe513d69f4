package mine

import (
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/puzzles"
	"xobot/game/engine/solve"
)

const (
	// confirmingNodes lets the solver shorten a win as far as it ever would.
	confirmingNodes = 1_000_000
	rivalNodes      = 3_000
	maxSolutions    = 2
	// A win by fours may have a shorter rival by threes, but none as plain as this.
	plainWin = 4
)

// hasClearSolution reports whether a puzzle is worth setting: few first moves win as quickly as its own, and neither
// another first move nor a longer search wins more quickly.
func (m *miner) hasClearSolution(puzzle puzzles.Puzzle) bool {
	board, p, solutions := puzzle.Position(), &m.position, 0
	p.Load(puzzle.Rule, puzzle.Moves, board.Attacker)
	for threat := pattern.MakesFive - 1; threat >= pattern.MakesThree; threat-- {
		for point := range p.Points(p.Side(), threat).All() {
			verdict := m.solver.Try(m.ctx, board, point, solve.Limits{Nodes: rivalNodes})
			length, byFours := verdict.Rest.Moves+1, threat >= pattern.MakesFour && verdict.Rest.Kind != solve.VCT
			if !verdict.Wins || length > puzzle.Length || puzzle.Kind == solve.VCF && !byFours && length > plainWin {
				continue
			}
			solutions++
			if length < puzzle.Length || solutions > maxSolutions {
				return false
			}
		}
	}
	win, _ := m.solver.Solve(m.ctx, board, solve.Limits{Nodes: confirmingNodes})
	return win.Kind == puzzle.Kind && win.Moves == puzzle.Length
}
