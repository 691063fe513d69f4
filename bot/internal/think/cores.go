package think

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

// cores are a machine's ordinary slots. A game keeps one for its whole turn, and all other work only has one on loan.
type cores struct {
	idle slots
	// waiting counts the games that have asked for a slot and have none yet, and borrowers the other work that has.
	waiting, borrowers atomic.Int32
}

// awaitSlot takes a slot for a game. It gives nil if ctx ends first, or a value comes on moved or freed, which may be nil.
func (c *cores) awaitSlot(ctx context.Context, moved, freed <-chan struct{}) *slot {
	c.waiting.Add(1)
	defer c.waiting.Add(-1)
	select {
	case s := <-c.idle:
		return s
	case <-moved:
	case <-freed:
	case <-ctx.Done():
	}
	return nil
}

// A slice is how long a loan lasts while other borrowers wait, which is long enough to be worth refilling the caches.
// A study's is as long as those of all the analyses on its core, so that a hint or a review gets at least half of it.
const (
	analysisSlice = 10 * time.Millisecond
	studySlice    = (1 + extraAnalyses) * analysisSlice
)

// loan is one piece of work's use of a core that no game wants. It does not join the games' queue, since it keeps a core from
// them only until it next asks isDue.
type loan struct {
	from  *cores
	slice time.Duration
	// background is for work that gives way to every other loan too, and so has no slice and is never among the borrowers.
	background bool
	held       *slot
	since      time.Time
}

// mustGiveWay reports whether more urgent work is waiting for a core.
func (l *loan) mustGiveWay() bool {
	return l.from.waiting.Load() > 0 || l.background && l.from.borrowers.Load() > 0
}

// isDue reports whether the core should go to someone else now.
func (l *loan) isDue() bool {
	return l.held != nil && (l.mustGiveWay() || l.from.borrowers.Load() > 0 && time.Since(l.since) >= l.slice)
}

// renew gives up any core that it has, and waits its turn for one. It gives false, and has none, if ctx ends first.
func (l *loan) renew(ctx context.Context) bool {
	if !l.background {
		l.from.borrowers.Add(1)
		defer l.from.borrowers.Add(-1)
	}
	for l.giveBack(); ctx.Err() == nil; {
		select {
		case l.held = <-l.from.idle:
			if !l.mustGiveWay() {
				l.since = time.Now()
				return true
			}
			// The channel serves its receivers in order, so the core is passed on until it reaches that work.
			l.giveBack()
			runtime.Gosched()
		case <-ctx.Done():
		}
	}
	return false
}

func (l *loan) giveBack() {
	if l.held != nil {
		l.from.idle <- l.held
		l.held = nil
	}
}
