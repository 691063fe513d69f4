package bot

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/store"
	"xobot/game"
)

// betweenCommits runs work on the loop's goroutine, also while no commit succeeds.
func (c *club) betweenCommits(work func(*store.Tx)) {
	done := make(chan error)
	c.bot.loop.Put(loop.Task{
		Work: func(env.Env) error { return nil },
		Done: func(error) { done <- c.bot.loop.DB.Read(work) },
	})
	c.must(<-done)
}

// fillDisk lets the database grow no more, and gives a typed message that needs it to.
func (c *club) fillDisk(person, said string) chat.Event {
	c.betweenCommits(func(tx *store.Tx) { store.Value[int](tx, `PRAGMA max_page_count = 1`) })
	s, in := c.place("", "")
	event := c.typed(s, in, person, said)
	event.ID = chat.EventID(strings.Repeat("x", 200_000))
	return event
}

func (c *club) emptyDisk() {
	c.betweenCommits(func(tx *store.Tx) { store.Value[int](tx, `PRAGMA max_page_count = 1000000`) })
	c.settle()
}

func TestAFullDiskRefusesMovesForGoodAndChargesNoClock(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	c.say("ann", "/play <@bob> first 5+0")
	c.say("bob", "/join")
	c.say("ann", "h8")
	c.say("bob", "i9")
	c.say("ann", "/settings language=cs")
	c.advance(4 * time.Minute)
	s, in := c.place("", "")
	move, seen := c.fillDisk("ann", "a1"), len(s.since(0))
	if outcome := <-s.inbox.Submit(move); outcome.Err != nil {
		t.Errorf("the refused move is left to be delivered again: %v", outcome.Err)
	}

	// Each of these would fit, and none is held up by the bot's own jobs.
	for range 1000 {
		c.bot.loop.Post(func(env.Env) error { return nil })
	}
	slash := c.event(in, "bob")
	slash.Command, slash.Answering = &chat.Invocation{Name: "resign"}, chat.FullAnswer
	_, side := c.place("side", "")
	typedAgain, talk := s.inbox.Submit(c.typed(s, in, "ann", "a2")), s.inbox.Submit(c.typed(s, side, "bob", "nice day"))
	answered := s.inbox.Submit(slash)
	_, far := c.place("far", "")
	added := s.inbox.Submit(chat.Event{ID: "added", Chat: far, Added: true})
	moved := s.inbox.Submit(chat.Event{Chat: chat.Chat{ID: "old"}, Moved: &chat.Chat{ID: "new"}})
	if answer := (<-answered).Answer; answer == nil || answer.Code != "cannot_save" || !answer.Private {
		t.Errorf("the slash command's answer is %+v", answer)
	}
	if (<-typedAgain).Err != nil || (<-talk).Err != nil || (<-added).Err != nil || (<-moved).Err == nil {
		t.Error("only a chat's change of id should be left to come again")
	}
	if posts := s.since(seen); len(posts) != 1 || posts[0].ReplyTo != move.Message ||
		!strings.HasPrefix(posts[0].Text.String(), "Teď nemůžu nic uložit") {
		t.Errorf("posted %v, want one refusal, in ann's language", posts)
	}

	c.bot.loop.Skip(time.Hour)
	c.emptyDisk()
	if _, err := findPost(s, in.ID, "Už zase můžu ukládat", "", false); err != nil {
		t.Error(err)
	}
	if _, err := findPost(s, far.ID, "I am Xobot", "", false); err != nil {
		t.Error(err)
	}
	c.submit(s, move)
	c.advance(59 * time.Second)
	if g := c.latest("guild", "ann"); g.Moves != "h8i9" || g.ToAct != "ann" {
		t.Errorf("game %+v, want ann still to move", g)
	}
	c.advance(2 * time.Second)
	if g := c.latest("guild", "ann"); g.Reason != game.ByTime {
		t.Errorf("game %+v, want ann's last minute to have run out", g)
	}
	if faults := c.takeFaults(); len(faults) == 0 || !strings.Contains(faults[0], "disk is full") {
		t.Errorf("logged %q, want the cause", faults)
	}
}

func get(handler http.Handler, path string) (int, string) {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	return response.Code, strings.TrimSpace(response.Body.String())
}

func TestHealthTellsOfPlatformsTheDiskAndAStuckLoop(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	m := &monitor{bot: c.bot, patience: time.Minute}
	want := func(wantCode int, wantBody string) {
		t.Helper()
		if code, body := get(http.HandlerFunc(m.serveHealth), "/"); code != wantCode ||
			!strings.HasPrefix(body, wantBody) || !json.Valid([]byte(body)) {
			t.Errorf("got %d %s, want %d %s", code, body, wantCode, wantBody)
		}
	}
	want(200, `{"status":"ok","platforms":{"group":"online","guild":"online"}}`)
	c.stages["group"].inbox.Offline(0)
	want(200, `{"status":"degraded","platforms":{"group":"offline","guild":"online"}}`)

	<-c.stages["guild"].inbox.Submit(c.fillDisk("ann", "/top"))
	want(503, `{"status":"failing","problem":"the database takes no writes"`)
	c.emptyDisk()
	c.takeFaults()

	release := make(chan struct{})
	c.bot.loop.Post(func(env.Env) error { <-release; return nil })
	m.patience = time.Millisecond
	want(503, `{"status":"failing","problem":"the event loop is stuck"`)
	close(release)
	m.patience = time.Minute
	want(200, `{"status":"degraded"`)
}

func TestMetricsCountWhatHappenedAndNameNobody(t *testing.T) {
	t.Parallel()
	c := newClub(t, nil)
	for _, said := range []string{"/play xobot first", "h8", "h8", "lovely weather", "/play"} {
		c.say("zelda", said)
	}
	_, body := get(c.bot.Handler(), "/metrics")
	for _, line := range []string{
		`xobot_events_total{outcome="ok",platform="guild"} 3`,
		`xobot_events_total{outcome="refused",platform="guild"} 1`,
		`xobot_events_total{outcome="ignored",platform="guild"} 1`,
		`xobot_commit_seconds_count{outcome="failed"} 0`,
		`xobot_thinking_wait_seconds_count 1`,
		`xobot_platform_online{platform="group"} 1`,
		`xobot_live_games 1`, `xobot_outbox_depth 0`, `xobot_healthy 1`,
	} {
		if !strings.Contains(body+"\n", "\n"+line+"\n") {
			t.Errorf("missing: %s", line)
		}
	}
	if !strings.Contains(body, `xobot_deliveries_total{outcome="ok",platform="guild"}`) ||
		strings.Contains(body, "zelda") || t.Failed() {
		t.Errorf("got:\n%s", body)
	}
}
