package think

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"xobot/game/engine"
)

const (
	// maxAttempts is how often workers may fail a job before it is kept on this machine.
	maxAttempts = 3
	// offerInterval is how often a waiting job is offered when no worker has said that it is free.
	offerInterval = 500 * time.Millisecond
)

// Remote is the Thinker and Analyst that uses workers. Turns wait here, and the first in the queue takes a worker's free core or
// else one of the pool's, whichever comes first. So nothing depends on there being any workers.
type Remote struct {
	pool  *Pool
	conn  *natsConn
	log   *slog.Logger
	queue queue
	// freed gets a value when a worker says that it has a free core.
	freed   chan struct{}
	breaker breaker
	// analysisBreaker is apart, so that faults in analysis keep no game from the workers.
	analysisBreaker breaker
	// lastAnalysed is when a worker was last heard to be analysing, if ever.
	lastAnalysed atomic.Pointer[time.Time]
}

// NewRemote connects to NATS, or keeps trying. It fails only for settings that can never work.
func NewRemote(access Access, pool *Pool, log *slog.Logger) (*Remote, error) {
	c, err := dial(access, "xobot", log)
	if err != nil {
		return nil, err
	}
	r := &Remote{pool: pool, conn: c, log: log, freed: make(chan struct{}, 1)}
	if _, err := c.Subscribe(freeSubject, func(*nats.Msg) { trySend(r.freed, struct{}{}) }); err != nil {
		c.Close()
		return nil, cannotConnect(err)
	}
	return r, nil
}

// Close leaves NATS. The pool stays open.
func (r *Remote) Close() { r.conn.Close() }

// Think implements Thinker. No fault of a worker or of NATS is an error.
func (r *Remote) Think(ctx context.Context, job engine.Job) (Thought, error) {
	asked := time.Now()
	if !suitsWorker(job) {
		return r.pool.thinkSince(ctx, job, asked)
	}
	// From here on the job is as a worker will read it, so that it has one answer wherever it is done.
	encoded := encodeJob(job)
	job, err := decodeJob(encoded)
	if err != nil {
		return Thought{}, fmt.Errorf("copying the job: %w", err)
	}
	for range maxAttempts {
		a, s, err := r.findCore(ctx, job, encoded, asked)
		if s != nil {
			return r.pool.thinkOn(ctx, s, job, asked)
		}
		if a != nil {
			var thought Thought
			thought, err = a.finish(ctx, job, asked)
			if err == nil {
				r.breaker.recordSuccess()
				return thought, nil
			}
		}
		if ctx.Err() != nil {
			return Thought{}, ctx.Err()
		}
		r.log.Warn("a worker failed, so the job is done again", "worker", a.worker(), "moves", job.Game.Moves().String(), "fault", err)
		if isWorkersFault(err) {
			r.breaker.recordFault(r.log, "the workers keep failing, so the bot thinks alone for a while: check their logs")
		}
	}
	return r.pool.thinkSince(ctx, job, asked)
}

// findCore waits in the queue, and gives one of three: an attempt that a worker has begun, a slot of the pool, or an error.
func (r *Remote) findCore(ctx context.Context, job engine.Job, encoded []byte, asked time.Time) (*attempt, *slot, error) {
	entry := r.queue.join(asked, job.Power)
	defer r.queue.leave(entry)
	for ctx.Err() == nil {
		if !r.queue.isFirst(entry) {
			select {
			case <-entry.moved:
			case <-ctx.Done():
			}
			continue
		}
		if r.conn.up.Load() && !r.breaker.isOpen() {
			if a, err := startAttempt(ctx, r.conn, turnJobs, encoded); !errors.Is(err, errNoFreeWorker) {
				return a, nil, err
			}
		}
		untilNextOffer, cancel := context.WithTimeout(ctx, offerInterval)
		s := r.pool.awaitSlot(untilNextOffer, entry.moved, r.freed)
		cancel()
		if s != nil {
			return nil, s, nil
		}
	}
	return nil, nil, ctx.Err()
}
