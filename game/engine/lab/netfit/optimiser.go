package netfit

import (
	"math"
	"math/rand/v2"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/position"
)

// parameters are numbers that Adam moves, at a share of the learning rate, and that decay towards 0.
type parameters struct {
	values, gradients, means, squares []vector
	rateShare, decay, epsilon         float32
}

func newParameters(vectors int, rateShare, decay, epsilon float32) parameters {
	zeros := func() []vector { return make([]vector, vectors) }
	return parameters{zeros(), zeros(), zeros(), zeros(), rateShare, decay, epsilon}
}

func (p *parameters) descend(k *kernels, rate float32, samples int) {
	rate *= p.rateShare
	k.adam(p.values, p.gradients, p.means, p.squares, &adamStep{
		rate: rate, keep: 1 - rate*p.decay, gradientScale: 1 / float32(samples), epsilon: p.epsilon,
		meanMemory: 0.9, squareMemory: 0.995,
	})
}

// optimiser makes each weight a sum: what it was at the start, a parameter of its own, and some that it shares with similar
// weights. So a rare window gets the row that its parts suggest, and each head learns from the positions of all the others,
// most of all from those in a like situation.
type optimiser struct {
	weights, start weights
	// partsOf has the index in parts of each row's shared vectors.
	partsOf        [][partsPerRow]int
	ownRows, parts parameters
	// sharedHead is added to every head, and each of the groupHeads to those of one side, tension or stage.
	ownHeads, groupHeads, sharedHead parameters
	kernels                          *kernels
}

// newOptimiser goes on from a network, or if that is nil from random weights.
func newOptimiser(rule game.Rule, from *network.Network, random *rand.Rand, k *kernels) *optimiser {
	o := &optimiser{weights: newWeights(rule), start: newWeights(rule), kernels: k}
	var partVectors int
	o.partsOf, partVectors = numberParts()
	// What is shared moves faster and decays less than what is a weight's own. A row's greater epsilon slows the rare windows.
	o.ownRows, o.parts = newParameters(len(o.start.rows), 0.2, 1, 1e-5), newParameters(partVectors, 1, 0.02, 1e-6)
	o.ownHeads, o.sharedHead = newParameters(len(o.start.heads), 0.4, 0.2, 1e-6), newParameters(headLength, 0.7, 0.02, 1e-6)
	o.groupHeads = newParameters(groupCount*headLength, 0.4, 0.05, 1e-6)
	if from != nil {
		o.start = weightsOf(from)
	} else {
		o.randomise(random)
	}
	o.sumRows()
	o.sumHeads()
	return o
}

// gradient is where the samples' gradients are to be added up.
func (o *optimiser) gradient() weights {
	return weights{o.weights.rule, o.ownRows.gradients, o.ownHeads.gradients}
}

// partsPerRow counts a window's parts: the room and stones that either side has in it, and its nearest points.
const partsPerRow = 3

func numberParts() (partsOf [][partsPerRow]int, vectors int) {
	const near = 2
	type part struct{ kind, low, high int }
	code := func(kind int, half network.Half) int {
		digits, code := half.Digits(), 1
		if kind == 0 {
			digits = digits[:min(len(digits), near)]
		} else if block := slices.Index(digits, network.Own+network.Opposing-network.Digit(kind)); block >= 0 {
			digits = digits[:block]
		}
		for _, digit := range digits {
			code = 3*code + int(digit)
		}
		return code
	}
	numbers := map[part]int{}
	for before, after := range network.Distinct() {
		var parts [partsPerRow]int
		for kind := range parts {
			a, b := code(kind, before), code(kind, after)
			p := part{kind, min(a, b), max(a, b)}
			if _, known := numbers[p]; !known {
				numbers[p] = len(numbers)
			}
			parts[kind] = vectorsPerRow * numbers[p]
		}
		partsOf = append(partsOf, parts)
	}
	return partsOf, vectorsPerRow * len(numbers)
}

// randomise leaves an empty window's row at 0, or the many points far from any stone would swamp the sums.
func (o *optimiser) randomise(random *rand.Rand) {
	fill := func(vectors []vector, deviation float64) {
		for i := range vectors {
			for c := range vectors[i] {
				vectors[i][c] = float32(random.NormFloat64() * deviation)
			}
		}
	}
	fill(o.parts.values, 0.08)
	for _, part := range o.partsOf[rowOf[network.WindowOf(network.EmptyHalf, network.EmptyHalf)]/vectorsPerRow] {
		clear(o.parts.values[part:][:vectorsPerRow])
	}
	head := o.sharedHead.values
	fill(firstLayer.in(head), 0.7/math.Sqrt(network.Inputs))
	fill(secondLayer.in(head), 1/math.Sqrt(network.Width))
	fill(valueLayer.in(head)[:1], 0.02)
	fill(head[pointPolicyLayer.to-1:][:1], 0.05)
	fill(head[linePolicyLayer.to-1:][:1], 0.05)
	for c := range network.Width {
		head[firstLayer.to-1][c] = 0.2
	}
}

func (o *optimiser) descendRows(rate float32, samples int) {
	for row, parts := range o.partsOf {
		for _, part := range parts {
			o.kernels.add(o.parts.gradients[part:][:vectorsPerRow], o.ownRows.gradients[vectorsPerRow*row:])
		}
	}
	o.ownRows.descend(o.kernels, rate, samples)
	o.parts.descend(o.kernels, rate, samples)
	o.sumRows()
}

func (o *optimiser) sumRows() {
	rows := o.weights.rows
	copy(rows, o.start.rows)
	o.kernels.add(rows, o.ownRows.values)
	for row, parts := range o.partsOf {
		for _, part := range parts {
			o.kernels.add(rows[vectorsPerRow*row:][:vectorsPerRow], o.parts.values[part:])
		}
	}
	o.kernels.clamp(rows, float32(network.MaxRowEntry)/network.FeatureScale)
}

// roundRows gives the rows the values that they will have as whole numbers, until they next descend.
func (o *optimiser) roundRows() { o.weights.rows = weightsOf(o.weights.quantised()).rows }

// The groups of heads are numbered by side, then by tension, and then by stage.
const (
	firstTensionGroup = int(position.White) + 1
	firstStageGroup   = firstTensionGroup + int(network.Tensions)
	groupCount        = firstStageGroup + int(network.Stages)
)

func groupsOf(s network.Situation) [3]int {
	return [...]int{int(s.Side), firstTensionGroup + int(s.Tension), firstStageGroup + int(s.Stage)}
}

func (o *optimiser) descendHeads(rate float32, samples int) {
	for s := range network.Situations(o.weights.rule) {
		gradient := headIn(o.ownHeads.gradients, s.HeadIndex())
		o.kernels.add(o.sharedHead.gradients, gradient)
		for _, group := range groupsOf(s) {
			o.kernels.add(headIn(o.groupHeads.gradients, group), gradient)
		}
	}
	o.ownHeads.descend(o.kernels, rate, samples)
	o.groupHeads.descend(o.kernels, rate, samples)
	o.sharedHead.descend(o.kernels, rate, samples)
	o.sumHeads()
}

func (o *optimiser) sumHeads() {
	copy(o.weights.heads, o.start.heads)
	o.kernels.add(o.weights.heads, o.ownHeads.values)
	for s := range network.Situations(o.weights.rule) {
		head := o.weights.head(s.HeadIndex())
		o.kernels.add(head, o.sharedHead.values)
		for _, group := range groupsOf(s) {
			o.kernels.add(head, headIn(o.groupHeads.values, group))
		}
	}
}
