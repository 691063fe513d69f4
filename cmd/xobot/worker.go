package main

import (
	"cmp"
	"context"
	"runtime"

	"xobot/bot"
	"xobot/cmd/internal/natsflags"
)

// natsAccess is a setting of the worker, and of every command that runs the bot. It converts to bot.NATS.
type natsAccess = natsflags.Access

type workerCommand struct {
	outsideEngine
	logging
	NATS  natsAccess `embed:""`
	Cores int        `env:"XOBOT_CORES" placeholder:"N" help:"How many jobs to take at once (default: one for each core)."`
}

func (w *workerCommand) Run(ctx context.Context) error {
	// With a goroutine thinking on each of Go's processors, an offer would wait up to 10 ms to be read. So there is one to spare.
	cores := cmp.Or(w.Cores, runtime.GOMAXPROCS(0))
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
	return bot.Work(ctx, bot.WorkerConfig{NATS: bot.NATS(w.NATS), Cores: cores, Engine: w.Engine, Log: w.logger()})
}
