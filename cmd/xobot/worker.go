package main

import (
	"context"

	"xobot/bot"
)

// natsAccess is a setting of the worker, and of every command that runs the bot. It converts to bot.NATS.
type natsAccess struct {
	URL         string `name:"nats" env:"XOBOT_NATS" group:"Workers" placeholder:"URL" help:"${natsHelp}"`
	Credentials string `name:"nats-creds" env:"XOBOT_NATS_CREDS" group:"Workers" placeholder:"FILE" help:"A NATS creds file."`
	NKey        string `name:"nats-nkey" env:"XOBOT_NATS_NKEY" group:"Workers" placeholder:"FILE" help:"${natsNKeyHelp}"`
	CA          string `name:"nats-ca" env:"XOBOT_NATS_CA" group:"Workers" placeholder:"FILE" help:"${natsCAHelp}"`
	Certificate string `name:"nats-cert" env:"XOBOT_NATS_CERT" group:"Workers" placeholder:"FILE" help:"A client certificate."`
	Key         string `name:"nats-key" env:"XOBOT_NATS_KEY" group:"Workers" placeholder:"FILE" help:"The client certificate's key."`
}

type workerCommand struct {
	outsideEngine
	logging
	NATS  natsAccess `embed:""`
	Cores int        `env:"XOBOT_CORES" placeholder:"N" help:"How many jobs to take at once (default: one for each core)."`
}

func (w *workerCommand) Run(ctx context.Context) error {
	return bot.Work(ctx, bot.WorkerConfig{NATS: bot.NATS(w.NATS), Cores: w.Cores, Engine: w.Engine, Log: w.logger()})
}
