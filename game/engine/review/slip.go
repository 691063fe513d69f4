package review

import (
	"cmp"
	"slices"

	"xobot/game"
)

const (
	// minSlip is the least lead that a Slip gives away.
	minSlip = 20
	// evenLead is how far behind a side may be in a game that is still even.
	evenLead = 20
	// slipCandidates is how many of the moves that look worst in the quick search get a deep one.
	slipCandidates = 3
)

// slip finds a colour's costliest move since its last even position, if it was clearly behind before its
// losing moments, or else at the end.
func (a *analysis) slip(colour game.Colour, losing []Moment) (m Moment, found bool) {
	until := a.last()
	if len(losing) > 0 {
		until = losing[0].Move - 1
	}
	if a.stand(until).For(colour) > -ClearLead {
		return m, false
	}
	var moves []int
	for move := until; move > a.opening; move-- {
		if a.mover(move-1) != colour {
			continue
		}
		moves = append(moves, move)
		if a.stand(move-1).For(colour) >= -evenLead {
			break
		}
	}
	slices.SortStableFunc(moves, func(x, y int) int { return cmp.Compare(a.fall(y), a.fall(x)) })

	worst := minSlip - 1
	for _, move := range moves[:min(len(moves), slipCandidates)] {
		p, next, played := a.positions[move-1], a.positions[move], a.moves[move-1]
		best, hasMove := a.search(p, a.candidates(p), deepSearchNodes)
		if !hasMove || !played.Pass && best.Point == played.Point {
			continue
		}
		reply, _ := a.search(next, a.candidates(next), deepSearchNodes)
		cost := leadOf(best.Score) + max(leadOf(reply.Score), a.stand(move).For(colour.Other()))
		if cost > worst && a.holds(p, best.Point) {
			m, found, worst = a.moment(Slip, move), true, cost
			m.Better = &best.Point
		}
	}
	return m, found
}

// fall gives how much of its maker's lead a move cost.
func (a *analysis) fall(move int) int {
	colour := a.mover(move - 1)
	return a.stand(move-1).For(colour) - a.stand(move).For(colour)
}

// swing finds the move that stands out most in the graph, unless it is among some moments, or there was no other to play.
func (a *analysis) swing(told []Moment) (m Moment, found bool) {
	worst := ClearLead - 1
	for move := a.opening + 1; move <= a.last(); move++ {
		if fall := a.fall(move); fall > worst {
			m, worst = a.moment(Swing, move), fall
		}
	}
	if m.Move == 0 || slices.ContainsFunc(told, m.isAmong) {
		return m, false
	}
	p, played := a.positions[m.Move-1], a.moves[m.Move-1]
	others := slices.DeleteFunc(a.candidates(p), func(point game.Point) bool { return !played.Pass && point == played.Point })
	best, hasMove := a.search(p, others, deepSearchNodes)
	m.Better = &best.Point
	return m, hasMove && leadOf(best.Score) >= a.stand(m.Move).For(m.Colour)+minSlip && a.holds(p, best.Point)
}
