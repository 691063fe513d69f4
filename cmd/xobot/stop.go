package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

const (
	// stopTimeout is less than the 10 s after which Docker kills.
	stopTimeout = 8 * time.Second
	// Within duplicateWindow, a second signal is taken for a copy of the first: some senders signal the process and
	// then its group.
	duplicateWindow = 200 * time.Millisecond
)

// untilSignal gives a context that ends at Ctrl-C or SIGTERM. A second signal, or too long a wait, ends the
// process, which is as safe for the database as any crash.
func untilSignal() context.Context {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		fmt.Fprintln(os.Stderr, "xobot:", awaitForcedStop(signals, stop))
		os.Exit(1)
	}()
	return ctx
}

// awaitForcedStop calls stop at the first signal, and says why it has given up waiting for that to work.
func awaitForcedStop(signals <-chan os.Signal, stop func()) string {
	<-signals
	stop()
	overdue := time.After(stopTimeout)
	for first := time.Now(); ; {
		select {
		case <-signals:
			if time.Since(first) > duplicateWindow {
				return "stopped at once, by a second signal"
			}
		case <-overdue:
			return fmt.Sprintf("stopped by force, after waiting %s", stopTimeout)
		}
	}
}
