package search

import (
	"cmp"
	"context"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/position"
)

// Option is a move and its score for the side that makes it.
type Option struct {
	Point game.Point
	Score int
}

// BestFirst orders options.
func BestFirst(a, b Option) int { return cmp.Compare(b.Score, a.Score) }

// Rank gives the best few of some legal moves, the best first, and the nodes that it took. Neither side may
// have a five to make. The scores can be compared with each other and with another position's: all come from
// the same two iterations, whose mean takes out the swing between odd and even depths.
func (s *Searcher) Rank(
	ctx context.Context, p *position.Position, points []game.Point, few int, limits Limits,
) (best []Option, nodes int) {
	s.begin(ctx, p, limits)
	s.scorePolicy(p.Empty(), false)
	options := make([]Option, len(points))
	for i, point := range points {
		options[i] = Option{point, int(s.policy[point])}
	}
	slices.SortStableFunc(options, BestFirst)

	best = slices.Clone(options[:min(few, len(options))])
	var before [game.Points]int
	for depth := 1; depth <= limits.Depth && s.rankAt(options, len(best), depth*ply); depth++ {
		s.result.Depth = depth
		for i := range best {
			best[i] = options[i]
			if earlier := before[best[i].Point]; depth > 1 && !Decided(best[i].Score) && !Decided(earlier) {
				best[i].Score = (best[i].Score + earlier) / 2
			}
		}
		for _, o := range options {
			before[o.Point] = o.Score
		}
		if !slices.ContainsFunc(best, func(o Option) bool { return !Decided(o.Score) }) {
			break
		}
	}
	slices.SortStableFunc(best, BestFirst)
	return best, s.result.Nodes
}

// rankAt sorts the options by a search to one depth, and reports whether it finished. Beyond the first few,
// their scores are only upper bounds.
func (s *Searcher) rankAt(options []Option, few, depth int) bool {
	for i, o := range options {
		alpha, cut := -infinity, 0
		if i >= few {
			alpha, cut = options[few-1].Score, s.reduction(depth, i-few, 0)/2
		}
		options[i].Score = s.try(o.Point, alpha, infinity, depth-ply, cut, 0, i < few)
		if s.stopped {
			return false
		}
		for ; i > 0 && options[i].Score > options[i-1].Score; i-- {
			options[i], options[i-1] = options[i-1], options[i]
		}
	}
	return true
}
