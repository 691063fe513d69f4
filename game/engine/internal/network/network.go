// Package network is Xobot's neural network, in whole numbers. It corrects the value and the policy of package eval's linear
// models, so a Network of zeros plays as they do. docs/network.md describes its layers, and package lab/netfit fits it.
package network

import "xobot/game"

// The sizes of the layers. The AVX2 kernels are written for them.
const (
	// PointChannels is the number of features that an empty point has as a whole, and LineChannels the number that it has
	// for each of its lines. The latter come in pairs, whose sums along a line are multiplied.
	PointChannels = 32
	LineChannels  = 16
	// Width is the number of outputs of each dense layer.
	Width = 32
	// Inputs is what the first dense layer takes: the sums of the points' features, two products for each pair of line
	// channels, and the Facts.
	Inputs = PointChannels + LineChannels + FactCount
)

// What 1.0 is as a whole number. lab/netfit needs these to quantise.
const (
	// FeatureScale is for a Row and for a feature, which is at most MaxFeature.
	FeatureScale = 32
	// ActivationScale is for what a dense layer takes.
	ActivationScale = 256
	// PolicyWeightScale and ProductWeightScale are for what the policy's layers give.
	PolicyWeightScale  = 128
	ProductWeightScale = 64 * PolicyWeightScale
	// DenseShift is how far a dense layer's sums are shifted down.
	DenseShift = 10
	// ProductShift does the same for the sums of the lines' products.
	ProductShift = 8
	// policyShift turns a sum of features times weights into units of eval.PolicyScale.
	policyShift = 6
)

const (
	// MaxFeature is where a feature is clipped.
	MaxFeature = 127
	// MaxRowEntry keeps the sum of two rows from saturating, so that no order of the four lines differs from another.
	MaxRowEntry = 63
)

// Row is what one line's Window adds to an empty point's features. It fills a cache line.
type Row struct {
	Point [PointChannels]int8
	// AllLines goes to the features for all four of the point's lines, and OwnLine to those for the window's line only.
	AllLines, OwnLine [LineChannels]int8
}

// WeightPairs has, for each output of a dense layer, the weights of two inputs in a row.
type WeightPairs [Width][2]int16

// Layer is a dense layer with Width inputs.
type Layer struct {
	Weights [Width / 2]WeightPairs
	Biases  [Width]int32
}

// Head turns the pooled features into a value, and into the weights by which the policy reads each point's features.
type Head struct {
	FirstWeights [Inputs / 2]WeightPairs
	FirstBiases  [Width]int32
	// Second reads the first layer, and ValueWeights read Second.
	Second       Layer
	ValueWeights [Width]int16
	ValueBias    int32
	// PointPolicy and LinePolicy read the first layer, and give the two halves of a policyWeights.
	PointPolicy, LinePolicy Layer
}

// Network is for one win rule. It is shared by searches: never change one that is in use.
type Network struct {
	// Rows are equal for a window and its mirror image. They come first, so that none straddles two cache lines.
	Rows [Windows]Row
	// Heads has one for each of the Rule's Situations.
	Heads []Head
	Rule  game.Rule
}

// New gives a Network of zeros.
func New(rule game.Rule) *Network { return &Network{Heads: make([]Head, HeadCount(rule)), Rule: rule} }
