package solver

import (
	"math"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/proof"
)

// proofNumbers estimate how much work it would take to prove a position a win, and to disprove it.
type proofNumbers struct{ proof, disproof uint32 }

const infinite = 1 << 30

// proofState is where the search of a position stands.
type proofState struct {
	proofNumbers
	// tree is set once the win is proved. If the defender is to move it lacks a Move, and its Length
	// counts only what follows.
	tree *proof.Attack
}

var (
	open      = proofState{proofNumbers: proofNumbers{1, 1}}
	disproved = proofState{proofNumbers: proofNumbers{proof: infinite}}
)

func proved(tree *proof.Attack) proofState { return proofState{proofNumbers{disproof: infinite}, tree} }

func (n proofNumbers) settled() bool { return n.proof == 0 || n.disproof == 0 }

// forMover gives the number that the side to move wants to bring to 0, and the other one.
func (n proofNumbers) forMover(attacking bool) (own, other uint32) {
	if attacking {
		return n.proof, n.disproof
	}
	return n.disproof, n.proof
}

func ofMover(own, other uint32, attacking bool) proofNumbers {
	if attacking {
		return proofNumbers{own, other}
	}
	return proofNumbers{other, own}
}

// branch is a move of a position that is being searched.
type branch struct {
	proofState
	point game.Point
	// cost is what the move adds to a win's length.
	cost uint8
}

// Work other than trying a stone is counted in nodes too, so that they keep pace with time.
const (
	nodesPerListing = 4
	lookUpsPerNode  = 4
)

var unbounded = proofNumbers{infinite, infinite}

func (s *Searcher) solveByThreats(limit int) Result {
	result := s.explore(limit, unbounded)
	return Result{Proof: result.tree, Exhausted: result.disproof == 0}
}

// explore is a depth-first proof-number search for a win within a length. It works on a position until
// that is settled or one of its numbers reaches its bound.
func (s *Searcher) explore(limit int, bound proofNumbers) proofState {
	n, began := node{}, s.nodes
	kept := s.table.find(s.position.Hash())
	result, known := s.table.stateOf(kept, limit)
	if known && result.settled() {
		return result
	}
	if kept != nil {
		n = *kept
	}
	if !known {
		result = s.expand(&n, limit)
		if result.tree == nil && s.stopped() {
			return open
		}
	}
	if !result.settled() {
		base := len(s.branches)
		branches := s.pushBranches(n.moves, limit)
		result = s.deepen(branches, limit, bound)
		result.tree = s.conclude(&n, branches, result.proofNumbers)
		s.branches = s.branches[:base]
	}
	s.record(&n, limit, result, s.nodes-began)
	return result
}

// expand finds a position's moves, unless a win by fours settles it.
func (s *Searcher) expand(n *node, limit int) proofState {
	n.moves, n.threatFours = position.Set{}, 0
	if s.position.Side() == s.attacker {
		return s.expandAttack(n, limit)
	}
	return s.expandDefence(n, limit)
}

func (s *Searcher) expandAttack(n *node, limit int) proofState {
	block, forced, holds := s.block()
	switch {
	case limit < 2 || forced && !holds:
		return disproved
	case s.chain(limit):
		return proved(s.proofOf(s.line))
	case forced:
		n.moves.Add(block)
		return open
	case limit == 2:
		return disproved
	}
	n.moves = s.attacks()
	s.position.Pass()
	threatened := s.chain(longestChain)
	s.position.UndoPass()
	if threatened {
		n.moves = n.moves.And(s.defencesTo(s.line))
	}
	n.moves = s.legal(n.moves)
	s.spend(nodesPerListing)
	return open
}

func (s *Searcher) expandDefence(n *node, limit int) proofState {
	if block, forced, holds := s.block(); holds {
		n.moves.Add(block)
		return open
	} else if forced {
		return proved(s.lastFour())
	}
	s.position.Pass()
	threatens := s.chain(limit)
	s.position.UndoPass()
	if !threatens {
		return disproved
	}
	n.threatFours = uint8(copy(n.threat[:], s.line))
	if s.hasChain() {
		return disproved
	}
	n.moves = s.legal(s.defencesTo(n.threat[:n.threatFours]))
	return open
}

// pushBranches puts a position's moves on the stack, each with what the table knows of it or else its initialNumbers.
func (s *Searcher) pushBranches(moves position.Set, limit int) []branch {
	p, base := &s.position, len(s.branches)
	s.scoreMoves(moves)
	top := math.MinInt
	for point := range moves.All() {
		top = max(top, int(s.policy[point]))
	}
	for point := range moves.All() {
		b := branch{point: point, cost: s.cost(point)}
		var known bool
		b.proofState, known = s.table.stateOf(s.table.find(p.HashAfter(point)), within(limit, b.cost))
		if !known {
			b.proofNumbers = s.initialNumbers(point, top-int(s.policy[point]))
		}
		s.branches = append(s.branches, b)
	}
	s.spend((len(s.branches) - base) / lookUpsPerNode)
	return s.branches[base:]
}

func (s *Searcher) cost(point game.Point) uint8 {
	p := &s.position
	if p.Side() != s.attacker || p.Count(s.attacker.Other(), pattern.MakesFive) > 0 && !s.makesFour(s.attacker, point) {
		return 0
	}
	return 1
}

func within(limit int, cost uint8) int {
	if limit == unlimited {
		return limit
	}
	return limit - int(cost)
}

// deepen keeps searching the most promising branch until the position is settled or reaches a bound.
func (s *Searcher) deepen(branches []branch, limit int, bound proofNumbers) proofState {
	attacking := s.position.Side() == s.attacker
	ownBound, otherBound := bound.forMover(attacking)
	for {
		var best *branch
		own, second, other := uint32(infinite), uint32(infinite), uint32(0)
		for i := range branches {
			b := &branches[i]
			bOwn, bOther := b.forMover(attacking)
			other = min(other+bOther, infinite-1)
			if bOwn < own {
				best, own, second = b, bOwn, own
			} else {
				second = min(second, bOwn)
			}
		}
		if own == 0 {
			other = infinite
		}
		if own >= ownBound || other >= otherBound || s.stopped() {
			return proofState{proofNumbers: ofMover(own, other, attacking)}
		}
		// Going a little past the runner-up spares many a switch between the two.
		_, bestOther := best.forMover(attacking)
		next := ofMover(min(ownBound, second+second/8+1), otherBound-other+bestOther, attacking)
		s.play(best.point)
		best.proofState = s.explore(within(limit, best.cost), next)
		s.position.Undo()
	}
}

// conclude gives the tree of a position that is proved, and otherwise drops the attacks that have failed.
func (s *Searcher) conclude(n *node, branches []branch, result proofNumbers) *proof.Attack {
	switch {
	case s.position.Side() != s.attacker && result.proof == 0:
		replies := make([]proof.Reply, len(branches))
		for i, b := range branches {
			replies[i] = proof.Reply{Defence: b.point, Then: b.tree}
		}
		return s.defended(replies, s.threatOf(n))
	case s.position.Side() != s.attacker:
		return nil
	}
	var shortest *proof.Attack
	for _, b := range branches {
		if b.disproof == 0 {
			n.moves.Remove(b.point)
		} else if b.tree != nil && (shortest == nil || b.tree.Length+b.cost < shortest.Length) {
			shortest = attackOf(b.point, b.cost, b.tree)
		}
	}
	return shortest
}

func (s *Searcher) threatOf(n *node) *proof.Attack {
	if block, forced, _ := s.block(); forced {
		return five(block)
	}
	s.position.Pass()
	defer s.position.UndoPass()
	return s.proofOf(n.threat[:n.threatFours])
}

// minWorkKept is the nodes below which a move that threatens nothing is judged again rather than kept.
const minWorkKept = 32

func (s *Searcher) record(n *node, limit int, result proofState, work int) {
	n.work = uint32(min(int(n.work)+work, math.MaxInt32))
	n.limit, n.numbers = uint8(limit), result.proofNumbers
	switch {
	case result.tree != nil:
		s.table.proofs = append(s.table.proofs, result.tree)
		n.limit, n.won = 0, uint32(len(s.table.proofs))
		s.abandoned = s.abandoned || len(s.table.proofs) >= maxProofs
	case result.disproof == 0:
		n.limit, n.failed = 0, uint8(limit)
		if s.position.Side() != s.attacker && n.threatFours == 0 && work < minWorkKept {
			return
		}
	}
	s.table.keep(s.position.Hash(), n)
}
