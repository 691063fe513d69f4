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
		"wrong token":   {"1:secret", "set XOBOT_TELEGRAM_TOKEN", func(*fake.Server) {}},
		"half a token":  {"secret", "set XOBOT_TELEGRAM_TOKEN", func(*fake.Server) {}},
		"webhook":       {fake.Token, "deleteWebhook", (*fake.Server).SetWebhook},
		"revoked token": {fake.Token, "set XOBOT_TELEGRAM_TOKEN", func(s *fake.Server) { s.Fail("getUpdates", 1, fake.Fault{Code: 401, Description: "Unauthorized"}) }},
	} {
		t.Run(name, func(t *testing.T) {
			r := newHarness(t, fake.Config{})
			r.connect(c.token)
			c.spoil(r.server)
			err := r.Run(timeoutContext(t), r.recorder)
			if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), c.token) || strings.Contains(err.Error(), "\n") {
				t.Errorf("got %v, want one line with %q", err, c.want)
			}
		})
	}
}

func TestStartRidesOutFailuresAndGoesOnlineBeforeTheBacklog(t *testing.T) {
	r := newHarness(t, fake.Config{})
	r.ann.Say(r.ann.Private(), "h8")
	r.server.Fail("getMe", 1, fake.Fault{})
	r.server.Fail("getMe", 1, fake.Fault{Code: 502})
	r.server.Fail("setMyCommands", 1, fake.Fault{Code: 502})
	r.server.Fail("getUpdates", 1, fake.Fault{Code: 409, Description: "Conflict: terminated by other getUpdates request"})
	r.run()
	r.wantHistory("online", "h8")
	for _, want := range []string{"<token>", "HTTP 502", "command menu", "another program"} {
		if !strings.Contains(r.logged(), want) {
			t.Errorf("the log lacks %q:\n%s", want, r.logged())
		}
	}
}

func TestOnlineFollowsPolling(t *testing.T) {
	r := newHarness(t, fake.Config{})
	r.run()
	r.wantHistory("online")
	if menu := r.server.Menu(); len(menu) != 2 || menu[0] != (fake.Command{Name: "play", Description: "Start a game"}) {
		t.Errorf("the menu is %v", menu)
	}
	r.server.Fail("getUpdates", 2, fake.Fault{Code: 502})
	r.ann.Say(r.ann.Private(), "h8")
	r.wantHistory("online", "h8", "offline", "online")
}

func TestSilenceCountsFromTheLastPollThatSucceeded(t *testing.T) {
	r := newHarness(t, fake.Config{})
	const gap = 50 * time.Millisecond
	r.outcome = func(chat.Event) chat.Outcome {
		time.Sleep(gap)
		return chat.Outcome{}
	}
	r.run()
	r.wantHistory("online")
	r.server.Fail("getUpdates", 1, fake.Fault{Code: 502})
	lastAlive := time.Now()
	r.ann.Say(r.ann.Private(), "h8")
	r.wantHistory("online", "h8", "offline", "online")
	if r.silence < gap || r.silence > time.Since(lastAlive) {
		t.Errorf("a silence of %s, want it counted from the poll that brought the move", r.silence)
	}
}

func TestUpdateIsConfirmedOnlyOnceStored(t *testing.T) {
	r := newHarness(t, fake.Config{})
	var failures atomic.Int32
	r.outcome = func(e chat.Event) chat.Outcome {
		if e.Text.String() == "two" && failures.Add(1) <= 2 {
			return chat.Outcome{Err: errors.New("disk full")}
		}
		return chat.Outcome{}
	}
	for _, text := range []string{"one", "two", "three"} {
		r.ann.Say(r.ann.Private(), text)
	}
	r.run()
	r.wantHistory("online", "one", "two", "three", "two", "two")
}

func TestUpdateComesAgainAfterAStopBeforeItsCommit(t *testing.T) {
	r := newHarness(t, fake.Config{})
	submitted, commit := make(chan struct{}, 4), make(chan struct{})
	r.outcome = func(chat.Event) chat.Outcome {
		submitted <- struct{}{}
		<-commit
		return chat.Outcome{}
	}
	r.ann.Say(r.ann.Private(), "h8")
	r.ann.Say(r.ann.Private(), "h9")
	stop := r.run()
	<-submitted
	<-submitted
	stop()
	close(commit)
	r.connect(fake.Token)
	r.run()
	events := r.received()
	if len(events) != 4 || events[0].ID != events[2].ID || events[1].ID != events[3].ID || events[0].ID == events[1].ID {
		t.Errorf("want both events twice, under their own ids; got %+v", events)
	}
}

func TestUpdateIDsMayStartAgain(t *testing.T) {
	r := newHarness(t, fake.Config{})
	r.run()
	r.ann.Say(r.ann.Private(), "before")
	r.received()
	r.server.RestartUpdateIDs()
	r.received()
	r.ann.Say(r.ann.Private(), "after")
	r.wantHistory("online", "before", "after")
}

func TestUnreadableUpdateIsSkipped(t *testing.T) {
	t.Parallel()
	// Without a schema, which would stop the fake from sending this.
	server := fake.New(fake.Config{})
	t.Cleanup(server.Close)
	r := &harness{t: t, recorder: &recorder{}, server: server, ann: server.NewUser("Ann", "")}
	r.connect(fake.Token)
	server.Inject("message", map[string]any{"text": 8})
	r.ann.Say(r.ann.Private(), "h8")
	r.run()
	r.wantHistory("online", "h8")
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
	if err := platform.Delete(t.Context(), "1", "1"); kindOf(err) != "passing" || requests.Load() != 1 {
		t.Errorf("got %v after %d requests", err, requests.Load())
	}
}

func TestSeesTalk(t *testing.T) {
	r := newHarness(t, fake.Config{})
	want := func(in *fake.Chat, sees bool) {
		t.Helper()
		r.received()
		if got := r.Abilities(idOf(in)); got.SeesTalk != sees || (got.Unmuting == chat.LiftPrivacy) == sees {
			t.Errorf("got %+v, want SeesTalk %t", got, sees)
		}
	}
	stop := r.run()
	want(r.ann.Private(), true)
	want(r.group, false)
	r.ann.SetBotStatus(r.group, fake.Admin)
	want(r.ann.NewTopic(r.group, "Games"), true)

	stop()
	r.connect(fake.Token)
	r.ann.Say(r.group, "h8")
	r.run()
	want(r.group, true)
	r.ann.SetBotStatus(r.group, fake.Member)
	r.ann.Say(r.group, "/play@"+fake.BotName)
	want(r.group, false)
	if calls := r.server.Calls("getChatMember"); calls != 1 {
		t.Errorf("asked for the bot's standing %d times, want once after the restart", calls)
	}
}

func TestSeesTalkWithPrivacyOff(t *testing.T) {
	r := newHarness(t, fake.Config{PrivacyOff: true})
	r.run()
	r.received()
	if !r.Abilities(idOf(r.group)).SeesTalk {
		t.Error("SeesTalk is false")
	}
}

func TestAGroupThatTelegramIsSlowAboutHoldsUpNoOtherChat(t *testing.T) {
	r := newHarness(t, fake.Config{PrivacyOff: true})
	telegram.SetLookupWaits(r.Platform, time.Second, 10*time.Millisecond)
	r.server.Fail("getChatAdministrators", 1, fake.Fault{Hang: true})
	r.ann.Say(r.group, "/mod")
	r.ann.Say(r.group, "h8")
	r.ann.Say(r.ann.Private(), "in the same batch")
	r.outcome = func(e chat.Event) chat.Outcome {
		if e.Text.String() == "in the same batch" {
			r.ann.Say(r.ann.Private(), "in the next")
		}
		return chat.Outcome{}
	}
	r.run()
	r.wantHistory("online", "in the same batch", "in the next", "/mod", "h8")
}

func TestAProbeEndsWithAPollThatSucceeds(t *testing.T) {
	r := newHarness(t, fake.Config{})
	r.server.Fail("getUpdates", 2, fake.Fault{Code: 502})
	r.ann.Say(r.ann.Private(), "h8")
	r.run()
	must(t, r.Platform.(chat.Prober).Probe(timeoutContext(t)))
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.events) != 1 {
		t.Errorf("%d events were submitted before the probe ended, want 1", len(r.events))
	}
}

func TestAPollThatOverrunsCountsAsAnOutage(t *testing.T) {
	r := newHarness(t, fake.Config{})
	telegram.SetSlowPoll(r.Platform, 0)
	r.run()
	r.received()
	r.ann.Say(r.ann.Private(), "h8")
	r.wantHistory("online", "offline", "online", "h8")
}

func TestAPressThatIsTooOldToAnswerIsLeftAlone(t *testing.T) {
	r := newHarness(t, fake.Config{})
	stop := r.run()
	r.server.Fail("answerCallbackQuery", 1, fake.Fault{Code: 400, Description: "Bad Request: query is too old and response timeout expired"})
	_, err := r.ann.Press(r.send(r.group, chat.Message{Text: plain("Sure?"), Buttons: [][]chat.Button{{{Label: "Yes", Data: "yes"}}}}), "Yes")
	must(t, err)
	must(t, r.server.Await(timeoutContext(t), func() bool { return r.server.Calls("answerCallbackQuery") == 1 }))
	// Long enough for a second attempt, were there one.
	time.Sleep(200 * time.Millisecond)
	stop()
	if calls := r.server.Calls("answerCallbackQuery"); calls != 1 || strings.Contains(r.logged(), "level=WARN") {
		t.Errorf("%d attempts, and the log:\n%s", calls, r.logged())
	}
}
