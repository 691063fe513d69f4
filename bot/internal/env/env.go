// Package env is what every change to the club runs in: a transaction and a time. It has no words, so the model
// that is built on it serves any front end.
package env

import (
	"time"

	"xobot/bot/internal/store"
)

// Env is one task's part of a transaction.
type Env struct {
	Tx *store.Tx
	// Now is when the task was queued, such as when its event was received.
	Now time.Time
	// Listeners hears the hooks that are fired. It is nil if nobody listens.
	Listeners Listeners
}

// Hook names something that features can react to. T says what happened. The name must be unique.
type Hook[T any] string

// Fire calls the hook's listeners at once, in the order of the list of features. A listener's error fails the
// transaction, as a statement's does.
func (h Hook[T]) Fire(e Env, what T) {
	if e.Listeners != nil {
		e.Listeners.Fire(e, string(h), what)
	}
}

// Listeners is the untyped side of Hook.Fire: what is the T of the hook that has the name.
type Listeners interface {
	Fire(e Env, hook string, what any)
}
