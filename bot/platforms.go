package bot

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/dispatch"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
)

// startUp is how long a platform that has yet to come online can fail the whole start.
const startUp = time.Minute

// Run serves the platforms until ctx ends, when it returns nil. A platform that fails at the start, as
// with a wrong token, ends it with that error. One that fails later is logged and stays offline, and Run
// returns only when none is left, with the last one's error. It may be called once.
func (b *Bot) Run(ctx context.Context, platforms ...chat.Platform) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for _, platform := range platforms {
		b.services.Platforms[platform.Network()] = platform
		b.loop.Serve(platform)
	}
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
			in := &dispatch.Inbox{Dispatcher: b.dispatcher, Platform: platform}
			err := platform.Run(ctx, in)
			if ctx.Err() == nil {
				in.Offline(0)
			}
			failedStart := err != nil && !in.WasOnline.Load() && time.Since(started) < startUp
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
	b.loop.Run(ctx)
	running.Wait()
	return verdict
}

// checkSimulation keeps simulated time, which turns months and decays ratings, away from a real club.
func (b *Bot) checkSimulation() error {
	return b.loop.DB.Transact(func(tx *store.Tx) error {
		for _, network := range schedule.Networks(tx) {
			if b.loop.IsSimulated() && b.services.Platforms[network] == nil {
				return fmt.Errorf("this database has served %s, and simulated time would change its ratings: "+
					"set XOBOT_DB to another file", network)
			}
		}
		return nil
	})
}
