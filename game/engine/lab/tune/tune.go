// Package tune fits Xobot's linear models to its own games. It is a developer's tool, and promises nothing
// to other programs.
package tune

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/pattern"
)

// Config says how to tune.
type Config struct {
	Rule game.Rule
	// From is a file of weights to start from. Without one the start is a rule of thumb.
	From string
	// Out is written after each generation.
	Out string
	// Games and Nodes give, for each generation, how many games it plays and how many nodes a move gets.
	Games, Nodes []int
	Seed         uint64
	Log          io.Writer
}

// generationsKept is how many generations' games a fit sees.
const generationsKept = 3

// Run has Xobot play itself, fits new weights to the games, and repeats that for each generation. Equal
// configurations give equal weights, on any number of cores.
func Run(ctx context.Context, c Config) error {
	if len(c.Games) != len(c.Nodes) {
		return fmt.Errorf("there are %d numbers of games for %d of nodes: give one of each for each generation",
			len(c.Games), len(c.Nodes))
	}
	weights := ruleOfThumb()
	if c.From != "" {
		content, err := os.ReadFile(c.From)
		if err == nil {
			err = weights.UnmarshalBinary(content)
		}
		if err != nil {
			return fmt.Errorf("reading the weights in %s: %w", c.From, err)
		}
	}
	var generations [][]sample
	for i := range c.Games {
		samples, err := selfPlay(ctx, eval.Build(c.Rule, weights), c.Games[i], c.Nodes[i], c.Seed+uint64(i))
		if err != nil {
			return err
		}
		generations = append(generations[max(0, len(generations)+1-generationsKept):], samples)
		var report fitReport
		weights, report = fit(slices.Concat(generations...), c.Seed)
		_, _ = fmt.Fprintf(c.Log, "generation %d: %d new positions; on positions held out, %s\n", i+1, len(samples), report)
		if !eval.ColoursDiffer(c.Rule) {
			weights[1] = weights[0]
		}
		content, err := weights.MarshalBinary()
		if err == nil {
			err = os.WriteFile(c.Out, content, 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// forEachKind calls visit with the four shapes of each kind.
func forEachKind(visit func(pattern.Kind, [pattern.Directions]pattern.Shape)) {
	for a := range pattern.Shapes {
		for b := range a + 1 {
			for c := range b + 1 {
				for d := range c + 1 {
					visit(pattern.Cross(0).With(0, a).With(1, b).With(2, c).With(3, d).Kind(), [...]pattern.Shape{a, b, c, d})
				}
			}
		}
	}
}

// ruleOfThumb gives weights that are good enough for a first generation to learn from: each shape has a
// worth, and each pair of lines adds more, because a point that serves two is worth more than two that serve one.
func ruleOfThumb() *eval.Weights {
	type worth struct{ alone, joint int16 }
	worths := [pattern.Shapes]worth{
		pattern.Two: {1, 1}, pattern.OpenTwo: {3, 2}, pattern.FairTwo: {4, 2}, pattern.WideTwo: {4, 2}, pattern.Three: {14, 3},
		pattern.OpenThree: {36, 6}, pattern.WideThree: {44, 6}, pattern.Four: {50, 7}, pattern.TwoFours: {100, 7},
		pattern.StraightFour: {100, 7}, pattern.Five: {120, 7},
	}
	weights := new(eval.Weights)
	forEachKind(func(kind pattern.Kind, shapes [pattern.Directions]pattern.Shape) {
		var total, joint int16
		for _, shape := range shapes {
			total, joint = total+worths[shape].alone+worths[shape].joint*joint, joint+worths[shape].joint
		}
		weights[0][eval.ValueOf(kind, eval.Moving)], weights[0][eval.ValueOf(kind, eval.Waiting)] = 12*total, 8*total
		weights[0][eval.PolicyOf(kind, eval.Moving)], weights[0][eval.PolicyOf(kind, eval.Waiting)] = 3*total/2, total
	})
	weights[1] = weights[0]
	return weights
}
