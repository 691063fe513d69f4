package simulation

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"xobot/adapters/discord"
	"xobot/adapters/internal/fakediscord"
	"xobot/adapters/internal/faketelegram"
	"xobot/adapters/telegram"
	"xobot/bot"
	"xobot/bot/live"
)

// clock is the running bot's time, and stands still between two runs.
type clock struct {
	source atomic.Pointer[func() time.Time]
}

func (c *clock) now() time.Time              { return (*c.source.Load())() }
func (c *clock) follow(now func() time.Time) { c.source.Store(&now) }
func (c *clock) stopAt(at time.Time)         { c.follow(func() time.Time { return at }) }

// process is one run of the bot, from its start until it is stopped or crashes.
type process struct {
	bot     *bot.Bot
	proxies map[community]*proxy
	// gatewayDrops counts the connections to Discord that it has lost.
	gatewayDrops int
	// end stops the bot, and may be called again.
	end          func()
	crashTrigger crashTrigger
}

// migrated is a database file with nothing in it but the schema.
var migrated = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "xobot")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	b, err := bot.Open(context.Background(), bot.Config{Database: filepath.Join(dir, "xobot.db")})
	if err == nil {
		err = b.Close()
	}
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "xobot.db"))
})

func (s *simulation) emptyDatabase() string {
	path := filepath.Join(s.dir, "xobot.db")
	content, err := migrated()
	s.must(errors.Join(err, os.WriteFile(path, content, 0o600)))
	return path
}

// start runs a bot on a database, and returns once both platforms are online.
func (s *simulation) start(database string) {
	p := new(process)
	s.process, p.proxies = p, s.startProxies(&p.crashTrigger)
	s.openDB(database)
	log := slog.New(slog.NewTextHandler(logWriter{s.t, s.trace, &p.crashTrigger}, &slog.HandlerOptions{Level: slog.LevelWarn}))
	first, err := discord.New(discord.Config{Token: fakediscord.Token, API: p.proxies[s.discord].URL, Log: log})
	s.must(err)
	second, err := telegram.New(telegram.Config{Token: faketelegram.Token, API: p.proxies[s.telegram].URL, Log: log})
	s.must(err)
	config := bot.Config{Database: database, Start: s.clock.now(), Seed: 1 + s.random.Uint64N(1<<62), Log: log}
	if s.plan.live {
		config.LiveBoard = live.Address("https://xobot.example.org/")
		s.browsers.server = directServer{p}
	}
	p.bot, err = bot.Open(s.t.Context(), config)
	s.must(err)
	s.clock.follow(p.bot.Now)

	ctx, cancel := context.WithCancel(s.t.Context())
	ended := make(chan error, 1)
	go func() { ended <- p.bot.Run(ctx, first, second) }()
	p.end = sync.OnceFunc(func() {
		cancel()
		if err := errors.Join(<-ended, p.bot.Close()); err != nil {
			s.t.Error(err)
		}
		s.closeProxies(p.proxies)
	})
	s.closers = append(s.closers, p.end)
	p.crashTrigger.crash = func() {
		if err := copyAsKilled(database, pathAfterCrash(database)); err != nil {
			s.t.Error(err)
		}
		s.discord.abandon()
		cancel()
	}
	s.awaitStatus(s.telegram, true)
	s.awaitStatus(s.discord, true)
}

func (s *simulation) startProxies(trigger *crashTrigger) map[community]*proxy {
	proxies := map[community]*proxy{}
	for _, c := range s.communities() {
		proxies[c] = newProxy(c.api(), trigger, func() { s.screens.watch(c, s.trace) })
	}
	return proxies
}

// closeProxies returns once no call of a process that has ended is still under way.
func (s *simulation) closeProxies(proxies map[community]*proxy) {
	for _, w := range proxies {
		w.Close()
	}
	s.discord.abandon()
}

// stop ends the process, and gives the database that the next one finds.
func (s *simulation) stop() (database string) {
	// The bot may go on for a moment after it has closed its pages.
	for _, p := range s.browsers.pages {
		s.screens.allowPings(p.seat())
	}
	s.process.end()
	s.disconnectPages()
	s.clock.stopAt(s.clock.now())
	if s.process.crashTrigger.fired.Load() {
		return pathAfterCrash(s.db.path)
	}
	return s.db.path
}

// pathAfterCrash is where a crash leaves a database.
func pathAfterCrash(database string) string { return strings.TrimSuffix(database, ".db") + "+.db" }

// copyAsKilled copies a running database's files as a kill would leave them: with a log to recover, and
// without the shared memory. The write lock keeps the log whole meanwhile.
func copyAsKilled(from, to string) (err error) {
	lock, err := connect(from)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	if _, err := lock.Exec(`BEGIN IMMEDIATE`); err != nil {
		return err
	}
	for _, suffix := range []string{"", "-wal"} {
		content, err := os.ReadFile(from + suffix)
		if err == nil {
			err = os.WriteFile(to+suffix, content, 0o600)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// awaitStatus waits until the bot has recorded that a platform is online, or offline.
func (s *simulation) awaitStatus(c community, online bool) {
	s.t.Helper()
	s.lastOutage = s.clock.now()
	s.await("the bot to note the state of "+c.network(), func() bool {
		return s.db.count(`SELECT count(*) FROM networks WHERE name = ? AND online = ?`, c.network(), online) == 1
	})
	if online && c == s.discord {
		s.discord.AwaitBot()
		s.await("every shard to be back", func() bool { return s.db.count(`SELECT count(*) FROM shard_outages`) == 0 })
	}
}

// settle returns once the bot has done all that it can without time passing, or has crashed. Discord's
// events have reached it by the time that a person's action returns.
func (s *simulation) settle() {
	s.t.Helper()
	p := s.process
	s.await("Telegram's updates to be confirmed", func() bool {
		return s.isCutOff(s.telegram) || s.telegram.Pending() == 0 || p.crashTrigger.fired.Load()
	})
	if err := p.bot.Settle(s.t.Context()); !p.crashTrigger.fired.Load() {
		s.must(err)
	}
	s.readPages()
}

// logWriter adds a process's log to the trace. No fault here is a reason to log an error.
type logWriter struct {
	t            *testing.T
	trace        *trace
	crashTrigger *crashTrigger
}

var realTime = regexp.MustCompile(`(?m)^time=\S+ `)

func (w logWriter) Write(line []byte) (int, error) {
	if entry := realTime.ReplaceAllString(strings.TrimSpace(string(line)), ""); !w.crashTrigger.fired.Load() {
		w.trace.add("    log: %s", entry)
		if strings.Contains(entry, "ERROR") {
			w.t.Errorf("the bot logged %s", entry)
		}
	}
	return len(line), nil
}
