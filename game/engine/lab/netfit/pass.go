package netfit

import (
	"math"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/lab/selfplay"
)

// These turn the sums of features, and of their products, into a head's inputs, as package network's shifts do.
const (
	sumScale     = float32(network.FeatureScale) / network.ActivationScale
	productScale = sumScale * network.FeatureScale / (1 << network.ProductShift)
	pairs        = network.LineChannels / 2
)

// policyShare is how much the policy's loss counts beside the value's.
const policyShare = 0.2

// hidden is a dense layer's output, and a 1 for the next layer's biases.
type hidden [network.Width + 1]float32

func (h *hidden) outputs() *vector { return (*vector)(h[:]) }

// pass takes one sample at a time forward through the network, and back.
type pass struct {
	// points has the sample's choices first, and then the other empty points.
	points        [game.Points]point
	board, gBoard board
	logits        [game.Points]float32
	inputs        [network.Inputs + 1]float32
	first, second hidden
	// The gradients are here because they would escape to the heap from a kernel's caller.
	gInputs         [network.Inputs + 1]float32
	gFirst, gSecond hidden

	grid    network.Grid
	empty   int
	kernels *kernels
}

// forward gives the log-odds of winning, and leaves those of the sample's choices in logits.
func (p *pass) forward(w weights, s *sample) (value float32) {
	p.findPoints(s)
	b, head := &p.board, w.head(s.head)
	b.sums, b.lineSums, b.products, b.pointWeights, b.lineWeights = vector{}, lineVectors{}, vector{}, vector{}, vector{}
	p.kernels.forward(b, p.points[:p.empty], w.rows)

	for c, sum := range &b.sums {
		p.inputs[c] = sumScale * sum
	}
	for i := range 2 * pairs {
		p.inputs[network.PointChannels+i] = productScale * (b.products[2*i] + b.products[2*i+1])
	}
	for i, fact := range &s.facts {
		p.inputs[network.Inputs-network.FactCount+i] = float32(fact) / network.ActivationScale
	}
	p.inputs[network.Inputs] = 1
	p.activate(&p.first, p.inputs[:], firstLayer.in(head))
	p.activate(&p.second, p.first[:], secondLayer.in(head))

	p.kernels.dense(&b.pointWeights, p.first[:], pointPolicyLayer.in(head))
	p.kernels.dense(&b.lineWeights, p.first[:], linePolicyLayer.in(head))
	shrinkMultiples(&b.lineWeights)
	for i, c := range s.choices {
		p.logits[i] = float32(c.score) / eval.PolicyScale
	}
	p.kernels.score(b, p.points[:len(s.choices)], p.logits[:])

	valueWeights := valueLayer.in(head)
	value = float32(s.facts.Score())/eval.ScoreScale + valueWeights[1][0]
	for c, weight := range &valueWeights[0] {
		value += weight * p.second[c]
	}
	return value
}

func shrinkMultiples(lineWeights *vector) {
	for c := range network.LineChannels {
		lineWeights[c] *= multipleScale
	}
}

func (p *pass) activate(out *hidden, in []float32, layer []vector) {
	*out = hidden{network.Width: 1}
	p.kernels.dense(out.outputs(), in, layer)
	for c, sum := range out {
		out[c] = max(sum, 0)
	}
}

// linesOf has network.LineOf for each point.
var linesOf = func() (lines [game.Points][pattern.Directions]uint32) {
	for point := range game.Point(game.Points) {
		for direction := range pattern.Directions {
			lines[point][direction] = uint32(network.LineOf(point, direction))
		}
	}
	return lines
}()

func (p *pass) findPoints(s *sample) {
	p.grid.Clear()
	for i, stones := range s.stones {
		for stone := range stones.All() {
			p.grid.Add(stone, network.Own+network.Digit(i))
		}
	}
	p.empty = 0
	taken := s.stones[0].Or(s.stones[1])
	for _, c := range s.choices {
		p.appendPoint(c.point)
		taken.Add(c.point)
	}
	for at := range game.Point(game.Points) {
		if !taken.Has(at) {
			p.appendPoint(at)
		}
	}
}

func (p *pass) appendPoint(at game.Point) {
	next, g := &p.points[p.empty], &p.grid
	next.lines = linesOf[at]
	next.rows[0], next.rows[1] = rowOf[g.Window(at, 0)], rowOf[g.Window(at, 1)]
	next.rows[2], next.rows[3] = rowOf[g.Window(at, 2)], rowOf[g.Window(at, 3)]
	p.empty++
}

// softmax turns log-odds into chances.
func softmax(logits []float32) {
	most, total := slices.Max(logits), float32(0)
	for i, logit := range logits {
		// The floor keeps out subnormal numbers, which are slow.
		logits[i] = float32(math.Exp(float64(max(logit-most, -20))))
		total += logits[i]
	}
	for i := range logits {
		logits[i] /= total
	}
}

// The value's loss is a blend of cross-entropy and squared error. The latter spends the network on the undecided positions,
// and not on how surely a decided one is won.
const crossEntropyShare, squaredErrorShare = 0.15, 2.5

// valueGradient is the derivative of the value's loss by its log-odds.
func valueGradient(logOdds float32, s *sample) float32 {
	if !s.needsValue {
		return 0
	}
	guess := selfplay.Sigmoid(logOdds)
	return (guess - s.chance) * (crossEntropyShare + 2*squaredErrorShare*guess*(1-guess))
}

// learn adds the gradient of a sample's loss: the value's, and policyShare of the policy's cross-entropy.
func (p *pass) learn(w, gradient weights, s *sample, withRows bool) {
	gValue := valueGradient(p.forward(w, s), s)
	b, g, head, gHead := &p.board, &p.gBoard, w.head(s.head), gradient.head(s.head)
	choices, gLogits := p.points[:len(s.choices)], p.logits[:len(s.choices)]
	clear(p.logits[len(choices):])
	if len(choices) > 0 {
		softmax(gLogits)
		gLogits[0]--
		for i := range gLogits {
			gLogits[i] *= policyShare
		}
	}
	// The policy's weights come from the first layer, which reads the products, so the two are unwound in turn.
	g.pointWeights, g.lineWeights, g.byLine, g.products = vector{}, vector{}, lineVectors{}, vector{}
	p.kernels.unscore(b, g, choices, gLogits)
	shrinkMultiples(&g.lineWeights)
	p.gInputs, p.gFirst = [len(p.gInputs)]float32{}, hidden{}
	p.kernels.undense(&g.pointWeights, p.first[:], p.gFirst[:], pointPolicyLayer.in(head), pointPolicyLayer.in(gHead))
	p.kernels.undense(&g.lineWeights, p.first[:], p.gFirst[:], linePolicyLayer.in(head), linePolicyLayer.in(gHead))

	valueWeights, gValueWeights := valueLayer.in(head), valueLayer.in(gHead)
	gValueWeights[1][0] += gValue
	for c, weight := range &valueWeights[0] {
		gValueWeights[0][c] += gValue * p.second[c]
		p.gSecond[c] = gValue * weight
	}
	p.kernels.undense(whereActive(&p.gSecond, &p.second), p.first[:], p.gFirst[:], secondLayer.in(head), secondLayer.in(gHead))
	p.kernels.undense(whereActive(&p.gFirst, &p.first), p.inputs[:], p.gInputs[:], firstLayer.in(head), firstLayer.in(gHead))
	if !withRows {
		return
	}

	for c := range g.sums {
		g.sums[c] = sumScale * p.gInputs[c]
		g.products[c] = productScale * p.gInputs[network.PointChannels+c/2]
	}
	p.kernels.unscore(b, g, nil, nil)
	p.kernels.backward(b, g, p.points[:p.empty], p.logits[:], gradient.rows)
}

// whereActive clears the gradient of the outputs that were raised to 0.
func whereActive(gradient, outputs *hidden) *vector {
	for c, output := range outputs {
		if output == 0 {
			gradient[c] = 0
		}
	}
	return gradient.outputs()
}
