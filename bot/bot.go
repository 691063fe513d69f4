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
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/dispatch"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/store"
	"xobot/bot/internal/think"
	"xobot/game/engine"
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
	// remote is nil without NATS.
	remote *think.Remote
}

// Open opens the database. An error is one line that tells the operator what to do.
func Open(ctx context.Context, config Config) (*Bot, error) { return open(ctx, config, features()) }

func open(ctx context.Context, config Config, features []feature.Feature) (*Bot, error) {
	b := &Bot{database: config.Database, log: cmp.Or(config.Log, slog.Default()), metrics: metrics.New()}
	b.services = &command.Bot{
		Platforms: map[chat.Network]chat.Platform{}, Log: b.log,
		Rand: rand.New(rand.NewPCG(cmp.Or(config.Seed, rand.Uint64()), 0)), Repeatable: config.Seed != 0,
	}
	b.dispatcher = &dispatch.Dispatcher{Bot: b.services, Metrics: b.metrics}
	set, err := feature.NewSet(b.services, slices.Concat(features, []feature.Feature{b.dispatcher.Feature()}))
	if err != nil {
		return nil, err
	}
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
		b.services.Loop = b.loop
		err = db.Transact(func(tx *store.Tx) error { feature.Started.Fire(b.loop.Env(tx, b.Now()), struct{}{}); return nil })
	}
	if err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("cannot write the database %s (%w): check its owner and the room on its disk, "+
			"or set XOBOT_DB to another file", config.Database, err)
	}
	b.services.Thinker = timedThinker{b.services.Pool, b.metrics}
	if config.NATS.URL != "" {
		if b.remote, err = think.NewRemote(think.Access(config.NATS), b.services.Pool, b.log); err != nil {
			_ = db.Close()
			return nil, err
		}
		b.services.Thinker = timedThinker{b.remote, b.metrics}
	}
	return b, nil
}

// timedThinker records how long each turn waited before it was thought about.
type timedThinker struct {
	think.Thinker
	metrics *metrics.Set
}

func (t timedThinker) Think(ctx context.Context, job engine.Job) (think.Thought, error) {
	thought, err := t.Thinker.Think(ctx, job)
	if err == nil {
		t.metrics.ThinkingWait(thought.Waited)
	}
	return thought, err
}

// Close leaves NATS, stops any outside engines and closes the database, once Run has returned.
func (b *Bot) Close() error {
	if b.remote != nil {
		b.remote.Close()
	}
	b.services.Pool.Close()
	return b.loop.DB.Close()
}

// Now gives the bot's time.
func (b *Bot) Now() time.Time { return b.loop.Now() }

// Settle waits until the running bot has done all that it can without time passing: events, Xobot's
// replies and deliveries.
func (b *Bot) Settle(ctx context.Context) error { return b.loop.Settle(ctx, 0) }

// Advance moves simulated time on, from deadline to deadline, and settles.
func (b *Bot) Advance(ctx context.Context, by time.Duration) error {
	if !b.loop.IsSimulated() || by < 0 {
		return errors.New("only simulated time can be advanced, and only forwards")
	}
	return b.loop.Settle(ctx, by)
}
