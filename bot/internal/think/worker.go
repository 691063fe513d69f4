package think

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/errgroup"

	"xobot/game/engine/analysis"
)

const (
	// drainTimeout is how long a stopping worker goes on with its jobs, which is less than the program has for stopping.
	drainTimeout = 6 * time.Second
	// longestStall is how long an analysis waits for games to leave it a core, before it is handed back.
	longestStall = 2 * time.Second
)

var errStopping = errors.New("the worker is stopping")

// worker does jobs for bots on other machines, one job on each core. An analysis or a batch only has its core on loan.
type worker struct {
	cores
	analysers analysers
	name      string
	conn      *natsConn
	log       *slog.Logger
	// urgentJobs counts the turns and analyses in hand. A core that they do not need is idle, or has a batch that gives way.
	urgentJobs atomic.Int32
}

// Work takes jobs until ctx ends, and then finishes those that it has or hands them back. It outlasts any outage
// of NATS, but not having its credentials refused at the start. engines is as for NewPool.
func Work(ctx context.Context, access Access, size int, engines string, log *slog.Logger) error {
	host, _ := os.Hostname()
	w := &worker{name: fmt.Sprintf("%s/%d", host, os.Getpid()), cores: cores{idle: make(slots, size)}, log: log}
	if err := fillSlots(engines, log, w.idle); err != nil {
		return err
	}
	defer w.idle.stopEngines()
	conn, err := dial(access, "xobot worker "+w.name, log)
	if err != nil {
		return err
	}
	w.conn = conn
	defer w.conn.Close()
	if err := w.conn.refusal(); err != nil {
		return err
	}
	roll, err := w.conn.Subscribe(rollSubject, func(call *nats.Msg) {
		_ = call.Respond(encode(workerInfo{Version: version, Cores: size}))
	})
	if err != nil {
		return cannotConnect(err)
	}
	log.Info("the worker has started", "worker", w.name, "cores", size)

	working, handBack := context.WithCancelCause(context.WithoutCancel(ctx))
	defer handBack(nil)
	takers, taking := errgroup.WithContext(ctx)
	takers.Go(func() error { return w.takeJobs(taking, working, turnJobs, w.think) })
	takers.Go(func() error { return w.takeJobs(taking, working, analysisJobs, w.analyse) })
	takers.Go(func() error { return w.takeJobs(taking, working, batchJobs, w.playBatch) })
	<-taking.Done()
	defer time.AfterFunc(drainTimeout, func() { handBack(errStopping) }).Stop()
	_ = roll.Unsubscribe()
	log.Info("the worker takes no more jobs, and is finishing its own")
	err = takers.Wait()
	// Closing at once could cut off the last answer.
	if w.conn.up.Load() {
		_ = w.conn.FlushTimeout(silenceTimeout)
	}
	return err
}

// handler does the job in an offer, and gives the last report on it.
type handler func(ctx context.Context, offer *nats.Msg) report

// takeJobs takes one kind of job until ctx ends, as many at once as there are cores. It does them under working, and
// returns when they have ended.
func (w *worker) takeJobs(ctx, working context.Context, kind jobKind, do handler) error {
	var jobs sync.WaitGroup
	defer jobs.Wait()
	for taken := make(chan struct{}, cap(w.idle)); ctx.Err() == nil; {
		select {
		case taken <- struct{}{}:
		case <-ctx.Done():
			return nil
		}
		offer, err := w.nextOffer(ctx, kind)
		if err != nil {
			if ctx.Err() != nil {
				break
			}
			return cannotConnect(err)
		}
		jobs.Go(func() {
			last := do(working, offer)
			// There is room before the report, so that the bot's next job finds it.
			<-taken
			last.Worker = w.name
			// If this is lost, the bot has the job done again.
			_ = w.conn.Publish(offer.Reply, encode(last))
		})
	}
	return nil
}

// nextOffer joins a kind's queue group for one message. The server counts it, so a busy worker is offered nothing,
// and one that has died unnoticed loses only one offer.
func (w *worker) nextOffer(ctx context.Context, kind jobKind) (*nats.Msg, error) {
	for kind.needsIdleCore && len(w.idle) == 0 {
		if !sleep(ctx, heartbeatInterval) {
			return nil, ctx.Err()
		}
	}
	member, err := w.conn.QueueSubscribeSync(kind.subject, queueGroup)
	if err != nil {
		return nil, err
	}
	// This fails where the message has already ended the subscription.
	defer func() { _ = member.Unsubscribe() }()
	if err := member.AutoUnsubscribe(1); err != nil {
		return nil, err
	}
	if kind.freeSubject != "" {
		// Whoever misses this offers the job again anyway.
		_ = w.conn.Publish(kind.freeSubject, nil)
	}
	return member.NextMsgWithContext(ctx)
}

func (w *worker) think(ctx context.Context, offer *nats.Msg) report {
	job, err := decodeJob(offer.Data)
	if err != nil {
		return w.refuse(err)
	}
	w.urgentJobs.Add(1)
	defer w.urgentJobs.Add(-1)
	ctx, stop := w.keepAlive(ctx, offer.Reply, jobTimeout(job.Power), heartbeatInterval, nil)
	defer stop()
	// No more turns are taken than there are slots, so this waits only for an analysis or a batch to pause.
	s := w.awaitSlot(ctx, nil, nil)
	if s == nil {
		return failure(context.Cause(ctx))
	}
	defer func() { w.idle <- s }()
	began := time.Now()
	thought, err := s.think(ctx, job, began, nil)
	switch {
	case err == nil:
		return report{State: done, Plays: playsOf(thought.Actions), Took: time.Since(began) - thought.Waited, Nodes: thought.Nodes}
	case ctx.Err() == nil:
		w.log.Error("the engine failed", "moves", job.Game.Moves().String(), "error", err)
	}
	return failure(cmp.Or(context.Cause(ctx), err))
}

// analyse uses a core that no game wants, and hands the job back if there is none at the start, or none for longestStall.
func (w *worker) analyse(ctx context.Context, offer *nats.Msg) report {
	job, err := decodeAnalysis(offer.Data)
	if err != nil {
		return w.refuse(err)
	}
	defer w.urgentJobs.Add(-1)
	if int(w.urgentJobs.Add(1)) > cap(w.idle) {
		return report{State: busy}
	}
	core := &loan{from: &w.cores, slice: analysisSlice}
	defer core.giveBack()
	var newest atomic.Pointer[finding]
	ctx, stop := w.keepAlive(ctx, offer.Reply, jobTimeout(job.Time), findingInterval, &newest)
	defer stop()
	ctx, job.Pause = borrow(ctx, core, longestStall)
	job.Report = func(result analysis.Result) { newest.Store(findingOf(result)) }
	result, err := w.analysers.analyse(ctx, job)
	switch {
	case err == nil:
		return report{State: done, Found: findingOf(result)}
	case errors.Is(context.Cause(ctx), errBusy):
		return report{State: busy}
	case ctx.Err() == nil:
		w.log.Error("the analyser failed", "job", string(encodeAnalysis(job)), "error", err)
	}
	return failure(cmp.Or(context.Cause(ctx), err))
}

// borrow waits for a loan's core, and gives the Pause that shares it. The context ends with errBusy if one wait lasts for
// patience. The caller must end ctx afterwards.
func borrow(ctx context.Context, core *loan, patience time.Duration) (_ context.Context, pause func()) {
	ctx, handBack := context.WithCancelCause(ctx)
	renew := func() {
		defer time.AfterFunc(patience, func() { handBack(errBusy) }).Stop()
		core.renew(ctx)
	}
	renew()
	return ctx, func() {
		if core.isDue() {
			renew()
		}
	}
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

func (w *worker) refuse(err error) report {
	w.log.Warn("a job was refused", "error", err)
	return report{State: refused, Error: err.Error()}
}

func failure(err error) report {
	return report{State: failed, Error: fmt.Sprintf("%.200s", err.Error())}
}

// keepAlive sends heartbeats until stop is called, each with whatever it can take from newest. The first acknowledges the
// offer. The context ends after the timeout, or when the bot does not reply because it has cancelled the job or died.
func (w *worker) keepAlive(
	ctx context.Context, inbox string, timeout, interval time.Duration, newest *atomic.Pointer[finding],
) (_ context.Context, stop func()) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	var heartbeats sync.WaitGroup
	heartbeats.Go(func() {
		defer cancel()
		for ctx.Err() == nil {
			heartbeat := report{Worker: w.name, State: thinking}
			if newest != nil {
				heartbeat.Found = newest.Swap(nil)
			}
			asking, cancel := context.WithTimeout(ctx, silenceTimeout)
			_, err := w.conn.RequestWithContext(asking, inbox, encode(heartbeat))
			cancel()
			if err != nil {
				return
			}
			sleep(ctx, interval)
		}
	})
	return ctx, func() { cancel(); heartbeats.Wait() }
}
