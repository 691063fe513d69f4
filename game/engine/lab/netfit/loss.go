package netfit

import (
	"fmt"
	"math"
	"slices"

	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/lab/selfplay"
)

// Loss is how well a network predicts some games.
type Loss struct {
	// Value is the mean selfplay.ValueLoss where the mover has no win by fours, and Policy the mean cross-entropy of the best move.
	Value, Policy float64
	// First is the share of the positions in which the policy has the best move first.
	First float64
}

func (l Loss) String() string {
	return fmt.Sprintf("value loss %.5f, policy loss %.4f, best move first %.1f%%", l.Value, l.Policy, 100*l.First)
}

// Measure runs a network on games of its win rule as a search does, so the loss includes what quantising cost.
func Measure(n *network.Network, games selfplay.Games) Loss {
	var total Loss
	var values, policies float64
	var scores [256]int16
	var chances []float32
	e, r := network.NewEvaluator(), new(replayer)
	p := &r.position
	e.Use(n)
	for i := range games {
		for lesson := range games[i].Lessons(p) {
			if r.needsValue(lesson) {
				total.Value += selfplay.ValueLoss(selfplay.Sigmoid(float32(e.Evaluate(p))/eval.ScoreScale), lesson.Chance)
				values++
			}
			if lesson.Lost {
				continue
			}
			points := scoreChoices(p, lesson.Best, &scores)
			e.CorrectPolicy(p, points, &scores)
			chances = chances[:0]
			for _, c := range bestFirst(points, lesson.Best, &scores) {
				chances = append(chances, float32(c.score)/eval.PolicyScale)
			}
			softmax(chances)
			total.Policy -= math.Log(float64(chances[0]))
			if chances[0] == slices.Max(chances) {
				total.First++
			}
			policies++
		}
	}
	return Loss{total.Value / max(values, 1), total.Policy / max(policies, 1), total.First / max(policies, 1)}
}
