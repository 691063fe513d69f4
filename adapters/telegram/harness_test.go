package telegram_test

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/adapters/telegram"
	"xobot/bot/chat"
)

// waitLimit bounds every wait. Only a failing test uses it up.
const waitLimit = 2 * time.Minute

func timeoutContext(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), waitLimit)
	t.Cleanup(cancel)
	return ctx
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// recorder stands in for the bot, and for its log.
type recorder struct {
	// outcome, if set, is asked in a goroutine of its own, so it may block.
	outcome func(chat.Event) chat.Outcome
	// onSubmit, if set, is called within Submit.
	onSubmit func(chat.Event)

	mu     sync.Mutex
	events []chat.Event
	// history has "online", "offline" and each event's text, in order.
	history []string
	silence time.Duration
	log     strings.Builder
}

func (*recorder) Commands() []chat.Command {
	return []chat.Command{{Name: "play", Description: "Start a game"}, {Name: "help", Description: strings.Repeat("long ", 60)}}
}

func (*recorder) Suggest(context.Context, chat.Event, string) []chat.Choice { return nil }

func (*recorder) NeedsRights(e chat.Event) bool {
	return strings.Contains(e.Text.String()+e.Press, "mod")
}

func (r *recorder) Online() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.history = append(r.history, "online")
}

func (r *recorder) Offline(silence time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.history, r.silence = append(r.history, "offline"), silence
}

func (r *recorder) Submit(event chat.Event) <-chan chat.Outcome {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.events, r.history = append(r.events, event), append(r.history, event.Text.String())
	if r.onSubmit != nil {
		r.onSubmit(event)
	}
	done := make(chan chat.Outcome, 1)
	if r.outcome == nil {
		done <- chat.Outcome{}
	} else {
		go func() { done <- r.outcome(event) }()
	}
	return done
}

func (r *recorder) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(line)
}

func (r *recorder) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.String()
}

// harness is the adapter between the fake server and a recorder.
type harness struct {
	*recorder
	chat.Platform
	t      *testing.T
	server *fake.Server
	ann    *fake.User
	group  *fake.Chat
}

func newHarness(t *testing.T, config fake.Config) *harness {
	t.Parallel()
	h := &harness{t: t, recorder: &recorder{}, server: fake.Start(t, config)}
	h.ann, h.group = h.server.NewUser("Ann", "ann_plays"), h.server.NewGroup("Club")
	h.connect(fake.Token)
	t.Cleanup(func() {
		if strings.Contains(h.logged(), fake.Token) {
			t.Errorf("the token is in the log:\n%s", h.logged())
		}
	})
	return h
}

func (h *harness) connect(token string) {
	var err error
	log := slog.New(slog.NewTextHandler(h.recorder, &slog.HandlerOptions{Level: slog.LevelDebug}))
	h.Platform, err = telegram.New(telegram.Config{Token: token, API: h.server.URL(), Log: log})
	must(h.t, err)
	// On a busy machine the order of events must not depend on how soon the fake answers.
	telegram.SetLookupWaits(h.Platform, waitLimit, waitLimit)
	telegram.SetFetchTimeout(h.Platform, waitLimit)
}

// background runs serve until stop is called or the test ends, and expects it to end without error.
func background(t *testing.T, serve func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- serve(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		select {
		case err := <-done:
			if err != nil {
				t.Errorf("Run: %v", err)
			}
		case <-time.After(waitLimit):
			t.Error("Run has outlived its context")
		}
	})
	t.Cleanup(stop)
	return stop
}

func (h *harness) run() (stop func()) {
	platform := h.Platform
	return background(h.t, func(ctx context.Context) error { return platform.Run(ctx, h.recorder) })
}

// received waits until the adapter is idle, and gives the events since the last call.
func (h *harness) received() []chat.Event {
	h.t.Helper()
	must(h.t, h.server.Idle(timeoutContext(h.t)))
	h.mu.Lock()
	defer h.mu.Unlock()
	events := h.events
	h.events = nil
	return events
}

func (h *harness) wantHistory(want ...string) {
	h.t.Helper()
	h.received()
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.Equal(h.history, want) {
		h.t.Errorf("the bot was told %q, want %q", h.history, want)
	}
}

// send posts a message and gives it as the chat shows it.
func (h *harness) send(in *fake.Chat, message chat.Message) fake.Message {
	h.t.Helper()
	id, err := h.Send(h.t.Context(), idOf(in), message)
	must(h.t, err)
	shown, ok := in.Newest(func(m fake.Message) bool { return messageID(m) == id })
	if !ok {
		h.t.Fatalf("message %s is not in the chat:\n%s", id, in)
	}
	return shown
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

func idOf(c *fake.Chat) chat.ID {
	if c.Topic() != 0 {
		return chat.ID(decimal(c.ID()) + "/" + decimal(c.Topic()))
	}
	return chat.ID(decimal(c.ID()))
}

func messageID(m fake.Message) chat.MessageID { return chat.MessageID(decimal(m.ID)) }

func account(u *fake.User) chat.User {
	return chat.User{ID: chat.UserID(decimal(u.ID)), Name: u.Name, Handle: u.Handle}
}

func plain(text string) chat.Text { return chat.Text{{Value: text}} }

func picture(side int) *chat.Picture {
	var out bytes.Buffer
	_ = png.Encode(&out, image.NewGray(image.Rect(0, 0, side, side)))
	return &chat.Picture{PNG: out.Bytes()}
}
