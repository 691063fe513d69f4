package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/play"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/store"
	"xobot/bot/internal/store/storetest"
)

// club is a bot on simulated time and a real database, with two platforms: "guild" answers as Discord
// does, and "group" as Telegram does.
type club struct {
	t        testing.TB
	database string
	bot      *Bot
	stop     func()
	stages   map[chat.Network]*stage
	// tamper, if set, changes the bot before it runs.
	tamper func(*Bot)
	// added are the features that come after the bot's own.
	added  []feature.Feature
	events int
	// locales has what each person's platform says of their language, and locale is for the rest.
	locales map[string]string
	locale  string

	mu sync.Mutex
	// faults are the errors logged, which fail the test unless it takes them.
	faults   []string
	warnings []string
}

var testStart = time.Date(2027, 1, 10, 12, 0, 0, 0, time.UTC)

func newClub(t testing.TB, tamper func(*Bot), added ...feature.Feature) *club {
	t.Helper()
	c := &club{
		t: t, database: filepath.Join(t.TempDir(), "club.db"), tamper: tamper, added: added,
		stages: map[chat.Network]*stage{}, locales: map[string]string{},
	}
	c.must(storetest.WriteEmpty(c.database))
	for _, network := range []chat.Network{"guild", "group"} {
		c.stages[network] = &stage{
			t: t, network: network, started: make(chan struct{}, 1),
			abilities: chat.Abilities{Pictures: chat.PlainDrawing, Edits: true, SeesTalk: true, Unmetered: true},
		}
	}
	c.start(testStart)
	t.Cleanup(func() {
		if off := query[int](c, `SELECT count(*) FROM members m WHERE elo != 1200 +
			(SELECT coalesce(sum(change), 0) FROM ledger l WHERE l.room_id = m.room_id AND l.person_id = m.person_id)`); off > 0 {
			t.Errorf("%d ratings differ from their ledger", off)
		}
		c.stop()
		// A deadline that fails does so again in every simulated minute.
		faults := c.takeFaults()
		for _, fault := range faults[:min(len(faults), 5)] {
			t.Errorf("logged, of %d: %.1500s", len(faults), fault)
		}
	})
	return c
}

func (c *club) Write(line []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if strings.Contains(string(line), " level=WARN ") {
		c.warnings = append(c.warnings, string(line))
	} else {
		c.faults = append(c.faults, string(line))
	}
	return len(line), nil
}

func (c *club) takeFaults() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	faults := c.faults
	c.faults = nil
	return faults
}

// takeWarnings gives those that have some text.
func (c *club) takeWarnings(with string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	warnings := slices.DeleteFunc(c.warnings, func(line string) bool { return !strings.Contains(line, with) })
	c.warnings = nil
	return warnings
}

func (c *club) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *club) start(at time.Time) {
	c.t.Helper()
	log := slog.New(slog.NewTextHandler(c, &slog.HandlerOptions{Level: slog.LevelWarn}))
	b, err := open(context.Background(), Config{Database: c.database, Start: at, Seed: 1, Log: log}, append(features(), c.added...))
	c.must(err)
	b.services.Pool.ReviewHaste = 40
	b.services.Analyst = hastyAnalyst{b.services.Analyst}
	// Steps keep their pauses, as on real time, so that a test can come between them.
	b.loop.Steps = nil
	if c.bot = b; c.tamper != nil {
		c.tamper(b)
	}
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- b.Run(ctx, c.stages["guild"], c.stages["group"]) }()
	c.stop = func() {
		cancel()
		c.must(<-stopped)
		c.must(b.Close())
	}
	for _, s := range c.stages {
		<-s.started
	}
	c.settle()
}

func (c *club) restart(after time.Duration) {
	c.stop()
	c.start(c.bot.Now().Add(after))
}

func (c *club) settle() { c.must(c.bot.Settle(context.Background())) }

func (c *club) advance(by time.Duration) { c.must(c.bot.Advance(context.Background(), by)) }

func query[T any](c *club, sql string, args ...any) T {
	var value T
	c.must(c.bot.look(context.Background(), func(s command.Scope) { value = store.Value[T](s.Tx, sql, args...) }))
	return value
}

// place finds a chat by its name in a transcript: "" is the guild's main channel, "side" another of its
// channels, "far" another guild and "dm" a private chat; "group" and "group-dm" are on the other platform.
// Those leave their kind unset, but "private", "shared" and "group-shared" say what they are, and belong to no community.
// A name that begins with "inline" or "app" is a shared chat of one message, on the other platform or the guild's.
func (c *club) place(name, person string) (*stage, chat.Chat) {
	if in := (chat.Chat{ID: chat.ID(name), Kind: chat.SharedChat}); strings.HasPrefix(name, "inline") {
		return c.stages["group"], in
	} else if isOneMessage(in.ID) {
		return c.stages["guild"], in
	}
	switch name {
	case "dm":
		return c.stages["guild"], chat.Chat{ID: chat.ID("dm-" + person)}
	case "private":
		return c.stages["guild"], chat.Chat{ID: chat.ID("dm-" + person), Kind: chat.PrivateChat}
	case "shared":
		return c.stages["guild"], chat.Chat{ID: "shared", Kind: chat.SharedChat}
	case "group-shared":
		return c.stages["group"], chat.Chat{ID: "group-shared", Kind: chat.SharedChat}
	case "group-dm":
		return c.stages["group"], chat.Chat{ID: chat.ID("group-dm-" + person)}
	case "group":
		return c.stages["group"], chat.Chat{ID: "group", Community: "group", Title: "The group"}
	case "far":
		return c.stages["guild"], chat.Chat{ID: "far", Community: "far", Title: "Far away"}
	case "":
		name = "main"
	}
	return c.stages["guild"], chat.Chat{ID: chat.ID(name), Community: "guild", Title: "The guild"}
}

// The name and handle of the account "vip", which a search of the database can find nowhere else.
const vipName, vipHandle = "Zebedee Quux", "zq_handle"

// userNamed gives an account. "boss" is an admin, and "anon" an anonymous one.
func userNamed(name string) chat.User {
	switch name {
	case "anon":
		return chat.User{}
	case "vip":
		return chat.User{ID: "vip", Name: vipName, Handle: vipHandle}
	}
	return chat.User{ID: chat.UserID(name), Name: name, Handle: name, Self: name == "me", Bot: name == "me" || name == "otherbot"}
}

// A mention is written <@bob>, and <@me> is the bot; a plain @bob stays text, as on Telegram.
var mentionPattern = regexp.MustCompile(`<@(\w+)>`)

func (c *club) typed(s *stage, in chat.Chat, person, said string) chat.Event {
	event := c.event(in, person)
	if event.Message = s.nextID(); isOneMessage(in.ID) {
		event.Answering = chat.FullAnswer
	}
	done := 0
	for _, at := range mentionPattern.FindAllStringSubmatchIndex(said, -1) {
		name := said[at[2]:at[3]]
		event.Text = append(event.Text, chat.Span{Value: said[done:at[0]]},
			chat.Span{Kind: chat.Mention, Value: name, User: userNamed(name)})
		done = at[1]
	}
	event.Text = append(event.Text, chat.Span{Value: said[done:]})
	return event
}

func (c *club) event(in chat.Chat, person string) chat.Event {
	c.events++
	return chat.Event{
		ID: chat.EventID(strconv.Itoa(c.events)), Chat: in, From: userNamed(person), Admin: person == "boss" || person == "anon",
		Locale: cmp.Or(c.locales[person], c.locale),
	}
}

// submit sends an event, shows its answer and settles.
func (c *club) submit(s *stage, event chat.Event) {
	c.t.Helper()
	outcome := <-s.inbox.Submit(event)
	c.must(outcome.Err)
	if answer := outcome.Answer; answer != nil {
		p := &post{Message: answer.Message, in: event.Chat.ID, id: s.nextID(), how: "answered"}
		if answer.Private {
			p.how = "privately"
		}
		if answer.Replace && (!answer.Private || event.Message != onlyMessage) {
			c.must(s.Delete(context.Background(), event.Chat.ID, event.Message))
		}
		s.add(p)
	}
	c.settle()
}

// say types in the main channel.
func (c *club) say(person, said string) {
	c.t.Helper()
	s, in := c.place("", person)
	c.submit(s, c.typed(s, in, person, said))
}

func (c *club) latest(network chat.Network, person string) play.State {
	encoded, err := c.bot.LatestGame(context.Background(), network, chat.UserID(person))
	c.must(err)
	var state play.State
	c.must(json.Unmarshal(encoded, &state))
	return state
}

// look runs work on the loop, and undoes whatever it writes.
func (b *Bot) look(ctx context.Context, work func(command.Scope)) error {
	return b.loop.Inspect(ctx, func(e env.Env) { work(b.services.Scope(e)) })
}

// write runs work in one of the bot's transactions, which commits.
func (b *Bot) write(work func(command.Scope)) error {
	done := make(chan error, 1)
	b.loop.Put(loop.Task{
		Work: func(e env.Env) error { work(b.services.Scope(e)); return nil },
		Done: func(err error) { done <- err },
	})
	return <-done
}

func allCommands() (all command.Registry) {
	for _, f := range features() {
		all = append(all, f.Commands...)
	}
	return all
}
