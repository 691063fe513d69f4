package think

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"github.com/nats-io/nats.go"
)

// longestBatchStall is longer than longestStall, since nobody waits for a batch and more work is lost with one.
const longestBatchStall = 30 * time.Second

// playBatch uses a core that nothing else wants, and hands the batch back if there is none at the start, or none for
// longestBatchStall.
func (w *worker) playBatch(ctx context.Context, offer *nats.Msg) (last report) {
	if len(w.idle) == 0 {
		return report{State: busy}
	}
	// The offer is acknowledged first, since a slow or busy machine takes long to decode a megabyte.
	ctx, stop := w.keepAlive(ctx, offer.Reply, batchTimeout, heartbeatInterval, nil)
	defer stop()
	batch, err := decodeBatch(offer.Data)
	if err != nil {
		return w.refuse(err)
	}
	// The worker's games must outlive any network that it is sent.
	defer func() {
		if value := recover(); value != nil {
			w.log.Error("self-play failed", "panic", value, "stack", string(debug.Stack()))
			last = failure(errors.New("self-play panicked: see the worker's log"))
		}
	}()
	core := &loan{from: &w.cores, background: true}
	defer core.giveBack()
	ctx, batch.Pause = borrow(ctx, core, longestBatchStall)
	games, err := batch.Play(ctx)
	switch cause := context.Cause(ctx); {
	case err == nil:
		return reportOfGames(games)
	case errors.Is(cause, errBusy):
		return report{State: busy}
	case cause != nil:
		return failure(cause)
	default:
		// The network cannot be read.
		return w.refuse(err)
	}
}
