// Package bot is Xobot itself: it takes the platforms' events through its features' commands, one
// transaction each, and delivers what comes of them. It never asks which platform it is on.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/clubsite"
	"xobot/bot/internal/command"
	"xobot/bot/internal/dispatch"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/pages"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/think"
	"xobot/bot/live"
)

// Config says how to run a bot.
type Config struct {
	// Database is the path of the SQLite file, which is created if need be.
	Database string
	// Start, if set, runs the bot on simulated time, which moves only by Advance. It begins there, or
	// where the database's games left off if that is later.
	Start time.Time
	// Seed, if not 0, makes lots and Xobot's moves repeatable: Xobot then counts positions, not time.
	Seed uint64
	// Engine, if set, names outside Gomocup engines to play for Xobot from 8 ms up: "PATH" for all win rules,
	// or "classic=PATH,renju=PATH".
	Engine string
	// NATS, if it has a URL, is where to find workers. Open does not need it to be reachable.
	NATS NATS
	// LiveBoard, if set, is what serves the bot's pages.
	LiveBoard live.Site
	// Log defaults to slog.Default.
	Log *slog.Logger
}

// Bot is one club keeper on one database. Its methods are safe for concurrent use.
type Bot struct {
	database string
	log      *slog.Logger
	metrics  *metrics.Set
	loop     *loop.Loop
	// services is the bot as its features see it.
	services   *command.Bot
	dispatcher *dispatch.Dispatcher
	features   *feature.Set
	pages      *pages.Hub
	clubs      *clubsite.Site
	// remote is nil without NATS.
	remote *think.Remote
}

// readers is how many jobs can read the database at once.
const readers = 2

// Open opens the database. An error is one line that tells the operator what to do.
func Open(ctx context.Context, config Config) (*Bot, error) { return open(ctx, config, features()) }

func open(ctx context.Context, config Config, features []feature.Feature) (*Bot, error) {
	if !config.Start.Before(endOfTime) {
		return nil, ErrEndOfTime
	}
	b := &Bot{database: config.Database, log: cmp.Or(config.Log, slog.Default()), metrics: metrics.New()}
	b.services = &command.Bot{
		Platforms: map[chat.Network]chat.Platform{}, Log: b.log, Metrics: b.metrics,
		Readers: store.NewReaders(config.Database, readers), LiveBoard: config.LiveBoard,
		Rand: rand.New(rand.NewPCG(cmp.Or(config.Seed, rand.Uint64()), 0)), Repeatable: config.Seed != 0,
	}
	b.dispatcher = dispatch.New(b.services)
	b.pages, b.clubs = pages.NewHub(b.services, config.Database, b.dispatcher), clubsite.New(b.services, config.Database)
	set, err := feature.NewSet(b.services,
		slices.Concat([]feature.Feature{b.pages.Feature(), b.clubs.Feature()}, features, []feature.Feature{b.dispatcher.Feature()}))
	if err != nil {
		return nil, err
	}
	b.features = set
	if b.services.Pool, err = think.NewPool(config.Engine, b.log); err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, config.Database)
	if err != nil {
		return nil, err
	}
	if db.BeforeUpgrade != "" {
		b.log.Warn("upgraded the database", "backup", db.BeforeUpgrade)
	}
	if b.loop, err = loop.New(db, config.Start, set, b.log, b.metrics); err == nil {
		b.services.Loop, b.loop.Committed, b.loop.Steps = b.loop, b.pages.Committed, set.Steps()
		err = db.Transact(func(tx *store.Tx) error { feature.Started.Fire(b.loop.Env(tx, b.Now()), struct{}{}); return nil })
	}
	if err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("cannot write the database %s (%w): check its owner and the room on its disk, "+
			"or set XOBOT_DB to another file", config.Database, err)
	}
	b.services.Thinker, b.services.Analyst = b.services.Pool, b.services.Pool
	if config.NATS.URL != "" {
		if b.remote, err = think.NewRemote(think.Access(config.NATS), b.services.Pool, b.log); err != nil {
			_ = db.Close()
			return nil, err
		}
		b.services.Thinker, b.services.Analyst = b.remote, b.remote
	}
	return b, nil
}

// Close leaves NATS, stops any outside engines and closes the database, once Run has returned.
func (b *Bot) Close() error {
	if b.remote != nil {
		b.remote.Close()
	}
	b.services.Pool.Close()
	return errors.Join(b.pages.Close(), b.clubs.Close(), b.services.Readers.Close(), b.loop.DB.Close())
}

// Now gives the bot's time.
func (b *Bot) Now() time.Time { return b.loop.Now() }

// Settle waits until the running bot has done all that it can without time passing: events, Xobot's replies, deliveries
// and the updates of live boards.
func (b *Bot) Settle(ctx context.Context) error { return b.settle(ctx, 0) }

func (b *Bot) settle(ctx context.Context, after time.Duration) error {
	if err := b.loop.Settle(ctx, after); err != nil || b.pages.IsEmpty() {
		return err
	}
	// An update can start a clock, which the pages are then told of.
	for range 2 {
		if err := errors.Join(b.pages.Settle(ctx), b.loop.Settle(ctx, 0)); err != nil {
			return err
		}
	}
	return nil
}

// endOfTime leaves room for every deadline before the year 10000, whose dates cannot be stored.
var endOfTime = time.Date(9990, time.January, 1, 0, 0, 0, 0, time.UTC)

// ErrEndOfTime refuses a Config.Start or an Advance that would take simulated time too far.
var ErrEndOfTime = errors.New("simulated time ends with the year 9989")

// Advance moves simulated time on, from deadline to deadline, and settles.
func (b *Bot) Advance(ctx context.Context, by time.Duration) error {
	if !b.loop.IsSimulated() || by < 0 {
		return errors.New("only simulated time can be advanced, and only forwards")
	}
	if !b.Now().Add(by).Before(endOfTime) {
		return ErrEndOfTime
	}
	return b.settle(ctx, by)
}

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
	if b.services.LiveBoard != nil {
		b.loop.Deliverer.Gallery.Folder = b.picturesURL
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
		in := b.dispatcher.InboxFor(platform)
		running.Go(func() {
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
	running.Go(func() { b.pages.Run(ctx, b.features.Screens) })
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

// Hints are what a console tells the person at its keyboard, outside the conversation.
type Hints struct {
	// Opening says what can be typed, and OnlyTalk why a line got no answer.
	Opening, OnlyTalk string
}

// ConsoleHints gives the hints for a BCP 47 tag, in English if there is no catalogue for it.
func ConsoleHints(locale string) Hints {
	printer := text.In(text.LanguageOf(locale))
	return Hints{Opening: printer.Label("console.opening"), OnlyTalk: printer.Label("console.only_talk")}
}
