package discord

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/adapters/internal/faketelegram"
	"xobot/adapters/telegram"
	"xobot/bot"
	"xobot/bot/chat"
	"xobot/bot/live"
)

// club is the real bot, on simulated time, in one channel of a fake Discord.
type club struct {
	t             *testing.T
	server        *fakediscord.Server
	channel       *fakediscord.Channel
	ann, bob      *fakediscord.User
	database      string
	bot           atomic.Pointer[bot.Bot]
	stop          func()
	registrations int
	// logBuffer is the latest start's log, in which no error may be unless errorsExpected.
	logBuffer      *logBuffer
	errorsExpected bool
	// telegram is nil unless the bot serves that too.
	telegram *faketelegram.Server
	// liveBoard is nil unless the bot has one.
	liveBoard live.Site
}

func newClub(t *testing.T, contentIntent bool) *club {
	return (&club{t: t}).open(contentIntent)
}

func (c *club) now() time.Time { return c.bot.Load().Now() }

func (c *club) open(contentIntent bool) *club {
	t := c.t
	t.Parallel()
	c.database = filepath.Join(t.TempDir(), "xobot.db")
	c.server = fakediscord.Start(t, fakediscord.Config{ContentIntent: contentIntent, Now: c.now})
	c.start(time.Date(2027, 1, 10, 12, 0, 0, 0, time.UTC))
	c.channel, c.ann, c.bob = c.server.Guild("Club").Channel(), c.server.User("Ann"), c.server.User("Bob")
	t.Cleanup(func() {
		t.Logf("Ann sees:\n%s", transcript(c.ann.Sees(c.channel)))
		same(t, "calls over a rate limit", c.server.Stats().Throttled, 0)
	})
	return c
}

func (c *club) start(at time.Time) {
	c.t.Helper()
	log, logBuffer := newLog(c.t)
	b, err := bot.Open(c.t.Context(), bot.Config{Database: c.database, Start: at, Seed: 1, Log: log, LiveBoard: c.liveBoard})
	if err != nil {
		c.t.Fatal(err)
	}
	c.bot.Store(b)
	c.logBuffer = logBuffer
	platforms := []chat.Platform{newPlatform(c.t, c.server, log)}
	if c.telegram != nil {
		other, err := telegram.New(telegram.Config{Token: faketelegram.Token, API: c.telegram.URL(), Log: log})
		if err != nil {
			c.t.Fatal(err)
		}
		platforms = append(platforms, other)
	}
	ctx, cancel := context.WithCancel(c.t.Context())
	ended := make(chan error, 1)
	go func() { ended <- b.Run(ctx, platforms...) }()
	c.stop = sync.OnceFunc(func() {
		cancel()
		if err := errors.Join(next(c.t, ended), b.Close()); err != nil {
			c.t.Error(err)
		}
		if strings.Contains(logBuffer.String(), "level=ERROR") && !c.errorsExpected {
			c.t.Error("an error was logged")
		}
	})
	c.t.Cleanup(c.stop)
	c.server.Await("the bot to sign in", func() bool { return c.server.Stats().Calls[fakediscord.PutCommands] > c.registrations })
	c.registrations++
	c.server.AwaitBot()
	c.wait(0)
}

// wait lets simulated time pass, and the bot do all that falls due.
func (c *club) wait(d time.Duration) {
	c.t.Helper()
	if c.telegram != nil {
		ctx, cancel := context.WithTimeout(c.t.Context(), waitLimit)
		defer cancel()
		if err := c.telegram.Idle(ctx); err != nil {
			c.t.Fatal(err)
		}
	}
	if err := c.bot.Load().Advance(c.t.Context(), d); err != nil {
		c.t.Fatal(err)
	}
}

// actionPause is the pause between two things that people do.
const actionPause = 2 * time.Second

func (c *club) say(u *fakediscord.User, content string) {
	u.Say(c.channel, content)
	c.wait(actionPause)
}

func (c *club) slash(u *fakediscord.User, name string, arguments ...fakediscord.Argument) fakediscord.Response {
	defer c.wait(actionPause)
	return u.Slash(c.channel, name, arguments...)
}

func (c *club) press(u *fakediscord.User, m fakediscord.Message, label string) fakediscord.Response {
	defer c.wait(actionPause)
	return u.Press(m, label)
}

func (c *club) move(u *fakediscord.User, point string) {
	c.t.Helper()
	same(c.t, "the answer to /move "+point, c.slash(u, "move", fakediscord.Text("point", point)).Text, "")
}

func (c *club) pick(u *fakediscord.User, point string) {
	c.t.Helper()
	board := c.board()
	c.privately(u, u.Choose(board, point[:1]), "Now choose the row")
	u.Choose(board, point[1:])
	c.wait(actionPause)
}

// chooseAndRead makes a choice that the bot does not hold, and gives the private answer that follows.
func (c *club) chooseAndRead(u *fakediscord.User, m fakediscord.Message, label string) fakediscord.Response {
	return c.readAnswer(u, label, func() { u.Choose(m, label) })
}

// readAnswer gives the private answer to the use of a control, though it comes as a follow-up.
func (c *club) readAnswer(u *fakediscord.User, label string, use func()) fakediscord.Response {
	defer c.wait(actionPause)
	before := last(u.Sees(c.channel)).ID
	use()
	var answer fakediscord.Message
	c.server.Await("an answer to "+label, func() bool {
		answer = last(u.Sees(c.channel))
		return answer.ID > before && answer.OnlyFor == u
	})
	return fakediscord.Response{Message: answer}
}

// challenge starts a rated 30+0 game, in which first is Black.
func (c *club) challenge(first, second *fakediscord.User) {
	c.slash(first, "play", fakediscord.Person("opponent", second),
		fakediscord.Text("turn", "first"), fakediscord.Text("time", "30+0"))
	c.slash(second, "join")
}

// blackWins gives a short game, with the index of the player who makes each move.
func blackWins(play func(player int, point string)) {
	for i, point := range strings.Fields("h8 a1 i8 a2 j8 a3 k8 a4 l8") {
		play(i%2, point)
	}
}

func (c *club) player(i int) *fakediscord.User { return []*fakediscord.User{c.ann, c.bob}[i] }

func (c *club) boards() []fakediscord.Message {
	return slices.DeleteFunc(c.channel.Messages(), func(m fakediscord.Message) bool {
		return len(m.Files) == 0 || m.Files[0].Name != pictureName
	})
}

func (c *club) board() fakediscord.Message { return last(c.boards()) }

func (c *club) shows(m fakediscord.Message, words ...string) {
	c.t.Helper()
	for _, want := range words {
		holds(c.t, "the message", m.String(), want)
	}
}

func (c *club) privately(u *fakediscord.User, response fakediscord.Response, words string) {
	c.t.Helper()
	c.shows(response.Message, "only to "+u.Name, words)
}

// annHasWon checks the one board that a game leaves, and that it was rated once.
func (c *club) annHasWon(how string) {
	c.t.Helper()
	board := c.board()
	c.shows(board, "Winner:", how, "1216", "1184")
	same(c.t, "boards and pictures", []int{len(c.boards()), len(board.Files)}, []int{1, 1})
	if _, err := png.DecodeConfig(bytes.NewReader(board.Files[0].Data)); err != nil {
		c.t.Error(err)
	}
	c.shows(c.slash(c.bob, "top").Message, "1. Ann · 1216? · 1 game", "2. Bob · 1184? · 1 game")
}
