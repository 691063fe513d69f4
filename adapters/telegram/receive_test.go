package telegram_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/adapters/telegram"
	"xobot/bot/chat"
)

func TestNewNamesTheWrongSetting(t *testing.T) {
	for _, c := range []struct{ token, api, want string }{
		{"", "", "XOBOT_TELEGRAM_TOKEN"},
		{"1:secret/../x", "", "XOBOT_TELEGRAM_TOKEN"},
		{"1:secret", "127.0.0.1:8081", "XOBOT_TELEGRAM_API"},
		{"1:secret", "ftp://127.0.0.1", "XOBOT_TELEGRAM_API"},
	} {
		_, err := telegram.New(telegram.Config{Token: c.token, API: c.api})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestWhatTheOperatorMustMendEndsRun(t *testing.T) {
	for name, c := range map[string]struct {
		token, want string
		spoil       func(*fake.Server)
	}{
		"wrong token":  {"1:secret", "set XOBOT_TELEGRAM_TOKEN", func(*fake.Server) {}},
		"half a token": {"secret", "set XOBOT_TELEGRAM_TOKEN", func(*fake.Server) {}},
		"webhook":      {fake.Token, "deleteWebhook", (*fake.Server).SetWebhook},
		"revoked token": {fake.Token, "set XOBOT_TELEGRAM_TOKEN", func(s *fake.Server) {
			s.Fail("getUpdates", 1, fake.Fault{Code: 401, Description: "Unauthorized"})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, fake.Config{})
			h.connect(c.token)
			c.spoil(h.server)
			err := h.Run(timeoutContext(t), h.recorder)
			if err == nil || !strings.Contains(err.Error(), c.want) ||
				strings.Contains(err.Error(), c.token) || strings.Contains(err.Error(), "\n") {
				t.Errorf("got %v, want one line with %q", err, c.want)
			}
		})
	}
}

func TestStartRidesOutFailuresAndGoesOnlineBeforeTheBacklog(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.ann.Say(h.ann.Private(), "h8")
	h.server.Fail("getMe", 1, fake.Fault{})
	h.server.Fail("getMe", 1, fake.Fault{Code: 502})
	h.server.Fail("setMyCommands", 1, fake.Fault{Code: 502})
	h.server.Fail("getUpdates", 1, fake.Fault{Code: 409, Description: "Conflict: terminated by other getUpdates request"})
	h.run()
	h.wantHistory("online", "h8")
	for _, want := range []string{"<token>", "HTTP 502", "command menu", "another program"} {
		if !strings.Contains(h.logged(), want) {
			t.Errorf("the log lacks %q:\n%s", want, h.logged())
		}
	}
}

func TestOnlineFollowsPolling(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.run()
	h.wantHistory("online")
	if menu := h.server.Menu(); len(menu) != 2 || menu[0] != (fake.Command{Name: "play", Description: "Start a game"}) {
		t.Errorf("the menu is %v", menu)
	}
	h.server.Fail("getUpdates", 2, fake.Fault{Code: 502})
	h.ann.Say(h.ann.Private(), "h8")
	h.wantHistory("online", "h8", "offline", "online")
}

func TestSilenceCountsFromTheLastPollThatSucceeded(t *testing.T) {
	h := newHarness(t, fake.Config{})
	const gap = 50 * time.Millisecond
	h.outcome = func(chat.Event) chat.Outcome {
		time.Sleep(gap)
		return chat.Outcome{}
	}
	h.run()
	h.wantHistory("online")
	h.server.Fail("getUpdates", 1, fake.Fault{Code: 502})
	lastAlive := time.Now()
	h.ann.Say(h.ann.Private(), "h8")
	h.wantHistory("online", "h8", "offline", "online")
	if h.silence < gap || h.silence > time.Since(lastAlive) {
		t.Errorf("a silence of %s, want it counted from the poll that brought the move", h.silence)
	}
}

func TestUpdateIsConfirmedOnlyOnceStored(t *testing.T) {
	h := newHarness(t, fake.Config{})
	var failures atomic.Int32
	h.outcome = func(e chat.Event) chat.Outcome {
		if e.Text.String() == "two" && failures.Add(1) <= 2 {
			return chat.Outcome{Err: errors.New("disk full")}
		}
		return chat.Outcome{}
	}
	for _, text := range []string{"one", "two", "three"} {
		h.ann.Say(h.ann.Private(), text)
	}
	h.run()
	h.wantHistory("online", "one", "two", "three", "two", "two")
}

func TestUpdateComesAgainAfterAStopBeforeItsCommit(t *testing.T) {
	h := newHarness(t, fake.Config{})
	submitted, commit := make(chan struct{}, 4), make(chan struct{})
	h.outcome = func(chat.Event) chat.Outcome {
		submitted <- struct{}{}
		<-commit
		return chat.Outcome{}
	}
	h.ann.Say(h.ann.Private(), "h8")
	h.ann.Say(h.ann.Private(), "h9")
	stop := h.run()
	<-submitted
	<-submitted
	stop()
	close(commit)
	h.connect(fake.Token)
	h.run()
	events := h.received()
	if len(events) != 4 || events[0].ID != events[2].ID || events[1].ID != events[3].ID || events[0].ID == events[1].ID {
		t.Errorf("want both events twice, under their own ids; got %+v", events)
	}
}

func TestUpdateIDsMayStartAgain(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.run()
	h.ann.Say(h.ann.Private(), "before")
	h.received()
	h.server.RestartUpdateIDs()
	h.received()
	h.ann.Say(h.ann.Private(), "after")
	h.wantHistory("online", "before", "after")
}

func TestUnreadableUpdateIsSkipped(t *testing.T) {
	t.Parallel()
	// Without a schema, which would stop the fake from sending this.
	server := fake.New(fake.Config{})
	t.Cleanup(server.Close)
	h := &harness{t: t, recorder: &recorder{}, server: server, ann: server.NewUser("Ann", "")}
	h.connect(fake.Token)
	server.Inject("message", map[string]any{"text": 8})
	h.ann.Say(h.ann.Private(), "h8")
	h.run()
	h.wantHistory("online", "h8")
}

func TestRedirectIsNotFollowed(t *testing.T) {
	var requests atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.Redirect(w, r, "/login", http.StatusFound)
	}))
	defer proxy.Close()
	platform, err := telegram.New(telegram.Config{Token: fake.Token, API: proxy.URL + "/"})
	must(t, err)
	if err := platform.Delete(t.Context(), "1", "1"); kindOf(err) != "temporary" || requests.Load() != 1 {
		t.Errorf("got %v after %d requests", err, requests.Load())
	}
}

func TestSeesTalk(t *testing.T) {
	h := newHarness(t, fake.Config{})
	want := func(in *fake.Chat, sees bool) {
		t.Helper()
		h.received()
		if got := h.Abilities(idOf(in)); got.SeesTalk != sees || (got.Unmuting == chat.LiftPrivacy) == sees {
			t.Errorf("got %+v, want SeesTalk %t", got, sees)
		}
	}
	stop := h.run()
	want(h.ann.Private(), true)
	want(h.group, false)
	h.ann.SetBotStatus(h.group, fake.Admin)
	want(h.ann.NewTopic(h.group, "Games"), true)

	stop()
	h.connect(fake.Token)
	h.ann.Say(h.group, "h8")
	h.run()
	want(h.group, true)
	h.ann.SetBotStatus(h.group, fake.Member)
	h.ann.Say(h.group, "/play@"+fake.BotName)
	want(h.group, false)
	if calls := h.server.Calls("getChatMember"); calls != 1 {
		t.Errorf("asked for the bot's standing %d times, want once after the restart", calls)
	}
}

func TestSeesTalkWithPrivacyOff(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	h.run()
	h.received()
	if !h.Abilities(idOf(h.group)).SeesTalk {
		t.Error("SeesTalk is false")
	}
}

func TestAProbeEndsWithAPollThatSucceeds(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.server.Fail("getUpdates", 2, fake.Fault{Code: 502})
	h.ann.Say(h.ann.Private(), "h8")
	h.ann.Say(h.ann.Private(), "h9")
	h.run()
	must(t, h.Platform.(chat.Prober).Probe(timeoutContext(t)))
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.events) != 2 {
		t.Errorf("%d events were submitted before the probe ended, want 2", len(h.events))
	}
}

func TestAPollThatOverrunsCountsAsAnOutage(t *testing.T) {
	h := newHarness(t, fake.Config{})
	telegram.SetSlowPoll(h.Platform, 0)
	h.run()
	h.received()
	h.ann.Say(h.ann.Private(), "h8")
	h.wantHistory("online", "offline", "online", "h8")
}

func TestAPressThatIsTooOldToAnswerIsLeftAlone(t *testing.T) {
	h := newHarness(t, fake.Config{})
	stop := h.run()
	h.server.Fail("answerCallbackQuery", 1,
		fake.Fault{Code: 400, Description: "Bad Request: query is too old and response timeout expired"})
	question := chat.Message{Text: plain("Sure?"), Buttons: [][]chat.Button{{{Label: "Yes", Data: "yes"}}}}
	_, err := h.ann.Press(h.send(h.group, question), "Yes")
	must(t, err)
	must(t, h.server.Await(timeoutContext(t), func() bool { return h.server.Calls("answerCallbackQuery") == 1 }))
	// Long enough for a second attempt, were there one.
	time.Sleep(200 * time.Millisecond)
	stop()
	if calls := h.server.Calls("answerCallbackQuery"); calls != 1 || strings.Contains(h.logged(), "level=WARN") {
		t.Errorf("%d attempts, and the log:\n%s", calls, h.logged())
	}
}
