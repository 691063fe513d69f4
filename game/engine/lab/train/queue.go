package train

import (
	"context"
	"errors"
	"slices"
	"sync"

	"xobot/game/engine/lab/selfplay"
)

var errKept = errors.New("the batch has its file")

// task is a batch that is to be played into a file.
type task struct {
	batch selfplay.Batch
	file  string
	// ctx ends with errKept when the file is written, which stops whoever else is playing the batch.
	ctx context.Context
	end context.CancelCauseFunc
	// offered is set while workers have it, or are being asked to. The queue's lock guards it.
	offered bool
}

func (t *task) isKept() bool { return errors.Is(context.Cause(t.ctx), errKept) }

// queue has the tasks that no core has taken. Cores take from the front and workers from the back, so the first of those
// that workers have is likely to be the least advanced.
type queue struct {
	mu    sync.Mutex
	tasks []*task
	// changed gets a value when a task is put back or leaves.
	changed chan struct{}
}

// newQueue gives each task its context.
func newQueue(ctx context.Context, tasks []*task) *queue {
	for _, t := range tasks {
		t.ctx, t.end = context.WithCancelCause(ctx)
	}
	return &queue{tasks: tasks, changed: make(chan struct{}, 1)}
}

// takeForCore prefers a task that workers do not have. It gives nil if none is left.
func (q *queue) takeForCore() *task {
	q.mu.Lock()
	defer q.mu.Unlock()
	defer q.signal()
	if q.tasks = slices.DeleteFunc(q.tasks, (*task).isKept); len(q.tasks) == 0 {
		return nil
	}
	i := max(0, slices.IndexFunc(q.tasks, func(t *task) bool { return !t.offered }))
	t := q.tasks[i]
	q.tasks = slices.Delete(q.tasks, i, i+1)
	return t
}

// awaitForWorker marks a task as offered and leaves it in the queue. It gives nil when the queue is empty or ctx ends.
func (q *queue) awaitForWorker(ctx context.Context) *task {
	for ctx.Err() == nil {
		if t, empty := q.offer(); t != nil || empty {
			return t
		}
		select {
		case <-q.changed:
		case <-ctx.Done():
		}
	}
	return nil
}

func (q *queue) offer() (_ *task, empty bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, t := range slices.Backward(q.tasks) {
		if !t.offered {
			t.offered = true
			return t, false
		}
	}
	return nil, len(q.tasks) == 0
}

// putBack is for a task that a worker has failed.
func (q *queue) putBack(t *task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	t.offered = false
	q.signal()
}

func (q *queue) signal() {
	select {
	case q.changed <- struct{}{}:
	default:
	}
}
