package bot

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/features/permissions"
)

// startUp is how long a platform that has yet to come online can fail the whole start.
const startUp = time.Minute

// Run serves the platforms until ctx ends, when it returns nil. A platform that fails at the start, as
// with a wrong token, ends it with that error. One that fails later is logged and stays offline, and Run
// returns only when none is left, with the last one's error. It may be called once.
func (b *Bot) Run(ctx context.Context, platforms ...chat.Platform) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	b.admit(platforms)
	if err := b.checkSimulation(); err != nil {
		return err
	}
	var (
		running sync.WaitGroup
		left    atomic.Int32
		first   sync.Once
		verdict error
	)
	left.Store(int32(len(platforms)))
	started := time.Now()
	for _, platform := range platforms {
		running.Go(func() {
			in := &usedInbox{Inbox: inbox{bot: b, platform: platform}}
			err := platform.Run(ctx, in)
			if ctx.Err() == nil {
				in.Offline(0)
			}
			failedStart := err != nil && !in.wasOnline.Load() && time.Since(started) < startUp
			switch {
			case left.Add(-1) == 0, failedStart:
				first.Do(func() { verdict = err })
				stop()
			case err != nil && ctx.Err() == nil:
				b.log.Error("a platform has stopped, and its players' clocks stand still until the bot is restarted; the others go on",
					"network", platform.Network(), "error", err)
			}
		})
	}
	b.loop(ctx)
	running.Wait()
	return verdict
}

// admit makes the platforms known to the parts of the bot that call them.
func (b *Bot) admit(platforms []chat.Platform) {
	watch := &permissions.Watch{Platforms: map[chat.Network]chat.Platform{}, Log: b.log}
	b.deadlines[permissions.Deadline] = watch.Check
	b.hearing = hearing{}
	for _, platform := range platforms {
		network := platform.Network()
		watch.Platforms[network] = platform
		b.platforms[network] = &outlet{Platform: platform, bot: b, watch: watch}
		if prober, ok := platform.(chat.Prober); ok && !b.queue.simulated() {
			b.hearing[network] = &ear{prober: prober}
		}
	}
}

// usedInbox remembers whether its platform has ever been online.
type usedInbox struct {
	chat.Inbox
	wasOnline atomic.Bool
}

func (in *usedInbox) Online() {
	in.wasOnline.Store(true)
	in.Inbox.Online()
}
