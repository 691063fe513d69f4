package loop

import (
	"context"
	"errors"
	"sync"
	"time"

	"xobot/bot/internal/env"
)

// Task is one piece of work for the event loop, which takes effect whole or not at all.
type Task struct {
	Work func(env.Env) error
	// Kind, if set, names the task in the metrics and the log, once Work has run. It is one of a few fixed names.
	Kind func() string
	// Done hears how the task went, on the loop's goroutine, after the commit.
	Done func(error)
	// Unhurried tasks wait a moment for other tasks, whose commit they can share.
	Unhurried bool
	// at is when the task was queued, which is the time that it sees.
	at time.Time
	// retried tasks are the bot's own, which nobody would send again. They wait out a failed commit.
	retried bool
}

// Named gives a Kind that is known beforehand.
func Named(kind string) func() string { return func() string { return kind } }

// queue hands tasks to the event loop. It also keeps the time, so that a task stamped before a moment is
// always in the queue by then, and no flag falls ahead of a move that came in time.
type queue struct {
	signal chan struct{}

	mu    sync.Mutex
	tasks []Task
	// simulatedNow is zero on real time.
	simulatedNow time.Time
	waiters      []waiter
	closed       bool
	// delayedWake wakes the loop for unhurried tasks that nothing has joined.
	delayedWake *time.Timer
}

// waiter waits for the loop to be idle at a time.
type waiter struct {
	until time.Time
	done  chan error
}

const (
	// mostQueued is far beyond any backlog that the bot could still answer in time.
	mostQueued  = 50_000
	mostInBatch = 128
	// unhurriedWait is small beside any call to a platform, and shorter than one frame of a screen.
	unhurriedWait = 7 * time.Millisecond
)

// The reasons for which a task is not done.
var (
	ErrCannotSave = errors.New("the database takes no writes")
	ErrStopped    = errors.New("the bot has stopped")
	ErrOverloaded = errors.New("the bot has too many events waiting")
)

func newQueue(start time.Time) *queue {
	return &queue{signal: make(chan struct{}, 1), simulatedNow: start.UTC().Truncate(time.Millisecond)}
}

// IsSimulated reports whether time moves only by Settle.
func (q *queue) IsSimulated() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return !q.simulatedNow.IsZero()
}

// Now gives the bot's time.
func (q *queue) Now() time.Time {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.nowLocked()
}

// nowLocked gives whole milliseconds of wall time, which is what the database keeps.
func (q *queue) nowLocked() time.Time {
	if q.simulatedNow.IsZero() {
		return time.Now().UTC().Truncate(time.Millisecond)
	}
	return q.simulatedNow
}

func (q *queue) wake() {
	select {
	case q.signal <- struct{}{}:
	default:
	}
}

// put queues a task, or says why it never will.
func (q *queue) put(j Task) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.closed:
		return ErrStopped
	case len(q.tasks) >= mostQueued && !j.retried:
		return ErrOverloaded
	}
	j.at = q.nowLocked()
	q.tasks = append(q.tasks, j)
	switch {
	case !j.Unhurried || len(q.waiters) > 0 || !q.simulatedNow.IsZero():
		q.wake()
	case q.delayedWake == nil:
		q.delayedWake = time.AfterFunc(unhurriedWait, q.wake)
	}
	return nil
}

// putBack returns tasks to the front of the queue.
func (q *queue) putBack(tasks []Task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.tasks = append(tasks, q.tasks...)
}

// take gives the next tasks, up to a number, and a time before which no other task was stamped.
func (q *queue) take(most int) (batch []Task, until time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.delayedWake != nil {
		q.delayedWake.Stop()
		q.delayedWake = nil
	}
	if len(q.tasks) <= most {
		batch, q.tasks = q.tasks, nil
		return batch, q.nowLocked()
	}
	batch, q.tasks = q.tasks[:most:most], q.tasks[most:]
	q.wake()
	return batch, q.tasks[0].at
}

// Settle waits until the loop has nothing left to do. Simulated time first moves on, from deadline to deadline.
func (q *queue) Settle(ctx context.Context, after time.Duration) error {
	s := waiter{done: make(chan error, 1)}
	q.mu.Lock()
	if q.closed {
		s.done <- ErrStopped
	} else {
		s.until = q.nowLocked().Add(after)
		q.waiters = append(q.waiters, s)
	}
	q.mu.Unlock()
	q.wake()
	select {
	case err := <-s.done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// idle tells the queue that the loop has nothing to do before wake, or ever if that is zero. It lets
// go of those who waited for this, and moves simulated time on for those who wait for later.
func (q *queue) idle(wake time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.tasks) > 0 {
		return
	}
	var waiting []waiter
	for _, s := range q.waiters {
		if q.simulatedNow.IsZero() || !s.until.After(q.simulatedNow) {
			s.done <- nil
			continue
		}
		waiting = append(waiting, s)
		if wake.IsZero() || s.until.Before(wake) {
			wake = s.until
		}
	}
	q.waiters = waiting
	if len(waiting) > 0 {
		q.simulatedNow = wake
		q.wake()
	}
}

// close refuses all further tasks, and gives those that were left.
func (q *queue) close() []Task {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, s := range q.waiters {
		s.done <- ErrStopped
	}
	left := q.tasks
	q.closed, q.tasks, q.waiters = true, nil, nil
	return left
}

// Depth counts the tasks that are waiting.
func (q *queue) Depth() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.tasks)
}

// Skip moves simulated time on at once, as real time moves on while the loop cannot work.
func (q *queue) Skip(by time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.simulatedNow = q.simulatedNow.Add(by)
}
