package telegram_test

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/adapters/telegram"
	"xobot/adapters/web"
	"xobot/bot"
	"xobot/bot/live"
)

// club is the real bot, on simulated time, behind the adapter and the fake server.
type club struct {
	t        *testing.T
	server   *fake.Server
	database string
	bot      atomic.Pointer[bot.Bot]
	stop     func()
	ann, bob *fake.User
	group    *fake.Chat
	// hasSite gives the bot a web address, on loopback.
	hasSite bool
}

func newClub(t *testing.T, config fake.Config) *club { return openClub(t, config, false) }

func openClub(t *testing.T, config fake.Config, hasSite bool) *club {
	t.Parallel()
	c := &club{t: t, database: filepath.Join(t.TempDir(), "xobot.db"), hasSite: hasSite}
	config.Now = func() time.Time { return c.bot.Load().Now() }
	c.server = fake.Start(t, config)
	c.ann, c.bob, c.group = c.server.NewUser("Ann", "ann_plays"), c.server.NewUser("Bob", "bob_plays"), c.server.NewGroup("Club")
	c.start(time.Date(2027, 1, 10, 12, 0, 0, 0, time.UTC))
	t.Cleanup(func() { t.Logf("the group at the end:\n%s", c.group) })
	return c
}

func (c *club) start(at time.Time) {
	c.t.Helper()
	log := slog.New(slog.NewTextHandler(c.t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	config := bot.Config{Database: c.database, Start: at, Seed: 1, Log: log}
	var site *web.Server
	if c.hasSite {
		var err error
		site, err = web.Listen(web.Config{Address: "127.0.0.1:0", Log: log})
		must(c.t, err)
		config.LiveBoard = live.Address(site.URL())
	}
	b, err := bot.Open(c.t.Context(), config)
	must(c.t, err)
	c.t.Cleanup(func() { _ = b.Close() })
	if site != nil {
		site.Serve(b)
	}
	c.bot.Store(b)
	platform, err := telegram.New(telegram.Config{Token: fake.Token, API: c.server.URL(), Log: log})
	must(c.t, err)
	telegram.SetLookupWaits(platform, waitLimit, waitLimit)
	telegram.SetFetchTimeout(platform, waitLimit)
	c.stop = background(c.t, func(ctx context.Context) error {
		err := b.Run(ctx, platform)
		if site != nil {
			err = errors.Join(err, site.Close())
		}
		return err
	})
	c.wait(0)
}

// restart stops the bot, and starts a new one on the same database after a gap.
func (c *club) restart(gap time.Duration) {
	c.t.Helper()
	c.stop()
	old := c.bot.Load()
	must(c.t, old.Close())
	c.server.Heal()
	c.start(old.Now().Add(gap))
}

// wait lets the bot take in all that was said, and then lets time pass.
func (c *club) wait(d time.Duration) {
	c.t.Helper()
	ctx, b := timeoutContext(c.t), c.bot.Load()
	must(c.t, c.server.Idle(ctx))
	must(c.t, b.Settle(ctx))
	must(c.t, b.Advance(ctx, d))
	must(c.t, b.Settle(ctx))
}

// movePause is the pace of the people in these tests, at which a game stays within a group's limit.
const movePause = 7 * time.Second

func (c *club) say(who *fake.User, in *fake.Chat, text string) {
	c.t.Helper()
	who.Say(in, text)
	c.wait(movePause)
}

// command sends a slash command in the form that passes privacy mode.
func (c *club) command(who *fake.User, in *fake.Chat, line string) {
	c.t.Helper()
	name, arguments, _ := strings.Cut(line, " ")
	c.say(who, in, strings.TrimSpace(name+"@"+fake.BotName+" "+arguments))
}

func (c *club) menu(who *fake.User, in *fake.Chat, command string) {
	c.t.Helper()
	must(c.t, who.TapCommand(in, command))
	c.wait(movePause)
}

// press taps a button on a message as it was, and gives the private answer.
func (c *club) press(who *fake.User, on fake.Message, label string) string {
	c.t.Helper()
	press, err := who.Press(on, label)
	must(c.t, err)
	c.wait(movePause)
	return visible(press.Answer().Text)
}

// tap presses the newest button in a chat that has a label.
func (c *club) tap(who *fake.User, in *fake.Chat, label string) string {
	c.t.Helper()
	return c.press(who, c.newest(in, "a button "+label, func(m fake.Message) bool {
		_, has := m.Button(label)
		return has
	}), label)
}

// pick plays a point with the picker.
func (c *club) pick(who *fake.User, in *fake.Chat, point string) {
	c.t.Helper()
	c.tap(who, in, point[:1])
	c.tap(who, in, point[1:])
}

func (c *club) newest(in *fake.Chat, what string, matches func(fake.Message) bool) fake.Message {
	c.t.Helper()
	m, ok := in.Newest(matches)
	if !ok {
		c.t.Fatalf("no message has %s:\n%s", what, in)
	}
	return m
}

func (c *club) board(in *fake.Chat) fake.Message { return c.boardOf(in, "") }

// boardOf gives the board of a game, such as "#2".
func (c *club) boardOf(in *fake.Chat, number string) fake.Message {
	c.t.Helper()
	return c.newest(in, "the board "+number, func(m fake.Message) bool {
		return m.Photo != nil && strings.HasPrefix(m.Text, "Game "+number)
	})
}

func (c *club) last(in *fake.Chat) fake.Message {
	c.t.Helper()
	return c.newest(in, "the bot as author", fake.Message.FromBot)
}

func (c *club) wantText(text string, phrases ...string) {
	c.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(visible(text), phrase) {
			c.t.Fatalf("want %q in:\n%s", phrase, text)
		}
	}
}

// challenge starts a game in which Ann has Black against Bob.
func (c *club) challenge(in *fake.Chat) {
	c.t.Helper()
	c.command(c.ann, in, "/play @bob_plays first")
	c.command(c.bob, in, "/join")
}

// shortWin is a game that Black wins.
func shortWin() []string { return strings.Fields("h8 a1 i8 a2 j8 a3 k8 a4 l8") }

// playOut has two people play shortWin in some way, and checks each board and the new ratings.
func (c *club) playOut(in *fake.Chat, black, white *fake.User, move func(who *fake.User, point string)) {
	c.t.Helper()
	for i, point := range shortWin() {
		who := []*fake.User{black, white}[i%2]
		before := c.board(in)
		move(who, point)
		c.wantText(c.board(in).Text, who.Name+" played "+point)
		if string(before.Photo) == string(c.board(in).Photo) {
			c.t.Errorf("the picture did not change at %s", point)
		}
	}
	c.wantText(c.board(in).Text, "Winner: "+black.Name, black.Name+" (1216, +16)", white.Name+" (1184, -16)")
	c.wantBoards(in, 1)
	if throttled := c.server.Throttled(); throttled > 0 {
		c.t.Errorf("ran into the flood limit %d times", throttled)
	}
}

func (c *club) wantBoards(in *fake.Chat, want int) {
	c.t.Helper()
	if got := strings.Count(in.String(), "(photo)"); got != want {
		c.t.Errorf("the chat shows %d boards, want %d:\n%s", got, want, in)
	}
}
