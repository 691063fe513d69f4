package search

import (
	"math"
	"math/bits"

	"xobot/game"
	"xobot/game/engine/internal/position"
)

const noMove game.Point = game.Points

// rankedMove is a point in the low byte and its policy score above, so that the greater is the likelier best.
type rankedMove int32

func (m rankedMove) point() game.Point { return game.Point(m) }

func (m rankedMove) policy() int { return int(m >> 8) }

// history is how well each side's moves have done in this search, in policy units shifted up by historyShift.
type history [2][256]int16

const (
	historyShift = 4
	maxHistory   = 1 << 11
)

// update moves an entry towards its limit, by less the nearer it is.
func (h *history) update(side position.Side, point game.Point, bonus int) {
	entry := &h[side&1][point]
	*entry += int16(bonus - int(*entry)*max(bonus, -bonus)/maxHistory)
}

// picker hands out a node's moves, the likeliest first. It ranks them only once the hash move has
// failed, and sorts only as far as it is asked, since most nodes end after a move or two.
type picker struct {
	hashMove, killer game.Point
	threatened       bool
	begun, ranked    bool
	// maxPolicyGap divides the likely moves from the rest, which are seldom needed and come in any order.
	maxPolicyGap int
	// top is the policy score of the likeliest move.
	top int
	// moves has the likely ones at its front and the rest at its back.
	moves        [256]rankedMove
	likely, rest int
	// tried are the first few moves that were searched.
	tried [8]game.Point
}

func (k *picker) reset(hashMove game.Point, threatened bool, maxPolicyGap int) {
	k.hashMove, k.threatened, k.maxPolicyGap, k.begun, k.ranked = hashMove, threatened, maxPolicyGap, false, false
}

// next gives a move, and how much less promising it is than the likeliest.
func (k *picker) next(s *Searcher) (point game.Point, policyGap int) {
	if !k.begun {
		k.begun = true
		if empty := s.position.Empty(); empty.Has(k.hashMove) {
			return k.hashMove, 0
		}
	}
	if !k.ranked {
		k.rank(s)
	}
	var move rankedMove
	switch {
	case k.likely > 0:
		// With its index in place of its point, a move can be found by max, which needs no branch.
		best := rankedMove(math.MinInt32)
		for i, move := range k.moves[:k.likely] {
			best = max(best, move&^255|rankedMove(i))
		}
		k.likely--
		move, k.moves[best.point()] = k.moves[best.point()], k.moves[uint8(k.likely)]
	case k.rest < len(k.moves)-1:
		k.rest++
		move = k.moves[k.rest]
	default:
		return noMove, 0
	}
	return move.point(), k.top - move.policy()
}

func (k *picker) rank(s *Searcher) {
	p, policy := s.position, &s.policy
	points, past := p.Choices(k.threatened), &s.history[p.Side()&1]
	s.scorePolicy(points, k.threatened)
	policy[k.killer] += int16(s.model.KillerBonus)
	all := &s.ranking
	count, top := 0, rankedMove(math.MinInt32)
	for i, word := range points {
		for ; word != 0; word &= word - 1 {
			point := uint8(i<<6 | bits.TrailingZeros64(word))
			move := rankedMove(policy[point]+past[point]>>historyShift)<<8 | rankedMove(point)
			all[uint8(count)], top = move, max(top, move)
			if game.Point(point) != k.hashMove {
				count++
			}
		}
	}
	// Each move is written at both ends and kept at one, which spares a branch that cannot be foretold.
	likely, rest, least := 0, len(k.moves)-1, rankedMove(top.policy()-k.maxPolicyGap)<<8
	for _, move := range all[:count] {
		k.moves[uint8(likely)], k.moves[uint8(rest)] = move, move
		isUnlikely := int(uint32(move-least) >> 31)
		likely, rest = likely+1-isUnlikely, rest-isUnlikely
	}
	k.ranked, k.top, k.likely, k.rest = true, top.policy(), likely, rest
}
