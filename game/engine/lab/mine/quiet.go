package mine

import (
	"context"
	"math/rand/v2"

	"xobot/game"
	"xobot/game/engine/puzzles"
	"xobot/game/engine/solve"
)

// quietNodes is for the search and the check of one position.
const quietNodes = solve.NodesPerSecond

// QuietWins is Run for wins that begin with a quiet move, in equal shares for all the win rules. They have no rating.
func QuietWins(ctx context.Context, c Config) error {
	m, err := newMiner(ctx, c)
	if err != nil {
		return err
	}
	rules, games := game.Rules(), 0
	for ; games < c.Games && len(m.found) < c.Puzzles; games++ {
		g, err := m.play(rules[len(m.found)%len(rules)], rand.New(rand.NewPCG(c.Seed, uint64(games))))
		if err != nil {
			return err
		}
		if p, ok := m.quietWinIn(g); ok {
			m.found[p.Moves.String()] = p
		}
	}
	return m.write(c, games)
}

// quietWinIn looks at one position: that of the turn before a game's first win by threes and fours.
func (m *miner) quietWinIn(g *game.Game) (puzzles.Puzzle, bool) {
	moves := g.Moves()
	for played := scattered + 2; played < len(moves); played++ {
		p := puzzles.Puzzle{Rule: g.Settings().Rule, Moves: moves[:played]}
		if _, found := m.solver.Solve(m.ctx, p.Position(), solve.Limits{Nodes: findingNodes}); found {
			p.Moves = moves[:played-2]
			win, _ := m.solver.Solve(m.ctx, p.Position(), solve.Limits{Nodes: quietNodes, Quiet: true})
			p.Kind, p.Length = win.Kind, win.Moves
			return p, win.Kind == solve.Quiet
		}
	}
	return puzzles.Puzzle{}, false
}
