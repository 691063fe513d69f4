package bot

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/game"
)

// mortal is a platform that fails when it is told to, without saying that it is offline.
type mortal struct {
	*stage
	fate chan error
	// stillborn keeps it from ever coming online.
	stillborn bool
}

func (m mortal) Run(ctx context.Context, inbox chat.Inbox) error {
	if m.inbox = inbox; !m.stillborn {
		inbox.Online()
	}
	close(m.started)
	select {
	case err := <-m.fate:
		return err
	case <-ctx.Done():
		return nil
	}
}

// logLines is a log whose lines can be waited for.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func runMortals(t *testing.T, groupStillborn bool) (c *club, guild, group mortal, log logLines, ended <-chan error) {
	t.Parallel()
	c, log = &club{t: t, stages: map[chat.Network]*stage{}}, make(logLines, 10)
	b, err := Open(t.Context(), Config{
		Database: filepath.Join(t.TempDir(), "club.db"), Start: testStart, Seed: 1,
		Log: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelError})),
	})
	c.must(err)
	c.bot = b
	born := func(network chat.Network, stillborn bool) mortal {
		c.stages[network] = &stage{
			t: t, network: network, started: make(chan struct{}), abilities: chat.Abilities{Pictures: chat.PlainDrawing, Edits: true},
		}
		return mortal{c.stages[network], make(chan error), stillborn}
	}
	guild, group = born("guild", false), born("group", groupStillborn)
	result := make(chan error, 1)
	go func() {
		defer close(result)
		result <- b.Run(t.Context(), guild, group)
	}()
	t.Cleanup(func() { c.must(errors.Join(<-result, b.Close())) })
	<-guild.started
	<-group.started
	return c, guild, group, log, result
}

func TestAPlatformThatFailsLaterStopsNeitherTheOtherNorAClock(t *testing.T) {
	c, guild, group, log, ended := runMortals(t, false)
	_, in := c.place("group", "")
	for _, line := range [][2]string{{"tom", "/play <@una> first 1+0"}, {"una", "/join"}} {
		c.submit(group.stage, c.typed(group.stage, in, line[0], line[1]))
	}
	group.fate <- errors.New("the token was refused")
	if line := <-log; !strings.Contains(line, "network=group") || !strings.Contains(line, "the token was refused") {
		t.Errorf("logged %q", line)
	}
	c.advance(time.Hour)
	c.begin()
	c.say("ann", "h8")
	if moves := c.latest("guild", "ann").Moves; moves != "h8" {
		t.Errorf("the other platform's game has the moves %q", moves)
	}
	if g := c.latest("group", "tom"); g.ToAct != "tom" || g.Reason != "" {
		t.Errorf("the game on the failed platform is %+v, want it waiting", g)
	}
	last := errors.New("so was this one")
	guild.fate <- last
	if err := <-ended; !errors.Is(err, last) || len(log) > 0 {
		t.Errorf("Run gave %v, with %d more lines in the log", err, len(log))
	}
}

func TestAPlatformThatFailsAtTheStartStopsIt(t *testing.T) {
	_, _, group, log, ended := runMortals(t, true)
	refused := errors.New("the token was refused")
	group.fate <- refused
	if err := <-ended; !errors.Is(err, refused) || len(log) > 0 {
		t.Errorf("Run gave %v, with %d lines in the log", err, len(log))
	}
}

// wire is a link that can be dead without its platform knowing.
type wire struct{ dead atomic.Bool }

func (w *wire) Probe(context.Context) error {
	if w.dead.Load() {
		return context.DeadlineExceeded
	}
	return nil
}

func TestNobodyLosesDuringAnOutageThatIsYetToBeNoticed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		clock, last string
		limit       time.Duration
		reason      game.Reason
	}{
		"flag":    {"1+0", "/board", time.Minute, game.ByTime},
		"absence": {"30+0", "/leave", 3 * time.Minute, game.ByForfeit},
	} {
		t.Run(name, func(t *testing.T) {
			club, link := newClub(t, nil), &wire{}
			club.must(club.bot.look(t.Context(), func(command.Scope) { club.bot.loop.ProbeWith("guild", link) }))
			want := func(when string, reason game.Reason) {
				t.Helper()
				if got := club.latest("guild", "ann").Reason; got != reason {
					t.Fatalf("%s the game's end is %q, want %q", when, got, reason)
				}
			}
			club.say("ann", "/play <@bob> first "+c.clock)
			club.say("bob", "/join")
			club.say("ann", "h8")
			club.say("bob", "h9")
			club.say("ann", c.last)
			club.advance(c.limit - 10*time.Second)

			link.dead.Store(true)
			club.advance(12 * time.Second)
			want("before the outage is noticed", "")
			club.stages["guild"].inbox.Offline(12 * time.Second)
			club.advance(time.Hour)
			link.dead.Store(false)
			club.stages["guild"].inbox.Online()
			club.advance(9 * time.Second)
			want("with a second left", "")
			club.advance(2 * time.Second)
			want("once the time is up", c.reason)
		})
	}
}

func TestALimitOnTheWholeBotHoldsEveryChatOfItsPlatform(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	guild, side := c.place("side", "")
	group, elsewhere := c.place("group", "")
	var calls atomic.Int32
	guild.setFault(func(chat.ID) error {
		if calls.Add(1) == 1 {
			return &chat.RateLimitError{RetryAfter: time.Minute, Everywhere: true}
		}
		return nil
	})
	c.say("ann", "/top")
	c.submit(guild, c.typed(guild, side, "bob", "/top"))
	c.submit(group, c.typed(group, elsewhere, "tom", "/top"))
	c.advance(59 * time.Second)
	if calls.Load() != 1 || len(group.since(0)) != 1 {
		t.Errorf("%d calls to the limited platform and %d messages on the other, want 1 and 1", calls.Load(), len(group.since(0)))
	}
	c.advance(time.Second)
	if posts := guild.since(0); len(posts) != 2 {
		t.Errorf("%d messages once the limit is over, want 2", len(posts))
	}
}
