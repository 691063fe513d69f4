package search

import (
	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
)

// failures has the hashes of leaves without a win by fours, since each iteration meets most leaves of the one before.
type failures [1 << 14]uint64

// HasWinByFours reports whether a search would find a win by fours if it met the position as a leaf. The side to move must have
// no five to make.
func (s *Searcher) HasWinByFours(p *position.Position) bool {
	// This ends the rare position that has a great many fours and no win.
	const mostNodes = 10_000
	s.setLimits(p, Limits{Nodes: mostNodes, Fours: MaxFours}, nil)
	_, wins := s.winByFours(p.Empty(), 0, 0)
	return wins
}

// anyWinByFours is winByFours for a leaf.
func (s *Searcher) anyWinByFours(height int) (score int, wins bool) {
	p := s.position
	if !s.model.RemembersFours || p.Fours(p.Side()) == (position.Set{}) {
		return s.winByFours(p.Empty(), 0, height)
	}
	// What an earlier search found must not change the nodes that this one takes.
	key := p.Hash() + s.searches<<32
	failure := &s.failures[key%uint64(len(s.failures))]
	if *failure == key {
		return 0, false
	}
	before := s.result.Nodes
	if score, wins = s.winByFours(p.Empty(), 0, height); !wins && s.result.Nodes > before {
		*failure = key
	}
	return score, wins
}

// winByFours looks for a win in which each move of the side to move is a four (a VCF), the first of them
// within some points. That side has played some fours already, and must have no five to make.
func (s *Searcher) winByFours(within position.Set, fours, height int) (score int, wins bool) {
	p, us := s.position, s.position.Side()
	if p.Count(us.Other(), pattern.MakesFive) > 0 {
		block, ok := s.block()
		switch threat := p.Threat(us, block); {
		case !ok || threat < pattern.MakesFour:
			return 0, false
		case threat == pattern.Unstoppable:
			return winAt(height + 3), true
		default:
			return s.winByFour(block, fours, height)
		}
	}
	if p.HasUnstoppable(us) {
		return winAt(height + 3), true
	}
	// A four that builds nothing else leads nowhere, unless its block may be a foul.
	weakest := pattern.MakesRichFour
	if p.HasFouls(us.Other()) {
		weakest = pattern.MakesFour
	}
	for threat := pattern.MakesFourThree; threat >= weakest; threat-- {
		if p.Count(us, threat) == 0 {
			continue
		}
		for point := range p.Points(us, threat).And(within).All() {
			if score, wins := s.winByFour(point, fours, height); wins {
				return score, true
			}
		}
	}
	return 0, false
}

// winByFour plays a four and its block, and goes on with the fours that the new stone can be part of.
func (s *Searcher) winByFour(point game.Point, fours, height int) (score int, wins bool) {
	p := s.position
	if fours >= s.limits.Fours || p.Forbidden(p.Side(), point) || !s.visit() {
		return 0, false
	}
	p.Play(point)
	if block, ok := s.block(); !ok {
		score, wins = winAt(height+3), true
	} else if s.visit() {
		p.Play(block)
		score, wins = s.winByFours(p.InLine(point), fours+1, height+2)
		p.Undo()
	}
	p.Undo()
	return score, wins
}
