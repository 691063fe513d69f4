// Package netfit fits Xobot's network to its own games, by gradient descent in floating point, and quantises it. It is a
// developer's tool, and promises nothing to other programs.
package netfit

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"sync"

	"xobot/game"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/lab/selfplay"
)

// Config says how to fit. Equal ones give equal networks on one kind of processor.
type Config struct {
	// Rule is that of From and of the Games.
	Rule game.Rule
	// From is the network to go on from. If it is nil the start is random.
	From  *network.Network
	Games selfplay.Games
	// Epochs is how many times the games are gone through.
	Epochs float64
	// Rate is the greatest learning rate. It falls evenly to 0.
	Rate    float64
	Threads int
	Seed    uint64
	// Progress, if set, is given the share that is done and the network so far, ten times in all. The last is the result.
	Progress func(done float64, n *network.Network)
}

const (
	batchSize = 2048
	// shuffledGames is how many games have their positions shuffled together.
	shuffledGames = 4000
	// warmUp is the number of steps over which the rate rises at first.
	warmUp = 200
	// From roundedAt on, the rows stay as they will be quantised, and the heads make up for their rounding.
	roundedAt = 0.96
	reports   = 10
)

// ErrTooFewGames means that the Epochs through the Games do not fill one step.
var ErrTooFewGames = errors.New("there are too few games to train on")

// Fit gives the network. If ctx ends first, it soon returns the context's error.
func Fit(ctx context.Context, c Config) (*network.Network, error) {
	random, p := rand.New(rand.NewPCG(c.Seed, 0)), new(position.Position)
	samples := 0
	for i := range c.Games {
		if c.Games[i].Rule != c.Rule {
			return nil, fmt.Errorf("a network for %s cannot learn from a game of %s", c.Rule, c.Games[i].Rule)
		}
		for range c.Games[i].Lessons(p) {
			samples++
		}
	}
	steps := int(c.Epochs * float64(samples) / batchSize)
	if steps < 1 {
		return nil, fmt.Errorf("%w: one step takes %d positions in which no move is forced", ErrTooFewGames, batchSize)
	}
	o := newOptimiser(c.Rule, c.From, random, fastest)
	workers := newWorkers(o, max(c.Threads, 1))
	step, withRows := 0, true
	for batch := range batches(c.Games, random) {
		done := float64(step) / float64(steps)
		if withRows && done >= roundedAt {
			o.roundRows()
			withRows = false
		}
		workers.learn(o, batch, withRows)
		step++
		rate := float32(c.Rate * min(1, float64(step)/warmUp) * (1 - done))
		o.descendHeads(rate, len(batch))
		if withRows {
			o.descendRows(rate, len(batch))
		}
		if c.Progress != nil && step*reports/steps > (step-1)*reports/steps {
			c.Progress(float64(step)/float64(steps), o.weights.quantised())
		}
		if step == steps || ctx.Err() != nil {
			break
		}
	}
	return o.weights.quantised(), ctx.Err()
}

// batches goes through the games again and again, in a random order. A batch is valid until the next.
func batches(games selfplay.Games, random *rand.Rand) iter.Seq[[]sample] {
	return func(yield func([]sample) bool) {
		var samples []sample
		r := new(replayer)
		for {
			for some := range slices.Chunk(random.Perm(len(games)), shuffledGames) {
				for _, i := range some {
					samples = r.appendSamples(samples, &games[i])
				}
				random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
				for ; len(samples) >= batchSize; samples = samples[:len(samples)-batchSize] {
					if !yield(samples[len(samples)-batchSize:]) {
						return
					}
				}
			}
		}
	}
}

// worker learns from its share of each batch. The first one's gradient is the optimiser's.
type worker struct {
	pass     pass
	gradient weights
}

type workers []*worker

func newWorkers(o *optimiser, count int) workers {
	all := workers{{pass{kernels: o.kernels}, o.gradient()}}
	for len(all) < count {
		all = append(all, &worker{pass{kernels: o.kernels}, newWeights(o.weights.rule)})
	}
	return all
}

func (all workers) learn(o *optimiser, batch []sample, withRows bool) {
	var learning sync.WaitGroup
	for i, w := range all {
		share := batch[i*len(batch)/len(all) : (i+1)*len(batch)/len(all)]
		learning.Go(func() {
			for j := range share {
				w.pass.learn(o.weights, w.gradient, &share[j], withRows)
			}
		})
	}
	learning.Wait()
	for _, w := range all[1:] {
		o.kernels.add(o.gradient().rows, w.gradient.rows)
		o.kernels.add(o.gradient().heads, w.gradient.heads)
		clear(w.gradient.rows)
		clear(w.gradient.heads)
	}
}
