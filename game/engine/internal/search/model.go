package search

import (
	"xobot/game"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/position"
)

// Model is an evaluation, and the selectivity that suits it.
type Model struct {
	// Network gives the network for a win rule that the model Plays. It is nil in the linear model.
	Network func(game.Rule) *network.Network
	Selectivity
}

// Linear gives the model without a network.
func Linear() *Model { return &linear }

// Neural gives the model with the embedded networks. It beats Linear in equal time even on the portable kernels.
func Neural() *Model { return &neural }

// NeuralFor is Neural, with a win rule's network read already, so that reading it takes nothing from a search's time.
func NeuralFor(rule game.Rule) *Model {
	network.Embedded(rule)
	return Neural()
}

var (
	linear = Model{Selectivity: linearSelectivity}
	neural = Model{network.Embedded, networkSelectivity}
)

// With gives the model for a network, which plays only that network's win rule.
func With(n *network.Network) *Model {
	return &Model{func(game.Rule) *network.Network { return n }, networkSelectivity}
}

// Plays reports whether the model may search the positions of a win rule.
func (m *Model) Plays(rule game.Rule) bool { return m.Network == nil || m.Network(rule).Rule == rule }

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
	s.evaluator.Use(m.Network(s.position.Rule()))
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
