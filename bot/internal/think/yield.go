package think

import (
	"runtime/metrics"
	"time"
)

// A busy chat needs more than its one core now and then, and Go would let a search keep the other for 10 ms
// at a time. So a long search sleeps whenever other goroutines are waiting to run.

// yieldInterval is how often a search checks for such goroutines, and how long it then sleeps.
const yieldInterval = 100 * time.Microsecond

// yielder is one search's engine.Job.Pause.
type yielder struct {
	// budget is how much longer it may sleep. Its clock runs meanwhile, so this bounds what Xobot loses.
	budget        time.Duration
	lastCheck     time.Time
	othersWaiting func() bool
}

func newYielder(power time.Duration) *yielder {
	waiting := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}}
	return &yielder{budget: power / 2, othersWaiting: func() bool {
		metrics.Read(waiting)
		return waiting[0].Value.Uint64() > 0
	}}
}

func (y *yielder) pause() {
	if time.Since(y.lastCheck) < yieldInterval {
		return
	}
	y.lastCheck = time.Now()
	for y.budget > 0 && y.othersWaiting() {
		time.Sleep(yieldInterval)
		y.budget, y.lastCheck = y.budget-time.Since(y.lastCheck), time.Now()
	}
}
