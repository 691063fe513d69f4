// Package lab lets developers' tools use the bot's workers. It promises nothing to other programs.
package lab

import (
	"log/slog"

	"xobot/bot/internal/think"
)

// NATS is as bot.NATS.
type NATS = think.Access

// Workers play batches of self-play, as train.Workers.
type Workers = think.Batches

// ConnectWorkers fails for settings that can never work and for refused credentials, but not for an absent server.
func ConnectWorkers(nats NATS, log *slog.Logger) (*Workers, error) {
	return think.NewBatches(nats, log)
}
