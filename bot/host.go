package bot

import (
	"context"
	"fmt"
	"math/rand/v2"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
)

// host is the bot as the features see it.
type host struct{ *Bot }

func (h host) Rand() *rand.Rand { return h.rand }

func (h host) Abilities(in room.Chat) chat.Abilities {
	if platform := h.platforms[in.Network]; platform != nil {
		return platform.Abilities(in.Key)
	}
	return chat.Abilities{}
}

func (h host) Background(slow func(context.Context) func(command.Scope) error) {
	var then func(command.Scope) error
	h.inBackground(func(ctx context.Context) {
		defer func() {
			if value := recover(); value != nil {
				then = func(command.Scope) error { return fmt.Errorf("panic: %v", value) }
			}
		}()
		then = slow(ctx)
	}, func(s command.Scope) error { return then(s) }, func(error) {})
}

func (h host) Quotas() *quota.Limiter { return &h.limits }

func (h host) Post(work func(command.Scope) error) {
	// A bot that has stopped has no use for the job.
	_ = h.queue.put(job{work: work, insistent: true, done: func(err error) { h.report("a job failed", err) }})
}
