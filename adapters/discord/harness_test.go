package discord

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

// waitLimit bounds every wait. Only a failing test uses it up.
const waitLimit = 2 * time.Minute

// inbox stands in for the bot. It commits every event without an answer unless a test plans otherwise.
type inbox struct {
	events  chan chat.Event
	online  chan bool
	silence atomic.Int64
	planned chan chan chat.Outcome
	now     func() time.Time
	suggest func(event chat.Event, focused string) []chat.Choice
}

func (*inbox) Commands() []chat.Command {
	return []chat.Command{
		{Name: "play", Description: "Start a game", Anywhere: true, Options: []chat.Option{
			{Name: "opponent", Description: "Whom to play", Kind: chat.UserOption},
			{Name: "game", Description: "The rules", Choices: []chat.Choice{{Label: "Renju", Value: "renju"}}},
		}},
		{Name: "move", Description: strings.Repeat("Place a stone. ", 10), Options: []chat.Option{
			{Name: "point", Description: "Where", Required: true, Suggested: true},
		}},
		{Name: "show", Description: "Draw a game", Options: []chat.Option{
			{Name: "moves", Description: "The record"},
			{Name: "file", Description: "The record's file", Kind: chat.FileOption},
		}},
		{Name: "mod", Description: "Moderate", Moderators: true, Subcommands: []chat.Command{
			{Name: "log", Description: "See the log"},
			{Name: "set", Description: "Change a setting", Options: []chat.Option{
				{Name: "role", Description: "Who moderates", Kind: chat.RoleOption},
				{Name: "zone", Description: "The time zone", Suggested: true},
			}},
		}},
	}
}

func (in *inbox) Now() time.Time { return in.now() }

func (*inbox) NeedsRights(chat.Event) bool { return false }

func (in *inbox) Online() { in.online <- true }

func (in *inbox) Offline(silence time.Duration) {
	in.silence.Store(int64(silence))
	in.online <- false
}

func (in *inbox) Submit(event chat.Event) <-chan chat.Outcome {
	if event.Text.String() == "panic" {
		panic("an event that the bot cannot take")
	}
	outcome := make(chan chat.Outcome, 1)
	outcome <- chat.Outcome{}
	select {
	case outcome = <-in.planned:
	default:
	}
	in.events <- event
	return outcome
}

func (in *inbox) Suggest(_ context.Context, event chat.Event, focused string) []chat.Choice {
	return in.suggest(event, focused)
}

// plan returns the channel that will carry the outcome of the next event.
func (in *inbox) plan() chan<- chat.Outcome {
	outcome := make(chan chat.Outcome, 1)
	in.planned <- outcome
	return outcome
}

// logBuffer is a log that tests can read while it is written.
type logBuffer struct {
	mu    sync.Mutex
	text  strings.Builder
	lines chan string
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	select {
	case b.lines <- string(line):
	default:
	}
	return b.text.Write(line)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// newLog fails the test if a token ever reaches the log.
func newLog(t *testing.T) (*slog.Logger, *logBuffer) {
	b := &logBuffer{lines: make(chan string, 1000)}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("log:\n%s", b)
		}
		noToken(t, b.String())
	})
	return slog.New(slog.NewTextHandler(b, &slog.HandlerOptions{Level: slog.LevelDebug})), b
}

func noToken(t *testing.T, text string) {
	t.Helper()
	if strings.Contains(text, fakediscord.Token) || strings.Contains(text, "interaction-token") {
		t.Errorf("a token leaked: %s", text)
	}
}

// newPlatform returns an adapter whose pauses are short, and whose deadlines no busy machine can miss.
func newPlatform(t *testing.T, server *fakediscord.Server, log *slog.Logger) *platform {
	t.Helper()
	p, err := New(Config{Token: fakediscord.Token, API: server.URL(), Log: log})
	if err != nil {
		t.Fatal(err)
	}
	p.(*platform).waits = waits{
		outcome: time.Minute, fleeting: time.Hour, firstEdit: time.Minute, gateway: time.Minute, lag: time.Minute,
		reconnect: time.Millisecond, retry: time.Millisecond,
	}
	return p.(*platform)
}

// harness is the adapter between a fake Discord and a stand-in for the bot.
type harness struct {
	*platform
	*inbox
	t         *testing.T
	server    *fakediscord.Server
	guild     *fakediscord.Guild
	channel   *fakediscord.Channel
	chat      chat.ID
	ann       *fakediscord.User
	logBuffer *logBuffer
	elapsed   atomic.Int64
	ended     chan error
}

const (
	withIntent    = true
	withoutIntent = false
)

func newHarness(t *testing.T, contentIntent bool) *harness {
	return newHarnessOn(t, fakediscord.Config{ContentIntent: contentIntent})
}

func newHarnessOn(t *testing.T, config fakediscord.Config) *harness {
	t.Parallel()
	h := &harness{t: t, ended: make(chan error, 1), inbox: &inbox{
		events: make(chan chat.Event, 1000), online: make(chan bool, 100), planned: make(chan chan chat.Outcome, 10),
	}}
	h.now = func() time.Time { return time.Unix(1_800_000_000, h.elapsed.Load()) }
	config.Now = h.now
	h.server = fakediscord.Start(t, config)
	h.guild, h.ann = h.server.Guild("Club"), h.server.User("Ann")
	h.channel = h.guild.Channel()
	h.chat = chat.ID(h.channel.ID)
	var log *slog.Logger
	log, h.logBuffer = newLog(t)
	h.platform = newPlatform(t, h.server, log)
	return h
}

// run starts the adapter, which must return nil at the end unless the test has taken its error.
func (h *harness) run() {
	go func() {
		defer close(h.ended)
		h.ended <- h.Run(h.t.Context(), h.inbox)
	}()
	h.t.Cleanup(func() {
		if err := next(h.t, h.ended); err != nil {
			h.t.Errorf("Run: %v", err)
		}
	})
}

func (h *harness) connect() *harness {
	h.t.Helper()
	h.run()
	same(h.t, "online", next(h.t, h.online), true)
	h.server.AwaitBot()
	return h
}

func (h *harness) send(message chat.Message) fakediscord.Message {
	h.t.Helper()
	if _, err := h.Send(h.t.Context(), h.chat, message); err != nil {
		h.t.Fatal(err)
	}
	return last(h.channel.Messages())
}

func (h *harness) awaitLog(words string) {
	h.t.Helper()
	h.logBuffer.await(h.t, words)
}

func (b *logBuffer) await(t *testing.T, words string) {
	t.Helper()
	for !strings.Contains(b.String(), words) {
		next(t, b.lines)
	}
}

func last(messages []fakediscord.Message) fakediscord.Message {
	if len(messages) == 0 {
		return fakediscord.Message{}
	}
	return messages[len(messages)-1]
}

func transcript(messages []fakediscord.Message) string {
	var lines []string
	for _, m := range messages {
		lines = append(lines, m.String())
	}
	return strings.Join(lines, "\n")
}

func plain(text string) chat.Message { return chat.Message{Text: chat.Text{{Value: text}}} }

func person(u *fakediscord.User) chat.User {
	return chat.User{ID: chat.UserID(u.ID), Name: u.Name, Handle: strings.ToLower(u.Name)}
}

func next[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(waitLimit):
		t.Fatalf("waited in vain for a %T", *new(T))
		panic("unreachable")
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func holds(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s lacks %q:\n%s", what, want, got)
	}
}
