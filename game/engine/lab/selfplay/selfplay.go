// Package selfplay has Xobot play itself, for the games that its evaluation is trained on. It is a developer's tool, and
// promises nothing to other programs.
package selfplay

import (
	"context"
	"math/rand/v2"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
)

const (
	// longestGame is the number of stones at which a game is left undecided.
	longestGame = 110
	// lastPlies is how far from the five a game ends. A win is played out until then, since a search spends much of its
	// time in such positions.
	lastPlies = 5
	// maxLopsided is the greatest score of an opening that is played out.
	maxLopsided = 3 * eval.ScoreScale / 2
	// A few moves are slips, so that the evaluation also learns what good play avoids, and how it is punished.
	slipChance = 0.1
	slipSize   = 2 * eval.ScoreScale

	// Variety is the bias that lets near-equal moves take turns.
	Variety = eval.ScoreScale / 40
)

// Player plays one game at a time.
type Player struct {
	// Tables have the win rule and the linear model.
	Tables *eval.Tables
	// Model is as in search.Limits.
	Model *search.Model
	// Nodes is what a move gets.
	Nodes int
	// Pause is as in search.Limits. It changes no game.
	Pause func()

	Position position.Position
	searcher search.Searcher
}

// Play gives the game that some random numbers lead to. It is of no use if ctx has ended.
func (p *Player) Play(ctx context.Context, random *rand.Rand) Game {
	g := Game{Rule: p.Tables.Rule, Opening: p.Open(ctx, random, maxLopsided)}
	for len(g.Opening)+len(g.Steps) < longestGame && ctx.Err() == nil {
		result, ok := p.Think(ctx, random, Variety, search.Limits{Nodes: p.Nodes, Remember: true})
		if !ok {
			break
		}
		step := Step{Best: result.Point, Played: result.Point, Score: int16(result.Score)}
		if max(result.Score, -result.Score) >= search.Win-lastPlies {
			g.Steps = append(g.Steps, step)
			break
		}
		if random.Float64() < slipChance && !search.Decided(result.Score) {
			slip, _ := p.Think(ctx, random, slipSize, search.Limits{Nodes: p.Nodes / 16, Remember: true})
			step.Played = slip.Point
		}
		g.Steps = append(g.Steps, step)
		p.Position.Play(step.Played)
	}
	return g
}

// Open scatters stones until a short search scores them within some distance of even. A broken network may score none so,
// and then gets any.
func (p *Player) Open(ctx context.Context, random *rand.Rand, within int) []game.Point {
	const mostTries = 100
	for try := 1; ; try++ {
		points := scatter(random)
		p.Load(points)
		// This makes the searches that follow forget what earlier games found.
		limits := search.Limits{Nodes: p.Nodes / 8}
		result, _ := p.Think(ctx, random, 1, limits)
		if max(result.Score, -result.Score) <= within || try == mostTries || ctx.Err() != nil {
			return points
		}
	}
}

// Load sets up the position after some stones that were played in turn.
func (p *Player) Load(points []game.Point) {
	p.Position.LoadWith(p.Tables, inTurn(points, 0), colourOfStone(len(points)))
}

// scatter gives one to seven points that lie together, anywhere on the board.
func scatter(random *rand.Rand) []game.Point {
	var points []game.Point
	column, row, spread := 2+random.IntN(11), 2+random.IntN(11), 2+random.IntN(3)
	for stones := 1 + random.IntN(7); len(points) < stones; {
		point, ok := game.PointAt(column+random.IntN(2*spread+1)-spread, row+random.IntN(2*spread+1)-spread)
		if ok && !slices.Contains(points, point) {
			points = append(points, point)
		}
	}
	return points
}

// Think searches the Position to any depth, with a random bias on each move. It reports false if there is no legal move near
// the stones.
func (p *Player) Think(ctx context.Context, random *rand.Rand, bias int, limits search.Limits) (search.Result, bool) {
	candidates := make([]search.Candidate, 0, game.Points)
	for point := range p.Position.Near().All() {
		if !p.Position.Forbidden(p.Position.Side(), point) {
			candidates = append(candidates, search.Candidate{Point: point, Bias: random.IntN(bias)})
		}
	}
	if len(candidates) == 0 {
		return search.Result{}, false
	}
	limits.Model, limits.Pause, limits.Depth, limits.Fours = p.Model, p.Pause, search.MaxDepth, search.MaxFours
	return p.searcher.Search(ctx, &p.Position, candidates, limits), true
}
