package discord

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

func TestNewRefusesBadSettings(t *testing.T) {
	for config, want := range map[Config]string{
		{}:                                  "XOBOT_DISCORD_TOKEN",
		{Token: "two secrets"}:              "XOBOT_DISCORD_TOKEN",
		{Token: "t", API: "127.0.0.1:8081"}: "XOBOT_DISCORD_API",
		{Token: "t", API: "http://127.0.0.1/api/v9"}:   "XOBOT_DISCORD_API",
		{Token: "t", API: "http://u:secret@127.0.0.1"}: "XOBOT_DISCORD_API",
	} {
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("New(%+v) = %v, want an error about %s", config, err, want)
		}
	}
	p, err := New(Config{Token: " Bot abc\n", API: "http://127.0.0.1:8081/"})
	if err != nil || p.(*platform).client.token != "abc" {
		t.Errorf("a pasted token was not tidied: %v", err)
	}
}

func (h *harness) stopsWith(words string) {
	h.t.Helper()
	line := fmt.Sprint(next(h.t, h.ended))
	holds(h.t, "Run's error", line, words)
	same(h.t, "line breaks", strings.Count(line, "\n"), 0)
	noToken(h.t, line)
}

func TestAWrongTokenStopsTheStart(t *testing.T) {
	h := newHarness(t, withIntent)
	h.server.RevokeToken()
	h.run()
	h.stopsWith("XOBOT_DISCORD_TOKEN")
	_, err := h.Send(t.Context(), h.chat, plain("hello"))
	holds(t, "Send's error", fmt.Sprint(err), "XOBOT_DISCORD_TOKEN")
	same(t, "calls", h.server.Stats().Calls, map[fakediscord.Route]int{fakediscord.GetGatewayBot: 1})
}

func TestATokenResetStopsARunningBot(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	h.server.RevokeToken()
	h.stopsWith("XOBOT_DISCORD_TOKEN")
	same(t, "online", next(t, h.online), false)
}

func TestFatalCloseCodesAreNotRetried(t *testing.T) {
	t.Parallel()
	for code, words := range map[int]string{
		4004: "XOBOT_DISCORD_TOKEN", 4010: "number of shards", 4011: "number of shards", 4012: "upgrade", 4013: "upgrade",
	} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			h := newHarness(t, withIntent)
			h.server.FailHandshakes(fakediscord.Handshake{CloseCode: code})
			h.run()
			h.stopsWith(words)
			same(t, "identifies", h.server.Stats().Identifies, 1)
		})
	}
}

func TestAFatalCloseCodeStopsARunningBotAtOnce(t *testing.T) {
	t.Parallel()
	for code, words := range map[int]string{4004: "XOBOT_DISCORD_TOKEN", 4012: "upgrade", 4013: "upgrade"} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			h := newHarness(t, withIntent).connect()
			h.server.Disconnect(code)
			h.stopsWith(words)
			same(t, "online, and dials", []any{next(t, h.online), h.server.Stats().Dials}, []any{false, 1})
		})
	}
}

func TestTheIntentCanBeTakenFromARunningBot(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	h.server.Disconnect(4014)
	same(t, "online", []bool{next(t, h.online), next(t, h.online)}, []bool{false, true})
	same(t, "sees talk", h.Abilities(h.chat).SeesTalk, false)
	h.server.Disconnect(4014)
	h.stopsWith("upgrade")
}

func TestAProxysRefusalIsNoWrongToken(t *testing.T) {
	h := newHarness(t, withIntent)
	h.server.FailNext(fakediscord.GetGatewayBot, 1, fakediscord.Failure{Status: http.StatusUnauthorized, HTML: true})
	h.connect()
	holds(t, "log", h.logBuffer.String(), "401")
}

func TestWithoutTheIntentTheBotGoesOnAndSaysSo(t *testing.T) {
	h := newHarness(t, withoutIntent).connect()
	h.awaitLog("Message Content Intent")
	holds(t, "log", h.logBuffer.String(), "client_id="+h.server.Bot().ID+"&scope=bot+applications.commands&permissions=309237763072")
	inGuild := h.Abilities(h.chat)
	same(t, "in a guild", []any{inGuild.SeesTalk, inGuild.Unmuting}, []any{false, chat.GrantIntent})
	h.ann.Say(h.ann.Private(), "h8")
	event := next(t, h.events)
	same(t, "the kind of chat", event.Chat.Kind, chat.PrivateChat)
	same(t, "in private",
		[]any{event.Text.String(), event.Chat.Community, h.Abilities(event.Chat.ID).SeesTalk}, []any{"h8", chat.CommunityID(""), true})
	if _, err := h.Send(t.Context(), event.Chat.ID, plain("hello")); err != nil {
		t.Error(err)
	}
}

func TestAnOutageAtTheStartIsRiddenOut(t *testing.T) {
	h := newHarness(t, withIntent)
	h.server.SetDown(true)
	h.server.FailNext(fakediscord.GetGatewayBot, 1, fakediscord.Failure{})
	h.server.FailNext(fakediscord.PutCommands, 2, fakediscord.Failure{Status: http.StatusBadGateway, HTML: true})
	h.run()
	h.server.Await("three attempts", func() bool { return h.server.Stats().Calls[fakediscord.GetGatewayBot] >= 3 })
	same(t, "calls to Online", len(h.online), 0)
	h.server.SetDown(false)
	h.server.AwaitBot()
	same(t, "commands", h.server.Commands(), []string{"mod log", "mod set", "move", "play", "show"})
	same(t, "sees talk", h.Abilities(h.chat).SeesTalk, true)
}

func TestALostConnectionIsResumedWithWhatItMissed(t *testing.T) {
	t.Parallel()
	cuts := map[string]func(*fakediscord.Server){
		"op 7":           (*fakediscord.Server).AskToReconnect,
		"resumable op 9": func(s *fakediscord.Server) { s.Invalidate(true) },
	}
	// 0 is a failing network. An echo of 1000 or 1001 would forfeit the session.
	for _, code := range []int{0, 1000, 1001, 4000, 4001, 4002, 4003, 4005, 4008} {
		cuts[fmt.Sprint(code)] = func(s *fakediscord.Server) { s.Disconnect(code) }
	}
	for name, cut := range cuts {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, withIntent).connect()
			h.ann.Say(h.channel, "before")
			cut(h.server)
			h.ann.Say(h.channel, "meanwhile")
			same(t, "online", []bool{next(t, h.online), next(t, h.online)}, []bool{false, true})
			h.ann.Say(h.channel, "after")
			for _, want := range []string{"before", "meanwhile", "after"} {
				same(t, "text", next(t, h.events).Text.String(), want)
			}
			stats := h.server.Stats()
			same(t, "identifies and resumes", []int{stats.Identifies, stats.Resumes}, []int{1, 1})
		})
	}
}

func TestADeadLinkIsNoticedAtItsFirstHeartbeat(t *testing.T) {
	h := newHarness(t, withIntent)
	h.waits.gateway = time.Second
	h.connect()
	lastAlive := time.Now()
	h.server.FallSilent()
	h.ann.Say(h.channel, "meanwhile")
	same(t, "online", next(t, h.online), false)
	if silence := time.Duration(h.silence.Load()); silence < h.waits.gateway || silence > time.Since(lastAlive) {
		t.Errorf("a silence of %s, want it counted from the last frame", silence)
	}
	same(t, "text", next(t, h.events).Text.String(), "meanwhile")
}

func TestAProbeIsAnsweredOnlyOverALiveLink(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	same(t, "a probe of a live link", h.Probe(t.Context()), nil)

	h.server.Freeze()
	h.ann.Say(h.channel, "meanwhile")
	probed := make(chan error, 1)
	go func() { probed <- h.Probe(t.Context()) }()
	select {
	case err := <-probed:
		t.Fatalf("a dead link was probed with %v", err)
	case <-time.After(50 * time.Millisecond):
	}
	h.server.Disconnect(0)
	same(t, "the probe once the link is back", next(t, probed), nil)
	same(t, "reports before it", len(h.online), 2)
}

func TestClocksStopWhenAProbeGoesUnanswered(t *testing.T) {
	h := newHarness(t, withIntent)
	h.waits.lag = 20 * time.Millisecond
	h.run()
	h.server.Await("the bot to register", func() bool { return h.server.Stats().Calls[fakediscord.PutCommands] > 0 })
	same(t, "online", next(t, h.online), true)
	h.server.Freeze()
	// Frames from before the freeze may answer a probe or two.
	go func() {
		for h.Probe(t.Context()) == nil {
			continue
		}
	}()
	same(t, "online, and dials", []any{next(t, h.online), h.server.Stats().Dials}, []any{false, 1})
}

func TestASessionThatIsOverIsReplaced(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*fakediscord.Server){
		"4007":      func(s *fakediscord.Server) { s.Disconnect(4007) },
		"4009":      func(s *fakediscord.Server) { s.Disconnect(4009) },
		"op 9":      func(s *fakediscord.Server) { s.Invalidate(false) },
		"forgotten": func(s *fakediscord.Server) { s.ForgetSession(); s.Disconnect(0) },
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, withIntent).connect()
			end(h.server)
			h.server.AwaitBot()
			h.ann.Say(h.channel, "h8")
			same(t, "title", next(t, h.events).Chat.Title, "Club")
			stats := h.server.Stats()
			same(t, "identifies, resumes and registrations",
				[]int{stats.Identifies, stats.Resumes, stats.Calls[fakediscord.PutCommands]}, []int{2, 0, 1})
		})
	}
}

// shortGatewayWait is for tests that have to wait it out. It bounds healthy handshakes too, so it leaves room for a busy machine.
const shortGatewayWait = 4 * time.Second

func TestAFailedHandshakeIsTriedAgain(t *testing.T) {
	t.Parallel()
	for name, handshake := range map[string]fakediscord.Handshake{
		"op 7":          {Reconnect: true},
		"silence":       {},
		"op 9":          {Invalid: true},
		"unknown error": {CloseCode: 4000},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, withIntent)
			if name == "silence" {
				h.waits.gateway = shortGatewayWait
			}
			h.server.FailHandshakes(handshake)
			h.connect()
			same(t, "identifies", h.server.Stats().Identifies, 2)
		})
	}
}

func TestTheLastIdentifiesOfTheDayAreLeftAlone(t *testing.T) {
	h := newHarness(t, withIntent)
	h.server.SpendIdentifies(990)
	h.run()
	h.awaitLog("signed in too often")
	holds(t, "log", h.logBuffer.String(), "in=1h0m0s")
	same(t, "identifies", h.server.Stats().Identifies, 0)
}

func TestNoPatternOfFailuresSpendsADaysIdentifies(t *testing.T) {
	for _, uptime := range []time.Duration{0, steadyUptime - time.Second, steadyUptime} {
		b, spent := reconnectBackoff{first: defaultWaits().reconnect}, 0
		for elapsed := time.Duration(0); elapsed < 24*time.Hour; spent++ {
			elapsed += uptime + b.next(disconnect{identified: true, uptime: uptime})
		}
		if spent >= 1000 {
			t.Errorf("connections of %s spend %d identifies a day", uptime, spent)
		}
	}
}

func TestAnUnreachableGatewayIsTriedOften(t *testing.T) {
	b := reconnectBackoff{first: time.Second}
	for range 20 {
		if pause := b.next(disconnect{}); pause > 40*time.Second {
			t.Fatalf("a pause of %s", pause)
		}
	}
}

func TestALoneShardKeepsTheGapBetweenIdentifies(t *testing.T) {
	const gap = 200 * time.Millisecond
	h := newHarnessOn(t, fakediscord.Config{IdentifyGap: gap})
	h.waits.identify = gap
	h.connect().server.Invalidate(false)
	h.server.AwaitBot()
	same(t, "identifies, with the one that 4014 refused", h.server.Stats().Identifies, 3)
}

func TestAStalledHandshakeIsWaitedOutWhileHeartbeatsAreAcknowledged(t *testing.T) {
	t.Parallel()
	for interval, heartbeats := range map[time.Duration]int{shortGatewayWait / 10: 15, time.Hour: 1} {
		t.Run(interval.String(), func(t *testing.T) {
			h := newHarnessOn(t, fakediscord.Config{ContentIntent: true, HeartbeatInterval: interval})
			h.waits.gateway = shortGatewayWait
			h.server.FailHandshakes(fakediscord.Handshake{Stall: true})
			h.run()
			h.server.Await("heartbeats, or a new connection", func() bool {
				return h.server.Stats().EarlyHeartbeats >= heartbeats || h.server.Stats().Dials > 1
			})
			same(t, "dials, and calls to Online", []int{h.server.Stats().Dials, len(h.online)}, []int{1, 0})
			h.server.EndStall()
			same(t, "online", next(t, h.online), true)
		})
	}
}
