package loop

import (
	"context"
	"sync"

	"xobot/bot/internal/env"
	"xobot/bot/internal/store"
)

// background is the work that goes on outside the loop.
type background struct {
	ctx   context.Context
	group sync.WaitGroup
	// pending counts the work whose result the loop has yet to take in.
	pending int
	keyed   map[string]*context.CancelFunc
}

// Go runs slow on a goroutine, and then queues a task, whose Done may be nil. Neither is stored. If slow panics, the
// task fails with that. Work with a key cancels the context of any earlier work with the same key.
func (l *Loop) Go(key string, slow func(context.Context), then Task) {
	done := then.Done
	if done == nil {
		done = func(error) {}
	}
	if l.ctx.Err() != nil {
		done(ErrStopped)
		return
	}
	ctx, cancel := context.WithCancel(l.ctx)
	if key != "" {
		l.Cancel(key)
		l.keyed[key] = &cancel
	}
	l.pending++
	then.retried, then.Done = true, func(err error) {
		l.pending--
		if l.keyed[key] == &cancel {
			delete(l.keyed, key)
		}
		l.Report("cannot record a result", err)
		done(err)
	}
	l.group.Go(func() {
		defer cancel()
		if err := store.Recover(func() { slow(ctx) }); err != nil {
			then.Work = func(env.Env) error { return err }
		}
		// The queue closes only after this group has ended, and never turns a retried task away.
		l.Put(then)
	})
}

// Cancel ends the context of the work that has a key, if any is under way.
func (l *Loop) Cancel(key string) {
	if cancel := l.keyed[key]; cancel != nil {
		(*cancel)()
	}
}

// Keyed counts the work under way that has a key.
func (l *Loop) Keyed() int { return len(l.keyed) }
