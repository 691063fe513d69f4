// Package loop is the event loop: the one goroutine that writes the database. It commits tasks in the order of their
// arrival, fires deadlines between them, and starts the outbox's deliveries.
package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
)

const (
	// heartbeat is how often the loop records that it is alive, and so the most time that a crash can give a player for nothing.
	heartbeat = time.Second
	// shortestStall is the least time away from the queue that is given back to the clocks. Events are stamped on receipt,
	// so a shorter one delays only the boards, whose delay is given back anyway.
	shortestStall = 100 * time.Millisecond
	// downtime is a stall so long, as of a suspended machine, that challenges and tournaments get their time back too.
	downtime = 10 * time.Second
	// A deadline whose handler fails is tried again, twice as late each time, so that it holds up nothing else.
	firstRetry, longestRetry = time.Minute, 6 * time.Hour
	// slowTask is the time in the writer from which a task is logged.
	slowTask = 500 * time.Millisecond
)

// Features is what the loop needs of the list of features.
type Features interface {
	env.Listeners
	outbox.Composer
	// FallDue runs a deadline's handler.
	FallDue(e env.Env, d schedule.Deadline) error
}

// Loop owns the database. Its fields belong to the goroutine that is in Run, as do the methods that take an Env or
// start background work. The others are safe for concurrent use.
type Loop struct {
	*queue
	DB        *store.DB
	Deliverer *outbox.Deliverer
	// Committed, if set before Run, is called after each batch, once its effects have run and its tasks are Done.
	Committed func()
	// Steps, if set before Run, are the kinds of deadline that simulated time need not pass for.
	Steps    []schedule.Kind[int64]
	features Features
	log      *slog.Logger
	metrics  *metrics.Set
	// platforms has those that are being served, as the outbox calls them.
	platforms map[chat.Network]chat.Platform
	probers   map[chat.Network]chat.Prober
	probes    map[shard]*probe
	background
	// lastCommit is when the loop last showed itself able to serve.
	lastCommit time.Time
	// freeAt is when the loop should have looked at its queue again, had it lost no time.
	freeAt time.Time
	// failures counts how often in a row each failing deadline has failed.
	failures map[deadlineKey]int
	// outage is nil while commits succeed.
	outage *outage
}

type deadlineKey struct {
	kind    schedule.Kind[int64]
	subject int64
}

// New makes a loop on real time if start is zero. Otherwise it is on simulated time, which begins at start or, if
// that is later, where the database's games left off. Every platform is offline until it is said to be Online.
func New(db *store.DB, start time.Time, features Features, log *slog.Logger, counts *metrics.Set) (*Loop, error) {
	l := &Loop{
		queue: newQueue(start), DB: db, features: features, log: log, metrics: counts,
		platforms: map[chat.Network]chat.Platform{}, probers: map[chat.Network]chat.Prober{},
		probes: map[shard]*probe{}, failures: map[deadlineKey]int{},
		background: background{keyed: map[string]*context.CancelFunc{}},
	}
	l.Deliverer = outbox.NewDeliverer(l.platforms, features, log)
	db.EffectFailed = func(err error) { l.Report("an effect of a commit failed", err) }
	return l, db.Transact(func(tx *store.Tx) error {
		schedule.AllOffline(tx)
		if last := schedule.LastAlive(tx); l.IsSimulated() && last.After(l.Now()) {
			l.queue = newQueue(last)
		}
		return ForgetOldEvents(l.Env(tx, l.Now()))
	})
}

// Env gives the Env for work in one of the loop's transactions.
func (l *Loop) Env(tx *store.Tx, now time.Time) env.Env {
	return env.Env{Tx: tx, Now: now, Listeners: l.features}
}

// Put queues a task. If the loop has stopped or is overloaded, Done hears so at once.
func (l *Loop) Put(task Task) {
	if task.Kind == nil {
		task.Kind = Named("other")
	}
	if err := l.put(task); err != nil {
		task.Done(err)
	}
}

// Post queues work of the bot's own, which waits out a failed commit. Its error is logged.
func (l *Loop) Post(work func(env.Env) error) {
	l.Put(Task{Work: work, retried: true, Done: func(err error) { l.Report("a task failed", err) }})
}

// PostUnhurried is Post for work that can wait a moment for another task, whose commit it then shares.
func (l *Loop) PostUnhurried(kind string, work func(env.Env) error) {
	done := func(err error) { l.Report("a task failed", err) }
	l.Put(Task{Work: work, Kind: Named(kind), retried: true, Unhurried: true, Done: done})
}

// Inspect runs work on the loop, and undoes whatever it writes. After an error work may still be running.
func (l *Loop) Inspect(ctx context.Context, work func(env.Env)) error {
	undo, result := errors.New("only looking"), make(chan error, 1)
	l.Put(Task{Work: func(e env.Env) error { work(e); return undo }, Done: func(err error) { result <- err }})
	select {
	case err := <-result:
		if errors.Is(err, undo) {
			return nil
		}
		l.Report("cannot read the database", err)
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Report logs an error, unless it is nil or only says that the bot has stopped.
func (l *Loop) Report(what string, err error) {
	if err != nil && !errors.Is(err, ErrStopped) {
		l.log.Error(what, "error", err)
	}
}

// Run works until ctx ends. The tasks that arrive while one transaction commits share the next, each in a savepoint.
func (l *Loop) Run(ctx context.Context) {
	l.ctx = ctx
	if len(l.pausesToSkip()) > 0 {
		l.Post(l.resumeSteps)
	}
	timer := time.NewTimer(0)
	defer timer.Stop()
	for ctx.Err() == nil {
		awake := time.Now()
		most := mostInBatch
		if l.outage != nil {
			// The bot's own tasks wait at the front, and must not keep commands from being refused.
			most = math.MaxInt
		}
		batch, until := l.take(most)
		signal, pause := l.signal, heartbeat
		if err := l.commit(batch, until); err != nil {
			signal = nil
		} else {
			pause = l.startDeliveries(until)
		}
		asleep := time.Now()
		timer.Reset(pause)
		select {
		case <-signal:
		case <-timer.C:
		case <-ctx.Done():
		}
		l.freeAt = awake.Add(min(time.Since(asleep), max(pause, 0)))
	}
	// What has been received or delivered by now is still recorded.
	l.group.Wait()
	l.Report("cannot write the database", l.commit(l.close(), time.Time{}))
}

// commit runs a batch of tasks, each after the deadlines that fell due before it, and then the deadlines up to a time.
func (l *Loop) commit(batch []Task, until time.Time) error {
	results := make([]error, len(batch))
	err := l.transact(batch, func(tx *store.Tx) error {
		l.creditStall(l.Env(tx, l.Now()))
		var nextDue time.Time
		for i, task := range batch {
			// An unhurried task cannot be the answer to another in its batch, so a deadline that one of those has set can wait.
			if !task.Unhurried || !task.at.Before(nextDue) {
				nextDue = l.fireDeadlines(tx, task.at)
			}
			began := time.Now()
			results[i] = tx.Try(func() error { return task.Work(l.Env(tx, task.at)) })
			l.measure(task.Kind(), began)
		}
		if !until.IsZero() {
			l.fireDeadlines(tx, until)
			schedule.Beat(tx, until)
		}
		return nil
	})
	var again []Task
	for i, task := range batch {
		if err != nil && task.retried {
			again = append(again, task)
		} else {
			task.Done(cmp.Or(err, results[i]))
		}
	}
	l.putBack(again)
	if l.Committed != nil {
		l.Committed()
	}
	if err == nil {
		l.lastCommit = l.Now()
	}
	return err
}

// creditStall gives back the time that the loop has lost since it last took tasks from the queue.
func (l *Loop) creditStall(e env.Env) {
	switch lost := time.Since(l.freeAt); {
	case l.IsSimulated() || l.lastCommit.IsZero() || lost < shortestStall && e.Now.Sub(l.lastCommit) < downtime:
	case e.Now.Sub(l.lastCommit) >= downtime || lost >= downtime:
		// The wall clock also shows a suspension of the machine, which the monotonic one may not.
		l.resumeOnline(e, e.Now.Add(-max(lost, e.Now.Sub(l.lastCommit))))
	default:
		schedule.AddStall(e.Tx, lost)
	}
}

// measure records the writer's time for one kind of work.
func (l *Loop) measure(kind string, began time.Time) {
	took := time.Since(began)
	l.metrics.Writer(kind, took)
	if took >= slowTask && !l.IsSimulated() {
		l.log.Warn("slow work has held up the database, and the clocks get that time back", "kind", kind, "took",
			took.Round(time.Millisecond))
	}
}

// fireDeadlines fires those that are due, and gives the time of the next, or zero.
func (l *Loop) fireDeadlines(tx *store.Tx, now time.Time) time.Time {
	for {
		d, found := schedule.Next(tx)
		if !found || d.Due.After(now) {
			return d.Due
		}
		began, key := time.Now(), deadlineKey{d.Kind, d.Subject}
		err := tx.Try(func() error {
			d.Kind.Clear(tx, d.Subject)
			return l.features.FallDue(l.Env(tx, now), d)
		})
		l.measure("deadline "+string(d.Kind), began)
		if err == nil {
			delete(l.failures, key)
			continue
		}
		l.Report("a deadline failed", fmt.Errorf("%s %d: %w", d.Kind, d.Subject, err))
		d.Kind.SetOn(tx, d.Subject, now.Add(min(firstRetry<<min(l.failures[key], 16), longestRetry)), d.Network)
		l.failures[key]++
	}
}

// startDeliveries starts those that are due, and gives how long the loop may sleep.
func (l *Loop) startDeliveries(now time.Time) time.Duration {
	var due []*outbox.Delivery
	var wake time.Time
	var stepIsDue bool
	l.Report("cannot read the outbox", l.DB.Transact(func(tx *store.Tx) error {
		defer l.measure("outbox", time.Now())
		due, wake = l.Deliverer.Due(l.Env(tx, now))
		stepIsDue = l.skipPauses(tx, now)
		if d, found := schedule.Next(tx); found && (wake.IsZero() || d.Due.Before(wake)) {
			wake = d.Due
		}
		return nil
	}))
	for _, d := range due {
		l.Go("", func(ctx context.Context) {
			ctx, cancel := withGrace(ctx)
			defer cancel()
			d.Make(ctx)
			l.metrics.Delivery(d.Outcome())
		}, Task{
			Kind:      Named("delivered"),
			Unhurried: true,
			Work:      func(e env.Env) error { l.Deliverer.Finish(e, d); return nil },
			Done:      func(err error) { l.Deliverer.Release(d, l.Now(), err == nil) },
		})
	}
	if stepIsDue {
		return 0
	}
	if l.pending == 0 {
		l.idle(wake)
	}
	if wake.IsZero() || l.IsSimulated() {
		return heartbeat
	}
	return min(heartbeat, time.Until(wake))
}

// withGrace gives a context that outlasts ctx a little, so that stopping does not cut off a message
// that has as good as arrived, which would then be sent twice.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	const grace = 2 * time.Second
	graceful, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return graceful, func() { stop(); cancel() }
}
