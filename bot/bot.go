// Package bot is Xobot itself: it takes the platforms' events through the command table, one
// transaction each, and delivers what comes of them. It never asks which platform it is on.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/desk"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/think"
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
	printer  *text.Printer
	commands command.Registry
	queue    *queue
	pool     *think.Pool

	// The rest belongs to the event loop's goroutine.
	db         *store.DB
	rand       *rand.Rand
	platforms  map[chat.Network]chat.Platform
	deadlines  command.Deadlines
	dispatcher *outbox.Dispatcher
	searches   searches
	background background
	limits     quota.Limiter
	hearing    hearing
	// lastCommit is when the loop last showed itself able to serve.
	lastCommit time.Time
	// outage is nil while commits succeed.
	outage *outage
}

// Open opens the database. An error is one line that tells the operator what to do.
func Open(ctx context.Context, config Config) (*Bot, error) {
	printer, err := text.English()
	if err != nil {
		return nil, err
	}
	log := cmp.Or(config.Log, slog.Default())
	pool, err := think.NewPool(config.Engine, log)
	if err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, config.Database)
	if err != nil {
		return nil, err
	}
	if db.BeforeUpgrade != "" {
		log.Warn("upgraded the database", "backup", db.BeforeUpgrade)
	}
	b := &Bot{
		database: config.Database, metrics: metrics.New(),
		log: log, pool: pool, printer: printer, commands: commandTable(), queue: newQueue(config.Start),
		db: db, rand: rand.New(rand.NewPCG(cmp.Or(config.Seed, rand.Uint64()), 0)),
		platforms: map[chat.Network]chat.Platform{}, deadlines: deadlineTable(),
		searches: searches{repeatable: config.Seed != 0, running: map[int64]*search{}},
	}
	db.EffectFailed = func(err error) { b.report("an effect of a commit failed", err) }
	b.dispatcher = outbox.NewDispatcher(b.platforms, views{table.Views{Scope: b.scope}}, b.log)
	if err := db.Transact(func(tx *store.Tx) error {
		schedule.AllOffline(tx)
		if last := schedule.LastAlive(tx); b.queue.simulated() && last.After(b.Now()) {
			b.queue = newQueue(last)
		}
		desk.Resume(b.scope(tx, b.Now()))
		return forgetEvents(b.scope(tx, b.Now()), 0)
	}); err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("cannot write the database %s (%w): check its owner and the room on its disk, or set XOBOT_DB to another file", config.Database, err)
	}
	if err := b.openThinkers(config.NATS); err != nil {
		_ = db.Close()
		return nil, err
	}
	return b, nil
}

// checkSimulation keeps simulated time, which turns months and decays ratings, away from a real club.
func (b *Bot) checkSimulation() error {
	return b.db.Transact(func(tx *store.Tx) error {
		for _, network := range schedule.Networks(tx) {
			if b.queue.simulated() && b.platforms[network] == nil {
				return fmt.Errorf("this database has served %s, and simulated time would change its ratings: set XOBOT_DB to another file", network)
			}
		}
		return nil
	})
}

// Close leaves NATS, stops any outside engines and closes the database, once Run has returned.
func (b *Bot) Close() error {
	b.closeThinkers()
	return b.db.Close()
}

// Now gives the bot's time.
func (b *Bot) Now() time.Time { return b.queue.now() }

// Settle waits until the running bot has done all that it can without time passing: events, Xobot's
// replies and deliveries.
func (b *Bot) Settle(ctx context.Context) error { return b.queue.settle(ctx, 0) }

// Advance moves simulated time on, from deadline to deadline, and settles.
func (b *Bot) Advance(ctx context.Context, by time.Duration) error {
	if !b.queue.simulated() || by < 0 {
		return errors.New("only simulated time can be advanced, and only forwards")
	}
	return b.queue.settle(ctx, by)
}
