package think

import (
	"log/slog"
	"sync/atomic"
	"time"
)

const (
	maxFaultsInARow = 3
	cooldown        = time.Minute
)

// breaker is a circuit breaker. After maxFaultsInARow it opens for cooldown, and meanwhile an outside engine or
// the workers are not asked, so that not every move waits for them to fail.
type breaker struct {
	faultsInARow atomic.Int64
	openUntil    atomic.Pointer[time.Time]
}

func (b *breaker) isOpen() bool {
	until := b.openUntil.Load()
	return until != nil && time.Now().Before(*until)
}

func (b *breaker) recordSuccess() { b.faultsInARow.Store(0) }

// recordFault logs the message as an error if the breaker opens.
func (b *breaker) recordFault(log *slog.Logger, message string) {
	if b.faultsInARow.Add(1) >= maxFaultsInARow {
		b.openUntil.Store(new(time.Now().Add(cooldown)))
		log.Error(message, "rest", cooldown)
	}
}
