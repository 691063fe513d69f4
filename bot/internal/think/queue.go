package think

import (
	"slices"
	"sort"
	"sync"
	"time"
)

// overtakeFactor is how many times its power a job waits before no later job can overtake it. So short jobs go
// ahead of long ones, equal jobs keep their order, and none waits for ever.
const overtakeFactor = 10

// queue orders the jobs that wait for a core. Only the first may take one.
type queue struct {
	mu      sync.Mutex
	waiters []*waiter
}

// waiter is one job's entry in a queue.
type waiter struct {
	due time.Time
	// moved gets a value when the job has become the first, or has ceased to be.
	moved chan struct{}
}

// join must be followed by leave.
func (q *queue) join(asked time.Time, power time.Duration) *waiter {
	w := &waiter{due: asked.Add(overtakeFactor * power), moved: make(chan struct{}, 1)}
	q.mu.Lock()
	defer q.mu.Unlock()
	at := sort.Search(len(q.waiters), func(i int) bool { return q.waiters[i].due.After(w.due) })
	if at == 0 && len(q.waiters) > 0 {
		trySend(q.waiters[0].moved, struct{}{})
	}
	q.waiters = slices.Insert(q.waiters, at, w)
	return w
}

func (q *queue) leave(w *waiter) {
	q.mu.Lock()
	defer q.mu.Unlock()
	at := slices.Index(q.waiters, w)
	q.waiters = slices.Delete(q.waiters, at, at+1)
	if at == 0 && len(q.waiters) > 0 {
		trySend(q.waiters[0].moved, struct{}{})
	}
}

func (q *queue) isFirst(w *waiter) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.waiters[0] == w
}

// trySend sends a value, unless the channel is full.
func trySend[T any](channel chan<- T, value T) {
	select {
	case channel <- value:
	default:
	}
}
