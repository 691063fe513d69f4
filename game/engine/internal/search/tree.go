package search

import (
	"math"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/pattern"
)

// logarithms has 16 times the natural logarithm of each index.
var logarithms = func() (logs [256]int) {
	for i := 1; i < len(logs); i++ {
		logs[i] = int(16*math.Log(float64(i)) + 0.5)
	}
	return logs
}()

// reduction is the depth that a move loses for coming late in the order, and for its policy gap.
func (s *Searcher) reduction(depth, tried, policyGap int) int {
	deep := logarithms[uint8(depth/ply+1)]
	return deep * (logarithms[uint8(tried+1)]*s.model.LateShare/16 + policyGap*s.model.PolicyGapShare/eval.PolicyScale) / 16
}

// try plays a move and scores it. Any but the first has to beat alpha in a null window, at first with its
// depth cut, before it gets a full search.
func (s *Searcher) try(point game.Point, alpha, beta, depth, cut, height int, first bool) int {
	if depth > 0 {
		s.table.expect(s.position.HashAfter(point) ^ s.modelHash)
	}
	s.position.Play(point)
	score := alpha + 1
	if !first && cut > 0 && depth > 0 {
		score = -s.node(-alpha-1, -alpha, depth-cut, height+1)
	}
	if !first && score > alpha {
		score = -s.node(-alpha-1, -alpha, depth, height+1)
	}
	if first || score > alpha && score < beta {
		score = -s.node(-beta, -alpha, depth, height+1)
	}
	s.position.Undo()
	return score
}

// node is a fail-soft alpha-beta search. Its score means nothing once the search has stopped.
func (s *Searcher) node(alpha, beta, depth, height int) int {
	if !s.visit() {
		return 0
	}
	p, us := s.position, s.position.Side()
	switch {
	case p.Count(us, pattern.MakesFive) > 0:
		return winAt(height + 1)
	case height >= maxHeight:
		return s.evaluate()
	case p.Count(us.Other(), pattern.MakesFive) > 0:
		block, ok := s.block()
		if !ok {
			return lossAt(height + 2)
		}
		return s.try(block, alpha, beta, depth, 0, height, true)
	case p.HasUnstoppable(us):
		return winAt(height + 3)
	case alpha >= winAt(height+5):
		return alpha
	case depth <= 0:
		return s.leaf(s.evaluate(), beta, height)
	default:
		return s.branch(alpha, beta, depth, height)
	}
}

// block gives the point that stops the opponent's five, unless there are two such or it is a foul.
func (s *Searcher) block() (game.Point, bool) {
	p, us := s.position, s.position.Side()
	point := p.Points(us.Other(), pattern.MakesFive).First()
	return point, p.Count(us.Other(), pattern.MakesFive) == 1 && !p.Forbidden(us, point)
}

func (s *Searcher) leaf(estimate, beta, height int) int {
	if estimate < beta {
		if score, wins := s.anyWinByFours(height); wins {
			return score
		}
	}
	return estimate
}

// branch searches a position in which the side to move has a choice.
func (s *Searcher) branch(alpha, beta, depth, height int) int {
	p, us := s.position, s.position.Side()
	// atLeast and atMost are what the table says of the score.
	nullWindow, hashMove, atLeast, atMost := beta-alpha == 1, noMove, -infinity, infinity
	if e, ok := s.table.find(s.hash()); ok {
		hashMove = e.move
		score := shifted(int(e.score), height)
		settles := e.bound&lower != 0 && score >= beta || e.bound&upper != 0 && score <= alpha
		if settles && (nullWindow && int(e.depth) >= depth || Decided(score) && !Decided(alpha) && !Decided(beta)) {
			return score
		}
		if !Decided(score) && e.bound&lower != 0 {
			atLeast = score
		}
		if !Decided(score) && e.bound&upper != 0 {
			atMost = score
		}
	}

	estimate, threatened := min(max(s.evaluate(), atLeast), atMost), p.HasUnstoppable(us.Other())
	if nullWindow && !Decided(beta) {
		if score, ok := s.prune(estimate, beta, depth, height, threatened); ok {
			return score
		}
	}
	if hashMove == noMove && depth >= 4*ply {
		depth -= s.model.NoHashMoveCost
	}

	s.pickers[height].reset(hashMove, threatened, s.model.MinPolicyGap+s.model.PolicyGapPerPly*depth/ply)
	best, move := s.bestMove(alpha, beta, depth, height, threatened)
	if s.stopped {
		return 0
	}

	e := entry{score: int16(shifted(best, -height)), depth: int16(depth), move: move, bound: exact}
	if best >= beta {
		e.bound = lower
	} else if best <= alpha {
		e.bound, e.move = upper, hashMove
	}
	s.table.store(s.hash(), e)
	return best
}

// prune settles a null-window node whose evaluation is far from the window, or so good that it holds
// even if the opponent moves twice.
func (s *Searcher) prune(estimate, beta, depth, height int, threatened bool) (int, bool) {
	p := s.position
	margin := s.model.FutilityMargin * depth / ply
	if threatened || p.Count(p.Side().Other(), pattern.MakesFourThree) > 0 {
		margin += s.model.ThreatMargin
	}
	switch {
	case depth <= s.model.FutilePlies*ply && estimate-margin >= beta:
		return estimate - margin, true
	case depth <= s.model.RazorPlies*ply && estimate+s.model.RazorMargin*(depth+ply)/ply < beta:
		return s.leaf(estimate, beta, height), true
	case !threatened && depth >= s.model.NullMovePlies*ply && estimate >= beta && p.Recent(0) < noMove:
		p.Pass()
		score := -s.node(-beta, 1-beta, depth-s.model.NullMoveCost-depth/4, height+1)
		p.UndoPass()
		return min(score, estimate), score >= beta
	}
	return 0, false
}

// bestMove goes through the height's picker. While all the moves tried lose, it drops only late ones
// that touch no three, so a forced result is very likely but not proved.
func (s *Searcher) bestMove(alpha, beta, depth, height int, threatened bool) (best int, move game.Point) {
	p, us, picker := s.position, s.position.Side(), &s.pickers[height]
	best, move = -infinity, noMove
	if threatened {
		best = lossAt(height + 4)
	}
	tried, maxMoves := 0, s.model.MinMoves+s.model.MoreMovesShare*depth/ply/16
	for point, policyGap := picker.next(s); point != noMove && !s.stopped; point, policyGap = picker.next(s) {
		isFour := p.Threat(us, point) >= pattern.MakesFour
		if late := tried >= maxMoves || policyGap > picker.maxPolicyGap; late && (!threatened || isFour) && best > -decisive {
			if threatened {
				continue
			}
			break
		} else if late && !threatened && tried >= s.model.MovesBeforeGivingUp && !s.touchesThree(point) {
			continue
		}
		if p.Forbidden(us, point) {
			continue
		}
		cost, cut := ply, s.reduction(depth, tried, policyGap)
		if threatened && !isFour {
			cost, cut = s.model.DefenceCost, cut*s.model.DefenceShare/16
		} else if isFour {
			cost = s.model.FourCost
		}
		if beta-alpha > 1 {
			cut = cut * s.model.PrincipalShare / 16
		}
		score := s.try(point, max(alpha, best), beta, depth-cost, cut, height, tried == 0)
		if score > best {
			best, move = score, point
		}
		if best >= beta {
			s.recordCutoff(picker, move, tried, depth)
			break
		}
		picker.tried[min(tried, len(picker.tried)-1)] = point
		tried++
	}
	if best == -infinity {
		return 0, noMove
	}
	return best, move
}

// touchesThree reports whether a stone of either side would make a three or better on a point.
func (s *Searcher) touchesThree(point game.Point) bool {
	us := s.position.Side()
	for direction := range pattern.Directions {
		if max(s.position.Shape(us, point, direction), s.position.Shape(us.Other(), point, direction)) >= pattern.Three {
			return true
		}
	}
	return false
}

// recordCutoff favours a move that refuted a line, over those that were tried before it.
func (s *Searcher) recordCutoff(picker *picker, move game.Point, tried, depth int) {
	us, bonus := s.position.Side(), min(depth*depth/ply/2+ply, maxHistory/4)
	picker.killer = move
	s.history.update(us, move, bonus)
	for _, earlier := range picker.tried[:min(tried, len(picker.tried))] {
		s.history.update(us, earlier, -bonus)
	}
}
