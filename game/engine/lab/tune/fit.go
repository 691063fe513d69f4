package tune

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/lab/selfplay"
)

// fitReport is how well the weights predict positions that they were not fitted to.
type fitReport struct{ valueLoss, policyLoss float64 }

func (r fitReport) String() string {
	return fmt.Sprintf("the value's excess loss is %.4f and the policy's loss %.3f", r.valueLoss, r.policyLoss)
}

const (
	heldOutPart = 25
	batchSize   = 512
	// A fit takes about this many steps however much data there is, but goes through all of it twice.
	valueSteps, policySteps = 4000, 1500
)

// fit finds both models' weights, by logistic and by softmax regression.
func fit(samples []sample, seed uint64) (*eval.Weights, fitReport) {
	// The samples are in the order of their games, so a game is not split between the two parts.
	cut := len(samples) - len(samples)/heldOutPart
	training, heldOut := samples[:cut], samples[cut:]
	value, policy := newModel(eval.ValueOf, valueLoss), newModel(eval.PolicyOf, policyLoss)
	value.dampCommonFeatures(training)
	var both sync.WaitGroup
	both.Go(func() { value.train(training, valueSteps, 0.004, seed) })
	both.Go(func() { policy.train(training, policySteps, 0.02, seed) })
	both.Wait()

	weights := new(eval.Weights)
	for i := range indices {
		// No feature is in both models.
		scaled := float64(value.weights[i])*eval.ValueScale + float64(policy.weights[i])*eval.PolicyScale
		weights[i/int(eval.Features)][i%int(eval.Features)] = int16(min(max(math.Round(scaled), -math.MaxInt16), math.MaxInt16))
	}
	return weights, fitReport{value.meanLoss(heldOut), policy.meanLoss(heldOut)}
}

// loss gives a sample's loss, and adds its gradient.
type loss func(s *sample, weights, gradient []float32) float64

func valueLoss(s *sample, weights, gradient []float32) float64 {
	var sum float32
	for _, t := range s.terms {
		sum += weights[t.index] * float32(t.count)
	}
	guess := selfplay.Sigmoid(sum)
	for _, t := range s.terms {
		gradient[t.index] += (guess - s.chance) * float32(t.count)
	}
	return selfplay.ValueLoss(guess, s.chance)
}

func policyLoss(s *sample, weights, gradient []float32) float64 {
	if len(s.choices) < 2 {
		return 0
	}
	var odds [256]float32
	var total float32
	for i, c := range s.choices {
		odds[i] = float32(math.Exp(float64(weights[c[0]] + weights[c[1]] + weights[c[2]] + weights[c[3]] + weights[c[4]])))
		total += odds[i]
	}
	for i, c := range s.choices {
		miss := odds[i] / total
		if i == 0 {
			miss--
		}
		for _, index := range c {
			gradient[index] += miss
		}
	}
	return -math.Log(float64(odds[0] / total))
}

// model is a linear model in which a kind's weight is a sum of parameters: one of its own, which is
// pulled towards 0, and one for each of its shapes and pairs of shapes, which it shares with other kinds.
// So a kind that is seldom seen gets the weight that its parts suggest.
type model struct {
	loss    loss
	weights []float32
	// shared lists, for each weight, its parameters other than its own, which has the weight's index.
	shared     [][]int32
	parameters []parameter
}

// parameter holds the state of the Adam optimiser.
type parameter struct{ value, gradient, mean, square, rateFactor, decay float32 }

const ownDecay, sharedDecay = 2e-4, 1e-6

func newModel(featureOf func(pattern.Kind, eval.Role) eval.Feature, loss loss) *model {
	m := &model{loss: loss, weights: make([]float32, indices), shared: make([][]int32, indices)}
	m.parameters = slices.Repeat([]parameter{{rateFactor: 1, decay: sharedDecay}}, indices)
	const shapes = int32(pattern.Shapes)
	for side := range eval.Feature(2) {
		for _, role := range []eval.Role{eval.Moving, eval.Waiting} {
			first := int32(len(m.parameters))
			m.parameters = append(m.parameters,
				slices.Repeat([]parameter{{rateFactor: 1, decay: sharedDecay}}, int(shapes+shapes*shapes))...)
			forEachKind(func(kind pattern.Kind, lines [pattern.Directions]pattern.Shape) {
				i := side*eval.Features + featureOf(kind, role)
				m.parameters[i].decay = ownDecay
				for n, a := range lines {
					m.shared[i] = append(m.shared[i], first+int32(a))
					for _, b := range lines[:n] {
						m.shared[i] = append(m.shared[i], first+shapes+shapes*int32(a)+int32(b))
					}
				}
			})
		}
	}
	return m
}

// dampCommonFeatures slows a parameter by how many times a position has it, or a small step in it
// would swing every evaluation.
func (m *model) dampCommonFeatures(samples []sample) {
	uses := make([]float32, len(m.parameters))
	samples = samples[:min(len(samples), 5000)]
	for _, s := range samples {
		for _, t := range s.terms {
			share := float32(max(t.count, -t.count)) / float32(len(samples))
			uses[t.index] += share
			for _, p := range m.shared[t.index] {
				uses[p] += share
			}
		}
	}
	for i := range m.parameters {
		m.parameters[i].rateFactor = float32(1 / math.Sqrt(float64(max(1, 4*uses[i]))))
	}
}

func (m *model) train(samples []sample, steps int, rate float64, seed uint64) {
	random, gradient := rand.New(rand.NewPCG(seed, 0)), make([]float32, indices)
	steps = max(min(steps, len(samples)/10), 2*len(samples)/batchSize)
	for step := range steps {
		clear(gradient)
		for range batchSize {
			m.loss(&samples[random.IntN(len(samples))], m.weights, gradient)
		}
		warmth, left := min(1, float64(step+1)/50), 1-float64(step)/float64(steps)
		m.descend(gradient, float32(rate*warmth*left*left))
	}
}

func (m *model) descend(gradient []float32, rate float32) {
	for i, g := range gradient {
		if g != 0 {
			m.parameters[i].gradient += g
			for _, p := range m.shared[i] {
				m.parameters[p].gradient += g
			}
		}
	}
	for i := range m.parameters {
		p := &m.parameters[i]
		if p.gradient == 0 && p.square == 0 {
			continue
		}
		g := p.gradient/batchSize + p.decay*p.value
		p.gradient, p.mean, p.square = 0, 0.9*p.mean+0.1*g, 0.99*p.square+0.01*g*g+1e-14
		p.value -= rate * p.rateFactor * p.mean / (float32(math.Sqrt(float64(p.square))) + 1e-5)
	}
	for i := range m.weights {
		sum := m.parameters[i].value
		for _, p := range m.shared[i] {
			sum += m.parameters[p].value
		}
		m.weights[i] = sum
	}
}

func (m *model) meanLoss(samples []sample) float64 {
	total, unused := 0.0, make([]float32, indices)
	for i := range samples {
		total += m.loss(&samples[i], m.weights, unused)
	}
	return total / float64(max(1, len(samples)))
}
