// Package job is the one way for a feature to do slow work, which never runs inside a transaction: a search, a
// download or a call to a platform.
package job

import (
	"cmp"
	"context"
	"errors"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/store"
	"xobot/bot/internal/think"
	"xobot/game/engine/solve"
)

// Lane says what a job waits for before it runs.
type Lane uint8

// The lanes. All but NoCore wait for a core that no game needs, and give it up when one does.
const (
	// NoCore is for work that is brief, or that waits for something else.
	NoCore Lane = iota
	// Short is for a search that someone awaits as they would any answer.
	Short
	// Long is for a search that takes seconds.
	Long
	// Idle is for a search that nobody waits for.
	Idle
)

var lanes = map[Lane]struct {
	lane    think.Lane
	timeout time.Duration
}{Short: {think.Short, 30 * time.Second}, Long: {think.Long, 3 * time.Minute}, Idle: {think.Idle, 3 * time.Minute}}

// Spec says how a job is run.
type Spec struct {
	Lane Lane
	// Cost is the most of a core that the work takes. A call's speaker pays it, or is refused.
	Cost time.Duration
	// Timeout includes the wait for a core. It defaults to the lane's, and NoCore has none.
	Timeout time.Duration
	// Progress, if it has a Title, is shown in a call's chat until the work is done.
	Progress Progress
	// Key, if set, cancels any earlier job with the same key, and lets Cancel end this one.
	Key string
}

// Worker is what a job's work has to itself.
type Worker struct {
	// Tools is nil in the lane NoCore.
	*think.Tools
	report func(done, total int)
}

// Progress may be called as often as is convenient. It does nothing unless the Spec shows progress.
func (w Worker) Progress(done, total int) {
	if w.report != nil {
		w.report(done, total)
	}
}

// Limits gives the solver about so much time on a core, as nodes, so that waiting for the core costs none of it.
func (w Worker) Limits(allowed time.Duration) solve.Limits {
	return solve.Limits{Nodes: max(1, int(allowed.Seconds()*solve.NodesPerSecond)), Pause: w.Pause}
}

// Work runs off the event loop, and must not use a transaction. It leaves its results in variables for then to read.
type Work func(context.Context, Worker)

// Go runs work, and afterwards then, in a later transaction, by when anything may have changed. No job is stored, so a
// restart loses it. A handler returns what Go returns. What happens in between depends on what asked:
//
//   - For a Scope, the work starts after the commit. then is left out if the lane's time runs out, or the bot stops first.
//   - For a Call, all that the handler wrote is undone, and then answers the call in its place.
//   - For a Call with Progress, the handler's writes stand, and the reply of then is posted to the chat.
func Go[S command.Scope | *command.Call](from S, spec Spec, work Work, then func(S) error) error {
	if c, isCall := any(from).(*command.Call); isCall {
		return spec.forCall(c, work, any(then).(func(*command.Call) error))
	}
	spec.start(any(from).(command.Scope), work, Worker{}, func(s command.Scope, failure error) error {
		switch {
		case isCutShort(failure):
			return nil
		case failure != nil:
			return failure
		}
		return then(any(s).(S))
	})
	return nil
}

// Cancel ends the context of the job that has a key, once the transaction has committed.
func Cancel(s command.Scope, key string) { s.Tx.AfterCommit(func() { s.Bot.Loop.Cancel(key) }) }

// Deferred is the error by which a handler has its call taken up again after slow work.
type Deferred struct {
	// Work never panics.
	Work func(context.Context)
	Then command.Handler
}

func (*Deferred) Error() string { return "deferred" }

func (spec Spec) forCall(c *command.Call, work Work, then command.Handler) error {
	if spec.Progress.Title != "" {
		return spec.withProgress(c, work, then)
	}
	if err := spec.charge(c); err != nil {
		return err
	}
	var failure error
	return &Deferred{
		Work: func(ctx context.Context) { failure = spec.run(ctx, c.Bot.Pool, work, Worker{}) },
		Then: func(c *command.Call) error {
			switch {
			case isCutShort(failure):
				return c.Refuse("study_crowded_out")
			case failure != nil:
				return failure
			}
			return then(c)
		},
	}
}

func (spec Spec) charge(c *command.Call) error {
	if spec.Lane == NoCore {
		return nil
	}
	return c.Spend(quota.Study, int(spec.Cost.Milliseconds()))
}

// start runs work after the commit, and then passes on what run gave.
func (spec Spec) start(s command.Scope, work Work, worker Worker, then func(command.Scope, error) error) {
	var failure error
	s.Tx.AfterCommit(func() {
		s.Bot.Loop.Go(spec.Key, func(ctx context.Context) { failure = spec.run(ctx, s.Bot.Pool, work, worker) },
			loop.Task{Work: func(e env.Env) error { return then(s.Bot.Scope(e), failure) }})
	})
}

// run gives the work's panic, or the context's error if that ended a search or its wait for a core.
func (spec Spec) run(ctx context.Context, pool *think.Pool, work Work, worker Worker) error {
	if timeout := cmp.Or(spec.Timeout, lanes[spec.Lane].timeout); timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	if spec.Lane == NoCore {
		return store.Recover(func() { work(ctx, worker) })
	}
	return pool.Study(ctx, lanes[spec.Lane].lane, func(tools *think.Tools) { work(ctx, Worker{tools, worker.report}) })
}

func isCutShort(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
}
