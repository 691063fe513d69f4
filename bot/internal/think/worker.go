package think

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"xobot/game/engine"
)

// drainTimeout is how long a stopping worker goes on with its jobs, which is less than the program has for stopping.
const drainTimeout = 6 * time.Second

var errStopping = errors.New("the worker is stopping")

// worker does jobs for bots on other machines, one job on each core.
type worker struct {
	name string
	conn *natsConn
	idle slots
	log  *slog.Logger
}

// Work takes jobs until ctx ends, and then finishes those that it has or hands them back. It outlasts any outage
// of NATS, but not having its credentials refused at the start. engines is as for NewPool.
func Work(ctx context.Context, access Access, cores int, engines string, log *slog.Logger) error {
	host, _ := os.Hostname()
	w := &worker{name: fmt.Sprintf("%s/%d", host, os.Getpid()), idle: make(slots, cores), log: log}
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
	if errors.Is(w.conn.firstFailure, nats.ErrAuthorization) {
		return cannotConnect(w.conn.firstFailure)
	}
	roll, err := w.conn.Subscribe(rollSubject, func(call *nats.Msg) {
		_ = call.Respond(encode(workerInfo{Version: version, Cores: cores}))
	})
	if err != nil {
		return cannotConnect(err)
	}
	log.Info("the worker has started", "worker", w.name, "cores", cores)

	working, handBack := context.WithCancelCause(context.WithoutCancel(ctx))
	defer handBack(nil)
	var jobs sync.WaitGroup
	err = w.takeJobs(ctx, func(offer *nats.Msg, s *slot) {
		jobs.Go(func() { w.answer(working, offer, s) })
	})
	defer time.AfterFunc(drainTimeout, func() { handBack(errStopping) }).Stop()
	_ = roll.Unsubscribe()
	log.Info("the worker takes no more jobs, and is finishing its own")
	jobs.Wait()
	// Closing at once could cut off the last answer.
	if w.conn.up.Load() {
		_ = w.conn.FlushTimeout(silenceTimeout)
	}
	return err
}

func (w *worker) takeJobs(ctx context.Context, begin func(*nats.Msg, *slot)) error {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case s := <-w.idle:
			offer, err := w.nextOffer(ctx)
			if err == nil {
				begin(offer, s)
				continue
			}
			w.idle <- s
			if ctx.Err() == nil {
				return cannotConnect(err)
			}
		}
	}
	return nil
}

// nextOffer joins the queue group for one message. The server counts it, so a busy worker is offered nothing,
// and one that has died unnoticed loses only one offer.
func (w *worker) nextOffer(ctx context.Context) (*nats.Msg, error) {
	member, err := w.conn.QueueSubscribeSync(jobsSubject, queueGroup)
	if err != nil {
		return nil, err
	}
	// This fails where the message has already ended the subscription.
	defer func() { _ = member.Unsubscribe() }()
	if err := member.AutoUnsubscribe(1); err != nil {
		return nil, err
	}
	// A bot that misses this offers its job again anyway.
	_ = w.conn.Publish(freeSubject, nil)
	return member.NextMsgWithContext(ctx)
}

// answer gives the slot back before it reports, so that the bot's next job finds it free.
func (w *worker) answer(ctx context.Context, offer *nats.Msg, s *slot) {
	var last report
	if job, err := decodeJob(offer.Data); err != nil {
		w.log.Warn("a job was refused", "error", err)
		last = report{State: refused, Error: err.Error()}
	} else {
		last = w.think(ctx, job, s, offer.Reply)
	}
	w.idle <- s
	last.Worker = w.name
	// If this is lost, the bot has the job done again.
	_ = w.conn.Publish(offer.Reply, encode(last))
}

func (w *worker) think(ctx context.Context, job engine.Job, s *slot, inbox string) report {
	var heartbeats sync.WaitGroup
	defer heartbeats.Wait()
	ctx, stop := context.WithTimeout(ctx, jobTimeout(job))
	defer stop()
	heartbeats.Go(func() {
		defer stop()
		w.sendHeartbeats(ctx, inbox)
	})
	began := time.Now()
	thought, err := s.think(ctx, job, began, nil)
	if err != nil {
		if ctx.Err() == nil {
			w.log.Error("the engine failed", "moves", job.Game.Moves().String(), "error", err)
		} else {
			err = context.Cause(ctx)
		}
		return report{State: failed, Error: fmt.Sprintf("%.200s", err.Error())}
	}
	return report{State: done, Plays: playsOf(thought.Actions), Took: time.Since(began) - thought.Waited, Nodes: thought.Nodes}
}

// sendHeartbeats returns when ctx ends, or when the bot does not reply because it has cancelled the job or died.
// The first heartbeat acknowledges the offer.
func (w *worker) sendHeartbeats(ctx context.Context, inbox string) {
	for data := encode(report{Worker: w.name, State: thinking}); ctx.Err() == nil; {
		asking, cancel := context.WithTimeout(ctx, silenceTimeout)
		_, err := w.conn.RequestWithContext(asking, inbox, data)
		cancel()
		if err != nil {
			return
		}
		select {
		case <-time.After(heartbeatInterval):
		case <-ctx.Done():
		}
	}
}
