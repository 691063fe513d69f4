package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
)

// Line is a move, its score and the play that is expected from it.
type Line struct {
	Option
	// Moves begins with the move. All are legal, and the slice is never written to again.
	Moves []game.Point

	policyGap int
}

// Lines is a search for the best few moves (multi-PV), which goes one depth further each time that it is asked to.
// With one line it searches as Search does.
type Lines struct {
	searcher *Searcher
	// moves has the best few first. The scores of the rest are upper bounds.
	moves []Line
	few   int
	// again is set when the best few have changed from outside, so that the last depth has to be repeated.
	again bool
}

// Lines begins a search among some legal moves, of which there must be at least one. The Searcher and the position are in
// its use for as long as it is.
func (s *Searcher) Lines(ctx context.Context, p *position.Position, points []game.Point, few int, limits Limits) *Lines {
	s.begin(ctx, p, limits)
	s.scorePolicy(p.Empty(), p.HasUnstoppable(p.Side().Other()))
	l := &Lines{searcher: s, few: min(few, len(points))}
	for _, point := range points {
		line := Line{Option: Option{Point: point}, Moves: []game.Point{point}, policyGap: -int(s.policy[point])}
		if p.Threat(p.Side(), point) == pattern.MakesFive {
			line.Score = winAt(1)
		}
		l.moves = append(l.moves, line)
	}
	slices.SortStableFunc(l.moves, func(a, b Line) int { return cmp.Compare(a.policyGap, b.policyGap) })
	for i := range slices.Backward(l.moves) {
		l.moves[i].policyGap -= l.moves[0].policyGap
	}
	return l
}

// Depth is that of the last iteration finished.
func (l *Lines) Depth() int { return l.searcher.result.Depth }

// Nodes counts those searched and those spent.
func (l *Lines) Nodes() int { return l.searcher.result.Nodes }

// Spend counts other work against the limit on nodes.
func (l *Lines) Spend(nodes int) { l.searcher.result.Nodes += nodes }

// Spent reports whether the nodes or the time have run out.
func (l *Lines) Spent() bool {
	limits := &l.searcher.limits
	return l.Nodes() >= limits.Nodes || !limits.Deadline.IsZero() && time.Until(limits.Deadline) <= 0
}

// Best gives the best few, the best first. A move that ignores an open three is among them only if none does better.
func (l *Lines) Best() []Line {
	best := slices.Clone(l.moves[:l.few])
	if atOnce := lossAt(4); best[0].Score > atOnce {
		best = slices.DeleteFunc(best, func(line Line) bool { return line.Score <= atOnce })
	}
	return best
}

// Done reports whether there is nothing more to search for.
func (l *Lines) Done() bool {
	undecided := slices.ContainsFunc(l.moves[:l.few], func(line Line) bool { return !Decided(line.Score) })
	return l.Depth() > 0 && !undecided || l.Depth() >= l.searcher.limits.Depth && !l.again
}

// Decide takes it as known that a move wins or loses in some plies. It is not searched again.
func (l *Lines) Decide(point game.Point, wins bool, plies int) {
	i := slices.IndexFunc(l.moves, func(line Line) bool { return line.Point == point })
	if i < 0 {
		return
	}
	if wins {
		l.moves[i].Score = winAt(plies)
	} else if l.moves[i].Score > -decisive {
		l.moves[i].Score, l.again = lossAt(plies), true
	}
	l.tidy()
}

// Deepen searches one more depth, and reports whether it finished. If not, only a change of the best move or a forced
// result is kept of it, unless each of the best few has its new score.
func (l *Lines) Deepen() bool {
	s, before := l.searcher, slices.Clone(l.moves)
	depth := l.Depth() + 1
	if l.again {
		depth, l.again = l.Depth(), false
	}
	scored := l.iterate(depth * ply)
	unchanged := func(a, b Line) bool { return a.Point == b.Point && Decided(a.Score) == Decided(b.Score) }
	if scored < l.few && slices.EqualFunc(l.moves, before, unchanged) {
		l.moves = before
	}
	l.tidy()
	if !s.stopped {
		s.result.Depth = depth
	}
	return !s.stopped
}

// iterate searches the moves to one depth, and counts those that it finished. The first few get exact scores, and any
// other has to beat the last of those.
func (l *Lines) iterate(depth int) int {
	s, tried := l.searcher, 0
	for i, line := range l.moves {
		alpha := -infinity
		if i >= l.few {
			alpha = l.moves[l.few-1].Score
		}
		if !Decided(line.Score) {
			if i < l.few {
				s.result.Score = line.Score
				line.Score = s.aspirationSearch(line.Point, depth)
			} else {
				cut := s.reduction(depth, tried, line.policyGap) * s.model.PrincipalShare / 16
				line.Score = s.try(line.Point, alpha, infinity, depth-ply, cut, 0, false)
			}
			if s.stopped {
				return i
			}
			if tried++; line.Score > alpha {
				line.Moves = s.variation(line.Point)
			} else {
				// Failing to beat a forced win is not one.
				line.Score = min(line.Score, decisive-1)
			}
		}
		at := i
		for ; line.Score > alpha && at > 0 && (at >= l.few || line.Score > l.moves[at-1].Score); at-- {
			l.moves[at] = l.moves[at-1]
		}
		l.moves[at] = line
	}
	return len(l.moves)
}

// tidy puts wins first and losses last, each by their length, and leaves none of the best few above the one before it.
func (l *Lines) tidy() {
	forced := func(line Line) int {
		if Decided(line.Score) {
			return line.Score
		}
		return 0
	}
	slices.SortStableFunc(l.moves, func(a, b Line) int { return cmp.Compare(forced(b), forced(a)) })
	for i := 1; i < l.few; i++ {
		l.moves[i].Score = min(l.moves[i].Score, l.moves[i-1].Score)
	}
}

// variation gives the principal variation of a move that has just been searched.
func (s *Searcher) variation(point game.Point) []game.Point {
	p := s.position
	var moves []game.Point
	for ok := true; ok; {
		moves = append(moves, point)
		ends := p.Threat(p.Side(), point) == pattern.MakesFive
		p.Play(point)
		if ends {
			break
		}
		point, ok = s.expected()
	}
	for range moves {
		p.Undo()
	}
	return moves
}

// expected gives the legal move that the position calls for, or that the table has as the best.
func (s *Searcher) expected() (game.Point, bool) {
	p, us := s.position, s.position.Side()
	for _, urgent := range [...]position.Set{
		p.Points(us, pattern.MakesFive), p.Points(us.Other(), pattern.MakesFive), p.Points(us, pattern.Unstoppable),
	} {
		for point := range urgent.All() {
			if !p.Forbidden(us, point) {
				return point, true
			}
		}
		if urgent != (position.Set{}) && p.Count(us.Other(), pattern.MakesFive) > 0 {
			return 0, false
		}
	}
	e, found := s.table.find(s.hash())
	empty := p.Empty()
	return e.move, found && empty.Has(e.move) && !p.Forbidden(us, e.move)
}
