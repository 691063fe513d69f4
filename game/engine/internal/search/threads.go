package search

import (
	"context"
	"slices"
	"sync"

	"xobot/game/engine/internal/position"
)

// helper searches the same position on a thread of its own (Lazy SMP). All that it gives the main search is what
// it leaves in their table.
type helper struct {
	searcher Searcher
	position position.Position
}

// startHelpers sets the other threads searching, and gives the function that stops them.
func (s *Searcher) startHelpers(ctx context.Context, candidates []Candidate) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for i := range s.limits.Threads - 1 {
		if i == len(s.helpers) {
			s.helpers = append(s.helpers, new(helper))
		}
		a, own := s.helpers[i], slices.Clone(candidates)
		a.position.CopyFrom(s.position)
		a.searcher.table = s.table
		a.searcher.reset(ctx, &a.position, s.limits)
		// Half of them skip every other depth, so that the threads do not all walk in step.
		running.Go(func() { a.searcher.deepen(own, 2-i%2) })
	}
	return func() {
		cancel()
		running.Wait()
	}
}
