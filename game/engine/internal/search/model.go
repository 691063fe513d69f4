package search

import (
	"sync"

	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/position"
)

// Model is an evaluation, and the selectivity that suits it.
type Model struct {
	// Network corrects the position's linear value and policy, unless it is nil.
	Network *network.Network
	Selectivity
}

// Linear gives the model without a network.
func Linear() *Model { return &linear }

var linear = Model{Selectivity: linearSelectivity}

// With gives the model for a network.
func With(n *network.Network) *Model { return &Model{n, networkSelectivity} }

// Neural gives the model with the embedded network. It beats Linear in equal time even on the portable kernels.
func Neural() *Model { return neural() }

var neural = sync.OnceValue(func() *Model { return With(network.Embedded()) })

// networkHash keeps the table's entries for a network apart from those for the linear model.
const networkHash = 0xbf58476d1ce4e5b9

// use sets the model for searches of s.position.
func (s *Searcher) use(m *Model) {
	s.model, s.modelHash = *m, 0
	if m.Network == nil {
		return
	}
	if s.evaluator == nil {
		s.evaluator = network.NewEvaluator()
	}
	s.evaluator.Use(m.Network, s.position.Rule())
	s.modelHash = networkHash
}

// hash is the position's key in the table.
func (s *Searcher) hash() uint64 { return s.position.Hash() ^ s.modelHash }

func (s *Searcher) evaluate() int {
	if s.model.Network == nil {
		return s.position.Evaluate()
	}
	return s.evaluator.Evaluate(s.position)
}

// scorePolicy writes some points' scores into s.policy. threatened is as position.Position's Policy takes it.
func (s *Searcher) scorePolicy(points position.Set, threatened bool) {
	s.position.Policy(points, threatened, &s.policy)
	if s.model.Network != nil {
		s.evaluator.CorrectPolicy(s.position, points, &s.policy)
	}
}
