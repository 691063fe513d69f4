package network

import (
	"math"
	"math/bits"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
)

// features are an empty point's. Under a stone they are 0.
type features struct {
	point [PointChannels]int8
	lines [pattern.Directions][LineChannels]int8
}

// lineSums adds up the features that the points of a line have for it.
type lineSums [LineChannels]int16

// inputs are what a Head takes. First come the sums of all points' features. Then, for each pair of line channels a and b,
// comes the sum over all lines of 2ab, and after those the sums of a² + b². The Facts are last.
type inputs [Inputs]int16

func (in *inputs) facts() *Facts { return (*Facts)(in[Inputs-FactCount:]) }

// policyWeights are what a point's features are multiplied by. A line feature's weight is a multiple of the line's sum in
// the other channel of its pair, plus a constant: lines has the multiples, and then the constants.
type policyWeights struct {
	point [PointChannels]int16
	lines [2 * LineChannels]int16
	// byLine is where a kernel works out the weights for each line.
	byLine [Lines][LineChannels]int16
}

// accumulator is the network's state for one side to move. It follows no moves, and is brought up to date only when a position
// is evaluated, by the stones in which that differs from the last. So a search pays nothing for the positions that it only
// passes through, and nothing to take a move back.
//
// The kernels' arrays come first, so that no vector straddles two cache lines.
type accumulator struct {
	features [game.Points]features
	lines    [Lines]lineSums
	inputs   inputs
	// first is the output of head's first dense layer. Both are for the position with this hash.
	first [Width]int16
	grid  Grid
	hash  uint64
	head  *Head
	// stones has the mover's and the opponent's.
	stones [2]position.Set
}

// cacheSize is the number of values that are kept. Each iteration of a search meets most positions of the one before.
const cacheSize = 1 << 15

// Evaluator runs a Network for one thread, in about 330 kB. Its answers never depend on what it was asked before.
type Evaluator struct {
	accumulators [2]*accumulator
	// cache has a position's value in the lowest 16 bits of its hash.
	cache   [cacheSize]uint64
	network *Network
	kernels *kernels
	// second, policy and fresh are scratch space, which would escape to the heap from a kernel's caller.
	second         [Width]int16
	policy         policyWeights
	fresh, covered position.Set
}

// NewEvaluator gives one that has the fastest kernels for this processor. Call Use before anything else.
func NewEvaluator() *Evaluator {
	return &Evaluator{accumulators: [2]*accumulator{{}, {}}, kernels: fastest}
}

// Use sets the network, whose win rule the positions that follow must have.
func (e *Evaluator) Use(n *Network) {
	if n == e.network {
		return
	}
	e.network = n
	clear(e.cache[:])
	e.fresh, e.covered = position.Set{}, position.Set{}
	for point := range game.Point(game.Points) {
		e.fresh.Add(point)
	}
	for _, a := range e.accumulators {
		*a = accumulator{grid: emptyGrid}
		e.kernels.refresh(a, &e.network.Rows, &e.fresh, &e.covered)
	}
}

// Evaluate is position.Position's Evaluate, corrected by the network.
func (e *Evaluator) Evaluate(p *position.Position) int {
	const valueBits = math.MaxUint16
	cached := &e.cache[p.Hash()%cacheSize]
	if (*cached^p.Hash())&^valueBits == 0 {
		return int(int16(*cached))
	}
	a := e.update(p)
	e.kernels.dense(&e.second, a.first[:], a.head.Second.Weights[:], &a.head.Second.Biases, 0)
	sum := a.head.ValueBias + e.kernels.dot(&e.second, &a.head.ValueWeights)
	value := min(max(a.inputs.facts().Score()+int(sum>>DenseShift), -eval.MaxScore), eval.MaxScore)
	*cached = p.Hash()&^valueBits | uint64(uint16(value))
	return value
}

// CorrectPolicy adds the network's share to the scores that position.Position's Policy gave to some empty points.
func (e *Evaluator) CorrectPolicy(p *position.Position, points position.Set, scores *[256]int16) {
	a := e.update(p)
	e.kernels.dense(&e.policy.point, a.first[:], a.head.PointPolicy.Weights[:], &a.head.PointPolicy.Biases, math.MinInt16)
	e.kernels.dense(&e.policy.lines, a.first[:], a.head.LinePolicy.Weights[:], &a.head.LinePolicy.Biases, math.MinInt16)
	e.fresh = points
	e.kernels.addPolicy(a, &e.policy, &e.fresh, scores)
}

// update brings the mover's accumulator to a position, up to the first dense layer.
func (e *Evaluator) update(p *position.Position) *accumulator {
	a := e.accumulators[p.Side()&1]
	if a.hash == p.Hash() {
		return a
	}
	own, opposing := p.Stones(p.Side()), p.Stones(p.Side().Other())
	e.fresh = position.Set{}
	for word := range own {
		changed := (own[word] ^ a.stones[0][word]) | (opposing[word] ^ a.stones[1][word])
		e.fresh[word] |= changed
		e.covered[word] = changed & (own[word] | opposing[word])
		for ; changed != 0; changed &= changed - 1 {
			bit := bits.TrailingZeros64(changed) & 63
			digit := func(own, opposing uint64) Digit { return Digit(own>>bit&1)*Own + Digit(opposing>>bit&1)*Opposing }
			point := game.Point(word<<6 | bit)
			a.grid.Add(point, digit(own[word], opposing[word])-digit(a.stones[0][word], a.stones[1][word]))
			p.IncludeInLine(&e.fresh, point)
		}
		a.stones[0][word], a.stones[1][word] = own[word], opposing[word]
	}
	for word := range e.fresh {
		e.fresh[word] &^= own[word] | opposing[word]
	}
	e.kernels.refresh(a, &e.network.Rows, &e.fresh, &e.covered)
	a.inputs.facts().Read(p)
	a.head = &e.network.Heads[SituationOf(p).HeadIndex()]
	e.kernels.dense(&a.first, a.inputs[:], a.head.FirstWeights[:], &a.head.FirstBiases, 0)
	a.hash = p.Hash()
	return a
}
