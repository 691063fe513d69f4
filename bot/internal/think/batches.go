package think

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"xobot/game/engine/lab/selfplay"
)

// A batch is large, so it is offered sparingly.
const (
	// batchOfferInterval is how often one is offered when no worker has said that it is free.
	batchOfferInterval = 10 * time.Second
	// restAfterFault is how long none is offered after a worker has failed one or handed it back.
	restAfterFault = time.Second
	// Each offer in a row that gets no answer doubles the rest, up to longestRest. An offer carries the network, so on a slow
	// link it would hold up that worker's turns for games again and again.
	longestRest = time.Minute
)

// Batches has workers play batches of self-play. It logs each trouble once, however often that comes.
type Batches struct {
	conn *natsConn
	log  *slog.Logger
	// freed gets a value when a worker says that it has an unused core.
	freed chan struct{}
	// anyTaken is set once a worker has answered an offer.
	anyTaken atomic.Bool

	mu        sync.Mutex
	logged    map[string]bool
	restUntil time.Time
}

// NewBatches connects to NATS, or keeps trying. It fails for settings that can never work, and for refused credentials.
func NewBatches(access Access, log *slog.Logger) (*Batches, error) {
	// The connection would log an outage for as long as it lasts.
	c, err := dial(access, "xobot-lab train", slog.New(slog.DiscardHandler))
	if err != nil {
		return nil, err
	}
	b := &Batches{conn: c, log: log, freed: make(chan struct{}, 1), logged: map[string]bool{}}
	if err := c.refusal(); err != nil {
		c.Close()
		return nil, err
	}
	if _, err := c.Subscribe(freeForBatchSubject, func(*nats.Msg) { trySend(b.freed, struct{}{}) }); err != nil {
		c.Close()
		return nil, cannotConnect(err)
	}
	return b, nil
}

// Close leaves NATS. Workers drop their batches at the next heartbeat.
func (b *Batches) Close() { b.conn.Close() }

// Start returns when a worker has taken the batch, however long that is. It fails if ctx ends or no worker ever could.
// finish must be called at once. It waits for the games and checks them, and fails if the worker does or ctx ends.
func (b *Batches) Start(ctx context.Context, batch selfplay.Batch) (finish func() (selfplay.Games, error), err error) {
	if err := checkBatchLimits(batch); err != nil {
		return nil, b.unsuitable(err)
	}
	encoded, rest := encodeBatch(batch), restAfterFault
	for sleep(ctx, b.restLeft()) {
		if !b.conn.up.Load() {
			b.warnOnce("NATS cannot be reached, so this machine plays alone until it can",
				"error", cmp.Or(b.conn.firstFailure, nats.ErrDisconnected))
			b.rest(restAfterFault)
			continue
		}
		// The server's limit is 0 while it has yet to tell it.
		if limit := min(maxBatchBytes, cmp.Or(int(b.conn.MaxPayload()), maxBatchBytes)); len(encoded) > limit {
			return nil, b.unsuitable(fmt.Errorf("a batch with its network is over the %d bytes that a message may have", limit))
		}
		a, err := startAttempt(ctx, b.conn, batchJobs, encoded)
		switch {
		case err == nil:
			b.anyTaken.Store(true)
			return func() (selfplay.Games, error) { return b.finish(ctx, a, batch) }, nil
		case errors.Is(err, errNoFreeWorker):
			b.awaitWorker(ctx)
		default:
			b.recordFault(ctx, nil, cmp.Or(b.conn.denial(), err), rest)
			rest = min(2*rest, longestRest)
		}
	}
	return nil, ctx.Err()
}

func (b *Batches) awaitWorker(ctx context.Context) {
	if !b.anyTaken.Load() {
		b.warnOnce("no worker is free for self-play, so this machine plays alone until one is")
	}
	select {
	case <-b.freed:
	case <-time.After(batchOfferInterval):
	case <-ctx.Done():
	}
}

func (b *Batches) finish(ctx context.Context, a *attempt, batch selfplay.Batch) (games selfplay.Games, err error) {
	if err = a.await(ctx, batchTimeout+silenceTimeout, func(report) error { return nil }); err == nil {
		games, err = checkGames(ctx, batch, a.latest)
	}
	if err != nil {
		b.recordFault(ctx, a, err, restAfterFault)
	}
	return games, err
}

// recordFault passes over an attempt that was cancelled. The attempt may be nil.
func (b *Batches) recordFault(ctx context.Context, a *attempt, err error, rest time.Duration) {
	if ctx.Err() != nil {
		return
	}
	b.rest(rest)
	if !errors.Is(err, errBusy) {
		b.warnOnce("a worker failed, so the batch is played again", "worker", a.worker(), "fault", err)
	}
}

func (b *Batches) unsuitable(err error) error {
	b.warnOnce("workers cannot take such batches, so this machine plays them", "cause", err)
	return err
}

func (b *Batches) rest(duration time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if end := time.Now().Add(duration); end.After(b.restUntil) {
		b.restUntil = end
	}
}

func (b *Batches) restLeft() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return time.Until(b.restUntil)
}

func (b *Batches) warnOnce(message string, attributes ...any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if key := fmt.Sprint(message, attributes); !b.logged[key] {
		b.logged[key] = true
		b.log.Warn(message, attributes...)
	}
}
