// Package wait has the ways in which adapters wait in real time.
package wait

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// Sleep reports whether all of d passed before ctx ended.
func Sleep(ctx context.Context, d time.Duration) bool {
	return For(ctx, time.After(d)) == nil
}

// For returns nil once signal yields a value or is closed, or the error of ctx if that ends first.
func For[T any](ctx context.Context, signal <-chan T) error {
	select {
	case <-signal:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Backoff gives pauses between attempts that double from first up to longest, without jitter.
func Backoff(first, longest time.Duration) backoff.BackOff {
	return &backoff.ExponentialBackOff{InitialInterval: first, Multiplier: 2, MaxInterval: longest}
}
