package netfit

import (
	"math"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/network"
)

// span is where a dense layer lies among a head's vectors: a vector for each input, and then the biases.
type span struct{ from, to int }

func (s span) in(head []vector) []vector { return head[s.from:s.to] }

func (s span) then(inputs int) span { return span{s.to, s.to + inputs + 1} }

// The layout of a head. The value's span has its weights, and then its bias as the first number of a vector.
var (
	firstLayer       = span{}.then(network.Inputs)
	secondLayer      = firstLayer.then(network.Width)
	pointPolicyLayer = secondLayer.then(network.Width)
	linePolicyLayer  = pointPolicyLayer.then(network.Width)
	valueLayer       = linePolicyLayer.then(1)
	headLength       = valueLayer.to
)

// multipleScale shrinks the first half of what the line policy's layer gives, since that is multiplied by a whole line's sum.
const multipleScale = 0.25

// weights are a network.Network in floating point, or a gradient of one.
type weights struct {
	rule game.Rule
	// rows has those of the network.Distinct windows, and heads has headLength vectors for each of the network's Heads.
	rows, heads []vector
}

func newWeights(rule game.Rule) weights {
	return weights{rule, make([]vector, vectorsPerRow*network.DistinctWindows), make([]vector, network.HeadCount(rule)*headLength)}
}

func (w weights) head(index int) []vector { return headIn(w.heads, index) }

func headIn(heads []vector, index int) []vector { return heads[index*headLength:][:headLength] }

// rowOf gives the index of the first vector of each window's row.
var rowOf = func() (rows [network.Windows]uint32) {
	row := uint32(0)
	for before, after := range network.Distinct() {
		rows[network.WindowOf(before, after)], rows[network.WindowOf(after, before)] = row, row
		row += vectorsPerRow
	}
	return rows
}()

// conversion copies numbers between the two forms of a network, in one direction. A whole number is the other times its
// scale, plus its offset.
type conversion struct{ quantising bool }

func convert[T int8 | int16 | int32](c conversion, float *float32, whole *T, scale, offset, limit float64) {
	if c.quantising {
		*whole = T(min(max(math.Round(float64(*float)*scale+offset), -limit), limit))
	} else {
		*float = float32((float64(*whole) - offset) / scale)
	}
}

// quantised gives the nearest network in whole numbers.
func (w weights) quantised() *network.Network {
	n := network.New(w.rule)
	conversion{quantising: true}.network(w, n)
	return n
}

// weightsOf is the inverse of quantised.
func weightsOf(n *network.Network) weights {
	w := newWeights(n.Rule)
	conversion{}.network(w, n)
	return w
}

func (c conversion) network(w weights, n *network.Network) {
	for before, after := range network.Distinct() {
		window := network.WindowOf(before, after)
		row, entries := w.rows[rowOf[window]:], n.Rows[window].Entries()
		for i := range entries {
			convert(c, &row[i/network.Width][i%network.Width], &entries[i], network.FeatureScale, 0, network.MaxRowEntry)
		}
		if c.quantising {
			n.SetRow(before, after, &entries)
		}
	}
	for i := range n.Heads {
		c.head(w.head(i), &n.Heads[i])
	}
}

const (
	// denseScale undoes a dense layer's shift.
	denseScale = 1 << network.DenseShift
	// rounding is added to a bias, so that the shift rounds to the nearest.
	rounding = denseScale / 2
)

func (c conversion) head(head []vector, h *network.Head) {
	all := func(scale float64) func(int) float64 { return func(int) float64 { return scale } }
	c.layer(firstLayer.in(head), h.FirstWeights[:], &h.FirstBiases, all(network.ActivationScale))
	c.layer(secondLayer.in(head), h.Second.Weights[:], &h.Second.Biases, all(network.ActivationScale))
	c.layer(pointPolicyLayer.in(head), h.PointPolicy.Weights[:], &h.PointPolicy.Biases, all(network.PolicyWeightScale))
	c.layer(linePolicyLayer.in(head), h.LinePolicy.Weights[:], &h.LinePolicy.Biases, func(output int) float64 {
		if output < network.LineChannels {
			return multipleScale * network.ProductWeightScale
		}
		return network.PolicyWeightScale
	})
	value := valueLayer.in(head)
	for i := range h.ValueWeights {
		convert(c, &value[0][i], &h.ValueWeights[i], denseScale*eval.ScoreScale/network.ActivationScale, 0, math.MaxInt16)
	}
	convert(c, &value[1][0], &h.ValueBias, denseScale*eval.ScoreScale, rounding, math.MaxInt32)
}

// layer takes what 1.0 is for each output.
func (c conversion) layer(layer []vector, pairs []network.WeightPairs, biases *[network.Width]int32, unit func(int) float64) {
	for output := range biases {
		scale := denseScale * unit(output)
		for input := range 2 * len(pairs) {
			convert(c, &layer[input][output], &pairs[input/2][output][input%2], scale/network.ActivationScale, 0, math.MaxInt16)
		}
		convert(c, &layer[len(layer)-1][output], &biases[output], scale, rounding, math.MaxInt32)
	}
}
