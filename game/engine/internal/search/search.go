// Package search finds the best move in a position, by iterative deepening over a principal variation
// search that ends in a search for a win by continuous fours.
package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"xobot/game"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
)

// Limits say what a search evaluates with, and when it stops. Unless the context ends, the first iteration is always
// finished, if need be without reading fours.
type Limits struct {
	// Model is Linear if it is nil.
	Model *Model
	// Deadline is not looked at if it is zero.
	Deadline time.Time
	Nodes    int
	// Depth is in plies, and Fours is the longest run of fours that is tried beyond it.
	Depth, Fours int
	// Remember lets the search use what earlier ones found, if those remembered too.
	Remember bool
	// Threads is how many search, if more than one. Nodes counts only the first one's.
	Threads int
	// Pause, if set, is called between every few nodes, and may block. It is for a search on one thread.
	Pause func()
}

// The greatest useful limits.
const (
	MaxDepth = 60
	MaxFours = 16
)

// Candidate is a legal move at the root.
type Candidate struct {
	Point game.Point
	// Bias is added to the move's score unless that is a forced win or loss.
	Bias int

	// policyGap is how far the move's policy score lies below the best one.
	policyGap int
	lost      bool
}

// Result is what a search found.
type Result struct {
	Point game.Point
	// Score is for the side to move, without bias.
	Score int
	// Depth is that of the last iteration finished.
	Depth, Nodes int
}

const (
	maxHeight = 128
	// pollInterval is the number of nodes between looks at the clock and the context.
	pollInterval = 128
)

// Searcher holds the memory that searches need. The zero Searcher is ready, and on one thread allocates only in
// its first search, and its first with a network.
type Searcher struct {
	table    table
	pickers  [maxHeight]picker
	history  history
	helpers  []*helper
	failures failures
	// searches counts those begun.
	searches uint64
	// policy and ranking are scratch space.
	policy  [256]int16
	ranking [256]rankedMove

	model     Model
	modelHash uint64
	evaluator *network.Evaluator

	position *position.Position
	limits   Limits
	done     <-chan struct{}
	result   Result
	nextPoll int
	stopped  bool
}

// Search picks one of the candidates, of which there must be at least one. It overwrites them, and leaves
// the position as it was.
func (s *Searcher) Search(ctx context.Context, p *position.Position, candidates []Candidate, limits Limits) Result {
	for _, c := range candidates {
		if p.Threat(p.Side(), c.Point) == pattern.MakesFive {
			return Result{Point: c.Point, Score: winAt(1)}
		}
	}
	s.begin(ctx, p, limits)
	s.scorePolicy(p.Empty(), p.HasUnstoppable(p.Side().Other()))
	most := -infinity
	for _, c := range candidates {
		most = max(most, int(s.policy[c.Point]))
	}
	for i, c := range candidates {
		candidates[i].policyGap = most - int(s.policy[c.Point])
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return a.policyGap - a.Bias - b.policyGap + b.Bias })
	if limits.Threads > 1 {
		stop := s.startHelpers(ctx, candidates)
		defer stop()
	}
	return s.deepen(candidates, 1)
}

// deepen searches ever deeper, by some plies at a time, until a limit or a forced result.
func (s *Searcher) deepen(candidates []Candidate, stride int) Result {
	s.result.Point = candidates[0].Point
	settled := 0
	for depth := 1; depth <= s.limits.Depth; depth += stride {
		s.iterate(candidates, depth*ply)
		candidates = slices.DeleteFunc(candidates, func(c Candidate) bool { return c.lost })
		if s.stopped {
			break
		}
		s.result.Depth, settled = depth, s.result.Score
		if Decided(s.result.Score) || len(candidates) == 1 {
			break
		}
	}
	// An iteration may be cut short between finding that the best move so far loses and finding a better move.
	if s.result.Score <= -decisive && len(candidates) > 0 {
		s.result.Point, s.result.Score = candidates[0].Point, settled
	}
	return s.result
}

func (s *Searcher) begin(ctx context.Context, p *position.Position, limits Limits) {
	s.table.begin(limits.Remember && s.limits.Remember)
	s.reset(ctx, p, limits)
}

func (s *Searcher) reset(ctx context.Context, p *position.Position, limits Limits) {
	s.history = history{}
	s.searches++
	for i := range s.pickers {
		s.pickers[i].killer = noMove
	}
	s.setLimits(p, limits, ctx.Done())
	s.use(cmp.Or(limits.Model, Linear()))
}

// setLimits begins to count the nodes of a search of p, which also stops when done is closed.
func (s *Searcher) setLimits(p *position.Position, limits Limits, done <-chan struct{}) {
	s.position, s.limits, s.done = p, limits, done
	s.result, s.nextPoll, s.stopped = Result{}, 0, false
}

// iterate searches the root to one depth, marks the moves that lose and brings the best to the front.
// A move that proves best counts even if the iteration is cut short.
func (s *Searcher) iterate(candidates []Candidate, depth int) {
	best := -infinity
	for i, c := range candidates {
		alpha := best
		if !Decided(best) {
			alpha -= c.Bias
		}
		var score int
		if i == 0 {
			score = s.aspirationSearch(c.Point, depth)
		} else {
			score = s.try(c.Point, alpha, infinity, depth-ply, s.reduction(depth, i, c.policyGap)*s.model.PrincipalShare/16, 0, false)
		}
		if s.stopped {
			return
		}
		candidates[i].lost = score <= -decisive
		if score > alpha {
			s.result.Point, s.result.Score, best = c.Point, score, score
			if !Decided(score) {
				best += c.Bias
			}
			c = candidates[i]
			copy(candidates[1:], candidates[:i])
			candidates[0] = c
		}
	}
}

// aspirationSearch searches the last iteration's best move in a window around its score, which widens as needed.
func (s *Searcher) aspirationSearch(point game.Point, depth int) int {
	alpha, beta, width := -infinity, infinity, s.model.FirstWindow
	if depth > 4*ply && !Decided(s.result.Score) {
		alpha, beta = s.result.Score-width, s.result.Score+width
	}
	for {
		score := s.try(point, alpha, beta, depth-ply, 0, 0, true)
		width *= 2
		switch {
		case s.stopped || score > alpha && score < beta:
			return score
		case score <= alpha:
			alpha = max(score-width, -infinity)
		default:
			beta = min(score+width, infinity)
		}
	}
}

// visit counts a node, and reports whether the search may go on.
func (s *Searcher) visit() bool {
	s.result.Nodes++
	if s.result.Nodes >= s.nextPoll {
		s.poll()
	}
	return !s.stopped
}

func (s *Searcher) poll() {
	s.nextPoll = s.result.Nodes + pollInterval
	if s.limits.Pause != nil {
		s.limits.Pause()
	}
	select {
	case <-s.done:
		s.stopped = true
	default:
	}
	if s.result.Nodes >= s.limits.Nodes || !s.limits.Deadline.IsZero() && time.Until(s.limits.Deadline) <= 0 {
		s.limits.Fours = 0
		s.stopped = s.stopped || s.result.Depth > 0
	}
}
