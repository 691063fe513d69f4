// Package mine makes the puzzle collection out of games that Xobot plays against itself. It serves
// xobot-lab and promises nothing to other programs.
package mine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/puzzles"
	"xobot/game/engine/solve"
)

// Config says what to mine. Equal ones give equal files.
type Config struct {
	Out string
	// Puzzles is about how many are wanted, and Games the most games to play for them.
	Puzzles, Games int
	Seed           uint64
	Log            io.Writer
}

// findingNodes is small, so that every puzzle is also quick to judge when it is served.
const findingNodes = 10_000

type miner struct {
	ctx      context.Context
	engine   *engine.Engine
	solver   *solve.Solver
	position position.Position
	quotas   quotas
	found    map[string]puzzles.Puzzle
}

// Run plays games until each sort of puzzle has its share, and writes the collection. If the games run
// out first it writes what it has, and says what is lacking.
func Run(ctx context.Context, c Config) error {
	m, err := newMiner(ctx, c)
	if err != nil {
		return err
	}
	m.quotas = quotasFor(c.Puzzles)
	games := 0
	for ; games < c.Games && len(m.quotas.rules()) > 0; games++ {
		rules := m.quotas.rules()
		g, err := m.play(rules[games%len(rules)], rand.New(rand.NewPCG(c.Seed, uint64(games))))
		if err != nil {
			return err
		}
		m.takePuzzle(g)
		if (games+1)%500 == 0 {
			fmt.Fprintf(c.Log, "%d games, %d puzzles\n", games+1, len(m.found))
		}
	}
	return m.write(c, games)
}

func newMiner(ctx context.Context, c Config) (*miner, error) {
	if c.Puzzles < 1 || c.Games < 1 {
		return nil, errors.New("the numbers of puzzles and of games must be at least 1")
	}
	return &miner{ctx: ctx, engine: engine.New(), solver: solve.New(), found: map[string]puzzles.Puzzle{}}, nil
}

// write saves what has been found in some games, unless the run was interrupted.
func (m *miner) write(c Config, games int) error {
	if err := m.ctx.Err(); err != nil {
		return err
	}
	if err := os.WriteFile(c.Out, []byte(m.collection()), 0o666); err != nil {
		return err
	}
	_, err := fmt.Fprintf(c.Log, "wrote %d puzzles from %d games\n%s", len(m.found), games, m.quotas.lacking())
	return err
}

// takePuzzle takes at most one puzzle from a game, so that no two are alike.
func (m *miner) takePuzzle(g *game.Game) {
	for _, kind := range [...]solve.Kind{solve.VCF, solve.VCT} {
		if !m.quotas.wants(g.Settings().Rule, kind) {
			continue
		}
		limits := solve.Limits{Nodes: findingNodes, OnlyFours: kind == solve.VCF}
		puzzle, ok := puzzles.FromGame(m.ctx, m.solver, g, limits)
		if _, known := m.found[puzzle.ID]; !ok || known {
			continue
		}
		win, _ := m.solver.Solve(m.ctx, puzzle.Position(), limits)
		if quota := m.quotas.openFor(puzzle.Rule, win); quota != nil && m.hasClearSolution(puzzle) {
			quota.remaining--
			m.found[puzzle.ID] = puzzle
			return
		}
	}
}

func (m *miner) collection() string {
	var text strings.Builder
	for _, p := range slices.SortedFunc(maps.Values(m.found), func(a, b puzzles.Puzzle) int {
		return cmp.Or(cmp.Compare(a.Rating, b.Rating), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Length, b.Length),
			cmp.Compare(a.Moves.String(), b.Moves.String()))
	}) {
		fmt.Fprintf(&text, "%s %s %d %d:", p.Rule, p.Kind, p.Length, p.Rating)
		for _, move := range p.Moves {
			fmt.Fprint(&text, " ", move)
		}
		text.WriteByte('\n')
	}
	return text.String()
}
