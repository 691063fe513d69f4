package telegram_test

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/adapters/internal/wait"
	"xobot/adapters/telegram"
	"xobot/bot/chat"
)

// stoppedClock makes every poll that repeats an offset one that does so too soon.
func stoppedClock() time.Time { return time.Unix(1_800_000_000, 0) }

// submitted waits for the event that has a text or a button's data.
func (h *harness) submitted(text string) chat.Event {
	h.t.Helper()
	for ctx := timeoutContext(h.t); ctx.Err() == nil; time.Sleep(time.Millisecond) {
		if event, ok := h.find(text); ok {
			return event
		}
	}
	h.t.Fatalf("%q was never submitted", text)
	return chat.Event{}
}

func (h *harness) find(text string) (chat.Event, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if i := slices.IndexFunc(h.events, func(e chat.Event) bool { return e.Text.String()+e.Press == text }); i >= 0 {
		return h.events[i], true
	}
	return chat.Event{}, false
}

func (h *harness) awaitCalls(method string, count int) {
	h.t.Helper()
	must(h.t, h.server.Await(timeoutContext(h.t), func() bool { return h.server.Calls(method) >= count }))
}

func TestAConnectionThatDiesSilentlyIsReplaced(t *testing.T) {
	h := newHarness(t, fake.Config{HTTP2: true})
	telegram.Trust(h.Platform, h.server.Certificate())
	h.run()
	h.received()
	h.server.SilenceConnections()
	h.ann.Say(h.ann.Private(), "h8")
	h.submitted("h8")
}

func TestAHangingLookupWithAThousandUpdatesHoldsUpNoMove(t *testing.T) {
	for _, method := range []string{"getChatAdministrators", "getChatMember"} {
		t.Run(method, func(t *testing.T) {
			h := newHarness(t, fake.Config{Now: stoppedClock})
			telegram.SetLookupWaits(h.Platform, time.Hour, time.Millisecond)
			h.group.Stall(method)
			for range 1000 {
				h.ann.Say(h.group, "/mod@"+fake.BotName)
			}
			h.ann.Say(h.group, "/move@"+fake.BotName+" h8")
			h.ann.Say(h.ann.Private(), "h9")
			h.run()
			h.submitted("h9")
			h.submitted("/move h8")
			h.awaitCalls(method, 1)
			if calls := h.server.Calls(method); calls != 1 {
				t.Errorf("%d calls hang, want one", calls)
			}
		})
	}
}

func TestOtherChatsWaitForAHangingGroupOnlyOnce(t *testing.T) {
	h := newHarness(t, fake.Config{})
	telegram.SetAdminListTTL(h.Platform, 0)
	// A lookup fails just after the wait for it has ended, and so the next message starts another.
	telegram.SetLookupWaits(h.Platform, 20*time.Millisecond, 10*time.Millisecond)
	h.group.Stall("")
	h.run()
	for ctx := timeoutContext(t); h.server.Calls("getChatMember") < 2 && ctx.Err() == nil; {
		h.ann.Say(h.group, "/move@"+fake.BotName+" h8")
		h.received()
	}
	if waits := strings.Count(h.logged(), "slow to answer"); waits != 1 {
		t.Errorf("waited in vain %d times:\n%s", waits, h.logged())
	}
}

func TestALookupThatTimedOutIsRemembered(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	telegram.SetAdminListTTL(h.Platform, time.Hour)
	telegram.SetLookupWaits(h.Platform, 10*time.Millisecond, waitLimit)
	h.ann.Rank(h.group, h.ann, fake.Owner)
	h.group.Stall("")
	h.run()
	for _, text := range []string{"/mod one", "/mod two"} {
		h.ann.Say(h.group, text)
		if h.submitted(text).Admin {
			t.Errorf("%s came from an admin", text)
		}
	}
	if lookups := strings.Count(h.logged(), "who the admins"); lookups != 1 {
		t.Errorf("%d lookups failed, want one", lookups)
	}
}

func TestAFailureToLearnWhetherTheBotIsAnAdminIsRememberedForAWhile(t *testing.T) {
	flood := fake.Fault{Code: 429, Description: "Too Many Requests: retry after 60", RetryAfter: 60}
	for name, c := range map[string]struct {
		fault        fake.Fault
		timeout, ttl time.Duration
		failures     int
	}{
		"a flood limit":          {flood, waitLimit, time.Hour, 1},
		"a time-out":             {fake.Fault{Hang: true}, 10 * time.Millisecond, time.Hour, 1},
		"a flood limit long ago": {flood, waitLimit, 0, 3},
		"not a server's error":   {fake.Fault{Code: 502}, waitLimit, time.Hour, 3},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, fake.Config{})
			telegram.SetAdminListTTL(h.Platform, c.ttl)
			telegram.SetLookupWaits(h.Platform, c.timeout, waitLimit)
			h.server.Fail("getChatMember", 3, c.fault)
			h.run()
			for range 3 {
				h.ann.Say(h.group, "/move@"+fake.BotName+" h8")
				h.received()
			}
			if failures := strings.Count(h.logged(), "whether the bot is an admin"); failures != c.failures {
				t.Errorf("%d lookups failed, want %d", failures, c.failures)
			}
		})
	}
}

func TestAnAdminOutlastsAFloodWaitAndAnotherPersonsFlood(t *testing.T) {
	if longestSleep := 8 * time.Second; telegram.LookupTimeout <= longestSleep {
		t.Fatalf("a lookup is given up after %s, while the server may sleep for %s", telegram.LookupTimeout, longestSleep)
	}
	h := newHarness(t, fake.Config{PrivacyOff: true, Now: stoppedClock})
	telegram.SetLookupWaits(h.Platform, time.Hour, time.Millisecond)
	h.outcome = func(chat.Event) chat.Outcome {
		return chat.Outcome{Answer: &chat.Answer{Message: chat.Message{Text: plain("Done")}}}
	}
	h.ann.Rank(h.group, h.ann, fake.Owner)
	h.group.Stall("getChatAdministrators")
	for flooder := h.server.NewUser("Bob", ""); h.server.Pending() < 150; {
		flooder.Say(h.group, "/mod flood")
	}
	h.ann.Say(h.group, "/mod set")
	menu := h.send(h.group, chat.Message{Text: plain("Menu"), Buttons: [][]chat.Button{{{Label: "Log", Data: "mod log"}}}})
	press, err := h.ann.Press(menu, "Log")
	must(t, err)
	h.ann.Say(h.group, "h8")
	h.run()
	h.submitted("h8")
	h.submitted("/mod flood") // Only so many of one person's are kept waiting.
	h.server.Heal()
	events := h.received()
	last := events[len(events)-2:]
	if len(events) != 153 || last[0].Text.String() != "/mod set" || !last[0].Admin || !last[1].Admin {
		t.Errorf("%d events, ending in %+v", len(events), last)
	}
	if answer := press.Answer(); answer.Text != "Done" {
		t.Errorf("the press was answered with %+v", answer)
	}
}

func TestACommandThatWaitsComesBeforeItsGroupMoves(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	telegram.SetLookupWaits(h.Platform, time.Hour, time.Millisecond)
	old := h.server.NewBasicGroup("Club")
	old.Stall("")
	h.ann.Say(old, "/mod")
	h.ann.Say(h.ann.Upgrade(old), "h8")
	h.run()
	h.wantHistory("online", "/mod", "", "", "h8")
}

func TestNoProbePassesWhileAnythingWaits(t *testing.T) {
	for name, queue := range map[string]func(h *harness){
		"behind a repeated offset": func(h *harness) { h.ann.Say(h.ann.Private(), "first") },
		"behind a full batch": func(h *harness) {
			for range 100 {
				h.ann.Say(h.ann.Private(), "first")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, fake.Config{PrivacyOff: true, Now: stoppedClock})
			// The server is left with a poll that had no offset, like the first of the next run.
			stop := h.run()
			h.received()
			stop()
			queue(h)
			h.ann.Say(h.group, "/mod")
			h.ann.Say(h.group, "h8")
			passed := h.startLastProbe()
			h.run()
			h.submitted("/mod")
			h.submitted("h8")
			must(t, wait.For(timeoutContext(t), passed))
		})
	}
}

// startLastProbe starts a probe, and fails the test if any event is submitted after it has passed.
func (h *harness) startLastProbe() <-chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	passed := telegram.StartProbe(h.Platform)
	h.onSubmit = func(e chat.Event) {
		select {
		case <-passed:
			h.t.Errorf("the probe passed before %q", e.Text)
		default:
		}
	}
	return passed
}

func TestAProbeThatBeginsAfterAPollHasReturnedWaitsForTheNext(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	h.group.Stall("getChatAdministrators")
	// A first poll that brings only one update may have left others behind, and passes no probe.
	h.ann.Say(h.group, "hello")
	h.ann.Say(h.group, "/mod")
	h.run()
	h.awaitCalls("getChatAdministrators", 1)
	h.ann.Say(h.ann.Private(), "h8")
	passed := h.startLastProbe()
	h.server.Heal()
	h.submitted("h8")
	must(t, wait.For(timeoutContext(t), passed))
}

func TestAProbeOutlastsAMoveThatWasNotStored(t *testing.T) {
	h := newHarness(t, fake.Config{})
	var failed atomic.Bool
	h.outcome = func(e chat.Event) chat.Outcome {
		if e.Text.String() == "h8" && !failed.Swap(true) {
			return chat.Outcome{Err: errors.New("the disk is full")}
		}
		return chat.Outcome{}
	}
	h.ann.Say(h.ann.Private(), "hello")
	h.ann.Say(h.ann.Private(), "h8")
	passed := h.startLastProbe()
	h.run()
	must(t, wait.For(timeoutContext(t), passed))
	h.wantHistory("online", "hello", "h8", "h8")
}

func TestAHeldCommandHoldsUpNoProbeAndNoMove(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	telegram.SetLookupWaits(h.Platform, time.Hour, time.Millisecond)
	h.group.Stall("getChatAdministrators")
	h.ann.Say(h.group, "/mod")
	h.ann.Say(h.group, "h8")
	passed := h.startLastProbe()
	h.run()
	must(t, wait.For(timeoutContext(t), passed))
	h.wantHistory("online", "h8")
}

func TestPollsThatBringNothingAreSpacedAndQuiet(t *testing.T) {
	for name, result := range map[string]string{
		"empty": `[]`, "null": `null`, "junk": `[7,"x",{"update_id":3,"message":8}]`,
		"the same": `[{"update_id":3,"message":{"chat":{"id":5},"text":"h8"}}]`,
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, fake.Config{})
			h.server.Fail("getUpdates", 100, fake.Fault{Result: result})
			began := time.Now()
			h.run()
			h.awaitCalls("getUpdates", 6)
			// A slow machine can only make this longer.
			if took := time.Since(began); took < 3*200*time.Millisecond {
				t.Errorf("six polls in %s", took)
			}
			if warnings := strings.Count(h.logged(), "level=WARN"); warnings > 1 {
				t.Errorf("%d warnings", warnings)
			}
		})
	}
}
