package solver

import (
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/proof"
)

// longestChain is the greatest length that chain looks for.
const longestChain = 9

// chain looks for the shortest win by fours in which each four is in line with the one before. Most wins
// by fours are such chains, and there are few of them to try. The side to move, which may be either,
// must have no five to make. The win is left in s.line.
func (s *Searcher) chain(limit int) bool {
	found, anywhere := false, s.position.Empty()
	for limit = min(limit, longestChain); limit >= 2 && s.extendChain(anywhere, limit, 0); limit = len(s.line) {
		found = true
	}
	return found
}

// hasChain is chain for when any win will do.
func (s *Searcher) hasChain() bool { return s.extendChain(s.position.Empty(), longestChain, 0) }

// extendChain goes on with a chain that has some fours already.
func (s *Searcher) extendChain(within position.Set, limit, played int) bool {
	p, us := &s.position, s.position.Side()
	if block, forced, holds := s.block(); forced {
		return holds && s.makesFour(us, block) && s.four(block, limit, played, false)
	}
	if s.unstoppable(played) {
		return true
	}
	// A four that builds nothing else leads nowhere, unless its block may be a foul.
	weakest := pattern.MakesRichFour
	if p.HasFouls(us.Other()) {
		weakest = pattern.MakesFour
	} else if limit == 2 {
		return false
	}
	return s.anyFour(within, weakest, limit, played, false)
}

// fours looks for any win by fours within a length, and leaves it in s.line. It tries first those in
// line with the last one.
func (s *Searcher) fours(first position.Set, limit, played int) bool {
	p, us := &s.position, s.position.Side()
	if block, forced, holds := s.block(); forced {
		return holds && s.makesFour(us, block) && s.four(block, limit, played, true)
	}
	if s.unstoppable(played) {
		return true
	}
	if limit == 2 && !p.HasFouls(us.Other()) {
		s.cutShort = true
		return false
	}
	if tried := s.noVCF.limit(p.Hash()); tried >= limit {
		s.cutShort = s.cutShort || tried != unlimited
		return false
	}
	cutBefore := s.cutShort
	s.cutShort = false
	rest := position.Set{^first[0], ^first[1], ^first[2], ^first[3]}
	if s.anyFour(first, pattern.MakesFour, limit, played, true) || s.anyFour(rest, pattern.MakesFour, limit, played, true) {
		return true
	}
	if !s.cutShort {
		limit = unlimited
	}
	if !s.stopped() {
		s.noVCF.note(p.Hash(), limit)
	}
	s.cutShort = s.cutShort || cutBefore
	return false
}

func (s *Searcher) unstoppable(played int) bool {
	p, us := &s.position, s.position.Side()
	if p.Count(us, pattern.Unstoppable) == 0 {
		return false
	}
	for point := range p.Points(us, pattern.Unstoppable).All() {
		if !p.Forbidden(us, point) {
			s.endLine(point, played)
			return true
		}
	}
	return false
}

func (s *Searcher) anyFour(within position.Set, weakest pattern.Threat, limit, played int, thorough bool) bool {
	p, us := &s.position, s.position.Side()
	for threat := pattern.MakesFourThree; threat >= weakest; threat-- {
		if p.Count(us, threat) == 0 {
			continue
		}
		for point := range p.Points(us, threat).And(within).All() {
			if !p.Forbidden(us, point) && s.four(point, limit, played, thorough) {
				return true
			}
		}
	}
	return false
}

// four plays a legal four and its block, and goes on with fours if thorough, else with link.
func (s *Searcher) four(point game.Point, limit, played int, thorough bool) (wins bool) {
	if s.stopped() {
		return false
	}
	p := &s.position
	s.play(point)
	switch block, _, holds := s.block(); {
	case !holds:
		wins = true
		s.endLine(point, played)
	case limit == 2:
		s.cutShort = true
	default:
		s.play(block)
		if thorough {
			wins = s.fours(p.InLine(point), limit-1, played+1)
		} else {
			wins = s.extendChain(p.InLine(point), limit-1, played+1)
		}
		p.Undo()
	}
	p.Undo()
	if wins {
		s.line[played] = point
	}
	return wins
}

// endLine makes room for a line that ends on a point. The fours before it are filled in on the way back.
func (s *Searcher) endLine(point game.Point, played int) {
	s.line = slices.Grow(s.line[:0], played+1)[:played+1]
	s.line[played] = point
}

func (s *Searcher) solveByFours() Result {
	if s.chain(unlimited) || s.fours(s.position.Empty(), unlimited, 0) {
		return Result{Proof: s.proofOf(s.trimmed(slices.Clone(s.line)))}
	}
	return Result{Exhausted: !s.stopped()}
}

// trimmed drops each four that a winning line can do without.
func (s *Searcher) trimmed(line []game.Point) []game.Point {
	for i := len(line) - 2; i >= 0; i-- {
		if without := slices.Delete(slices.Clone(line), i, i+1); s.winsBy(without) {
			line = without
		}
	}
	return line
}

// winsBy reports whether a line is all legal fours, of which the last and no other cannot be blocked.
func (s *Searcher) winsBy(line []game.Point) bool {
	p, us, point := &s.position, s.position.Side(), line[0]
	block, forced, holds := s.block()
	empty := p.Empty()
	if !empty.Has(point) || !s.makesFour(us, point) || p.Forbidden(us, point) || forced && (!holds || block != point) {
		return false
	}
	s.play(point)
	defer p.Undo()
	block, _, holds = s.block()
	if !holds || len(line) == 1 {
		return !holds && len(line) == 1
	}
	s.play(block)
	defer p.Undo()
	return s.winsBy(line[1:])
}

// proofOf makes the tree for a winning line of fours.
func (s *Searcher) proofOf(line []game.Point) *proof.Attack {
	p := &s.position
	s.play(line[0])
	defer p.Undo()
	attack := s.lastFour()
	if len(line) > 1 {
		block := attack.Otherwise.Move
		s.play(block)
		attack.Replies = []proof.Reply{{Defence: block, Then: s.proofOf(line[1:])}}
		p.Undo()
	}
	attack.Move, attack.Length = line[0], uint8(len(line)+1)
	return attack
}

// lastFour makes the tree, all but its move, for a four that is on the board and cannot be blocked. Of
// two fives it lets the defender block one that is no foul.
func (s *Searcher) lastFour() *proof.Attack {
	fives := s.position.Points(s.attacker, pattern.MakesFive)
	block := fives.First()
	fives.Remove(block)
	if fives == (position.Set{}) {
		return &proof.Attack{Length: 1, Otherwise: five(block)}
	}
	other := fives.First()
	if s.position.Forbidden(s.attacker.Other(), block) {
		block, other = other, block
	}
	return &proof.Attack{Length: 1, Otherwise: five(block), Replies: []proof.Reply{{Defence: block, Then: five(other)}}}
}
