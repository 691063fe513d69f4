package selfplay

import (
	"iter"
	"math"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
)

// hindsight is how much of a position's chance comes from the next position's, and the rest from its own search (the λ of
// temporal-difference learning). The later searches have seen further, but stray further from the position too.
const hindsight = 0.75

// Lesson is what an evaluation should say of a position.
type Lesson struct {
	// Chance is that of the side to move winning.
	Chance float32
	// Best means nothing if the position is Lost.
	Best game.Point
	Lost bool
}

// Sigmoid turns log-odds into a chance.
func Sigmoid(logOdds float32) float32 { return float32(1 / (1 + math.Exp(-float64(logOdds)))) }

// ValueLoss is the cross-entropy of a guess at a Lesson's Chance, less the least that it could be.
func ValueLoss(guess, chance float32) float64 {
	const least = 1e-6
	g, c := min(max(float64(guess), least), 1-least), min(max(float64(chance), least), 1-least)
	return c*math.Log(c/g) + (1-c)*math.Log((1-c)/(1-g))
}

// Lessons replays the game on p, which it leaves at each position while its lesson is yielded. It passes over the positions that
// a search never evaluates, because a move is forced.
func (g *Game) Lessons(p *position.Position) iter.Seq[Lesson] {
	chances := make([]float32, len(g.Steps))
	for i, step := range slices.Backward(g.Steps) {
		chances[i] = Sigmoid(float32(step.Score) / eval.ScoreScale)
		// What follows a slip says nothing of the position before it.
		if i+1 < len(chances) && step.Played == step.Best && !search.Decided(int(step.Score)) {
			chances[i] += hindsight * (1 - chances[i+1] - chances[i])
		}
	}
	return func(yield func(Lesson) bool) {
		p.Load(g.Rule, g.Moves(0), g.ToMove(0))
		for i, step := range g.Steps {
			us := p.Side()
			forced := p.Count(us, pattern.MakesFive)+p.Count(us.Other(), pattern.MakesFive) > 0 || p.HasUnstoppable(us)
			if !forced && !yield(Lesson{chances[i], step.Best, step.Score < 0 && search.Decided(int(step.Score))}) {
				return
			}
			p.Play(step.Played)
		}
	}
}
