package tune

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
)

const (
	// longestGame is where a game counts as drawn.
	longestGame = 90
	// maxLopsided is the greatest score of an opening that is played out.
	maxLopsided = 2 * eval.ScoreScale
	// A few moves are slips, so that the weights also learn what good play avoids.
	slipChance = 0.04
	slipSize   = 2 * eval.ScoreScale
	variety    = eval.ScoreScale / 20
	// resultShare is how much of a position's target is its game's result. The rest is its search's score.
	resultShare = 0.3
)

// selfPlay gives the positions of some games, in an order that does not depend on the number of cores.
func selfPlay(ctx context.Context, tables *eval.Tables, games, nodes int, seed uint64) ([]sample, error) {
	samples := make([][]sample, games)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			p := player{ctx: ctx, tables: tables, nodes: nodes, position: new(position.Position), searcher: new(search.Searcher)}
			for i := next.Add(1) - 1; i < int64(games) && ctx.Err() == nil; i = next.Add(1) - 1 {
				p.random = rand.New(rand.NewPCG(seed, uint64(i)))
				samples[i] = p.playGame()
			}
		})
	}
	workers.Wait()
	return slices.Concat(samples...), ctx.Err()
}

type player struct {
	ctx      context.Context
	tables   *eval.Tables
	nodes    int
	position *position.Position
	searcher *search.Searcher
	random   *rand.Rand
}

// playGame stops at the first forced result that a search finds.
func (p *player) playGame() []sample {
	var samples []sample
	var sides []position.Side
	blackResult, slipped := 0.5, 0
	for stones := p.open(); stones < longestGame; stones++ {
		result, ok := p.think(p.nodes, variety)
		side := p.position.Side()
		if !ok {
			result.Score = -search.Win
		} else if s, ok := describe(p.position, p.tables.Rule, result); ok {
			samples, sides = append(samples, s), append(sides, side)
		}
		if search.Decided(result.Score) {
			blackResult = 0
			if result.Score > 0 == (side == position.Black) {
				blackResult = 1
			}
			break
		}
		if p.random.Float64() < slipChance {
			if slip, _ := p.think(p.nodes/8, slipSize); slip.Point != result.Point {
				result, slipped = slip, len(samples)
			}
		}
		p.position.Play(result.Point)
	}
	// The result says nothing of the positions before a slip.
	for i := slipped; i < len(samples); i++ {
		result := math.Abs(float64(sides[i]) - blackResult)
		samples[i].chance += resultShare * (float32(result) - samples[i].chance)
	}
	return samples
}

// open scatters a few stones anywhere on the board, until they make a game worth playing, and counts them.
func (p *player) open() int {
	for {
		var moves game.Moves
		column, row, spread, colour := 2+p.random.IntN(11), 2+p.random.IntN(11), 2+p.random.IntN(3), game.Black
		for stones := 1 + p.random.IntN(7); len(moves) < stones; {
			point, ok := game.PointAt(column+p.random.IntN(2*spread+1)-spread, row+p.random.IntN(2*spread+1)-spread)
			if ok && !slices.ContainsFunc(moves, func(m game.Move) bool { return m.Point == point }) {
				moves, colour = append(moves, game.Move{Colour: colour, Point: point}), colour.Other()
			}
		}
		p.position.LoadWith(p.tables, moves, colour)
		if result, _ := p.think(p.nodes/8, 1); max(result.Score, -result.Score) <= maxLopsided || p.ctx.Err() != nil {
			return len(moves)
		}
	}
}

func (p *player) think(nodes, bias int) (search.Result, bool) {
	var candidates []search.Candidate
	for point := range p.position.Near().All() {
		if !p.position.Forbidden(p.position.Side(), point) {
			candidates = append(candidates, search.Candidate{Point: point, Bias: p.random.IntN(bias)})
		}
	}
	if len(candidates) == 0 {
		return search.Result{}, false
	}
	limits := search.Limits{Nodes: nodes, Depth: search.MaxDepth, Fours: search.MaxFours}
	return p.searcher.Search(p.ctx, p.position, candidates, limits), true
}
