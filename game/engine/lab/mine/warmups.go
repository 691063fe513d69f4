package mine

import (
	"context"
	"math/rand/v2"

	"xobot/game"
	"xobot/game/engine/puzzles"
	"xobot/game/engine/solve"
)

const (
	longestWarmUp = 2
	// mostWarmUpStones can be taken in at a glance.
	mostWarmUpStones = 24
)

// warmUpSort is a rule and a length.
type warmUpSort struct {
	rule   game.Rule
	length int
}

// WarmUps is Run for wins in one move or two, which it takes from the ends of short games. Its games are never those that Run
// plays with the same seed, so no warm-up gives a puzzle's ending away.
func WarmUps(ctx context.Context, c Config) error {
	m, err := newMiner(ctx, c)
	if err != nil {
		return err
	}
	var wanted []warmUpSort
	for len(wanted) < c.Puzzles {
		for length := 1; length <= longestWarmUp; length++ {
			wanted = append(wanted, warmUpSort{game.Classic, length}, warmUpSort{game.Renju, length})
		}
	}
	games := 0
	for ; games < c.Games && len(m.found) < len(wanted); games++ {
		sort := wanted[len(m.found)]
		g, err := m.play(sort.rule, rand.New(rand.NewPCG(c.Seed, ^uint64(games))))
		if err != nil {
			return err
		}
		if p, ok := m.warmUpIn(g, sort.length); ok {
			m.found[p.Moves.String()] = p
		}
	}
	return m.write(c, games)
}

// warmUpIn gives the position from which a game's winner needed so many moves to make five, and no fewer.
func (m *miner) warmUpIn(g *game.Game, length int) (puzzles.Puzzle, bool) {
	moves := g.Moves()
	stones := len(moves) + 1 - 2*length
	if g.Outcome().Reason != game.ByFive || stones > mostWarmUpStones {
		return puzzles.Puzzle{}, false
	}
	p := puzzles.Puzzle{Rule: g.Settings().Rule, Moves: moves[:stones], Kind: solve.VCF, Length: length}
	position, limits := p.Position(), solve.Limits{Nodes: findingNodes, OnlyFours: true}
	win, _ := m.solver.Solve(m.ctx, position, limits)
	// A threat of the other side's would distract from the one thing that there is to see.
	position.Attacker = position.Attacker.Other()
	_, isRace := m.solver.Solve(m.ctx, position, limits)
	return p, win.Moves == length && !win.ByFoul && !isRace
}
