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

func (r *harness) stopsWith(words string) {
	r.t.Helper()
	line := fmt.Sprint(next(r.t, r.ended))
	holds(r.t, "Run's error", line, words)
	same(r.t, "line breaks", strings.Count(line, "\n"), 0)
	noToken(r.t, line)
}

func TestAWrongTokenStopsTheStart(t *testing.T) {
	r := newHarness(t, withIntent)
	r.server.RevokeToken()
	r.run()
	r.stopsWith("XOBOT_DISCORD_TOKEN")
	_, err := r.Send(t.Context(), r.chat, plain("hello"))
	holds(t, "Send's error", fmt.Sprint(err), "XOBOT_DISCORD_TOKEN")
	same(t, "calls", r.server.Stats().Calls, map[fakediscord.Route]int{fakediscord.GetGatewayBot: 1})
}

func TestATokenResetStopsARunningBot(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	r.server.RevokeToken()
	r.stopsWith("XOBOT_DISCORD_TOKEN")
	same(t, "online", next(t, r.online), false)
}

func TestFatalCloseCodesAreNotRetried(t *testing.T) {
	t.Parallel()
	for code, words := range map[int]string{4004: "XOBOT_DISCORD_TOKEN", 4010: "number of shards", 4011: "number of shards", 4012: "upgrade", 4013: "upgrade"} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			r := newHarness(t, withIntent)
			r.server.FailHandshakes(fakediscord.Handshake{CloseCode: code})
			r.run()
			r.stopsWith(words)
			same(t, "identifies", r.server.Stats().Identifies, 1)
		})
	}
}

func TestAFatalCloseCodeStopsARunningBotAtOnce(t *testing.T) {
	t.Parallel()
	for code, words := range map[int]string{4004: "XOBOT_DISCORD_TOKEN", 4012: "upgrade", 4013: "upgrade"} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			r := newHarness(t, withIntent).connect()
			r.server.Disconnect(code)
			r.stopsWith(words)
			same(t, "online, and dials", []any{next(t, r.online), r.server.Stats().Dials}, []any{false, 1})
		})
	}
}

func TestTheIntentCanBeTakenFromARunningBot(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	r.server.Disconnect(4014)
	same(t, "online", []bool{next(t, r.online), next(t, r.online)}, []bool{false, true})
	same(t, "sees talk", r.Abilities(r.chat).SeesTalk, false)
	r.server.Disconnect(4014)
	r.stopsWith("upgrade")
}

func TestAProxysRefusalIsNoWrongToken(t *testing.T) {
	r := newHarness(t, withIntent)
	r.server.FailNext(fakediscord.GetGatewayBot, 1, fakediscord.Failure{Status: http.StatusUnauthorized, HTML: true})
	r.connect()
	holds(t, "log", r.logBuffer.String(), "401")
}

func TestWithoutTheIntentTheBotGoesOnAndSaysSo(t *testing.T) {
	r := newHarness(t, withoutIntent).connect()
	r.awaitLog("Message Content Intent")
	holds(t, "log", r.logBuffer.String(), "client_id="+r.server.Bot().ID+"&scope=bot+applications.commands&permissions=309237763072")
	inGuild := r.Abilities(r.chat)
	same(t, "in a guild", []any{inGuild.SeesTalk, inGuild.Unmuting}, []any{false, chat.GrantIntent})
	r.ann.Say(r.ann.Private(), "h8")
	event := next(t, r.events)
	same(t, "the kind of chat", event.Chat.Kind, chat.PrivateChat)
	same(t, "in private", []any{event.Text.String(), event.Chat.Community, r.Abilities(event.Chat.ID).SeesTalk}, []any{"h8", chat.CommunityID(""), true})
	if _, err := r.Send(t.Context(), event.Chat.ID, plain("hello")); err != nil {
		t.Error(err)
	}
}

func TestAnOutageAtTheStartIsRiddenOut(t *testing.T) {
	r := newHarness(t, withIntent)
	r.server.SetDown(true)
	r.server.FailNext(fakediscord.GetGatewayBot, 1, fakediscord.Failure{})
	r.server.FailNext(fakediscord.PutCommands, 2, fakediscord.Failure{Status: http.StatusBadGateway, HTML: true})
	r.run()
	r.server.Await("three attempts", func() bool { return r.server.Stats().Calls[fakediscord.GetGatewayBot] >= 3 })
	same(t, "calls to Online", len(r.online), 0)
	r.server.SetDown(false)
	r.server.AwaitBot()
	same(t, "commands", r.server.Commands(), []string{"mod log", "mod set", "move", "play", "show"})
	same(t, "sees talk", r.Abilities(r.chat).SeesTalk, true)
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
			r := newHarness(t, withIntent).connect()
			r.ann.Say(r.channel, "before")
			cut(r.server)
			r.ann.Say(r.channel, "meanwhile")
			same(t, "online", []bool{next(t, r.online), next(t, r.online)}, []bool{false, true})
			r.ann.Say(r.channel, "after")
			for _, want := range []string{"before", "meanwhile", "after"} {
				same(t, "text", next(t, r.events).Text.String(), want)
			}
			stats := r.server.Stats()
			same(t, "identifies and resumes", []int{stats.Identifies, stats.Resumes}, []int{1, 1})
		})
	}
}

func TestADeadLinkIsNoticedAtItsFirstHeartbeat(t *testing.T) {
	r := newHarness(t, withIntent)
	r.waits.gateway = time.Second
	r.connect()
	lastAlive := time.Now()
	r.server.FallSilent()
	r.ann.Say(r.channel, "meanwhile")
	same(t, "online", next(t, r.online), false)
	if silence := time.Duration(r.silence.Load()); silence < r.waits.gateway || silence > time.Since(lastAlive) {
		t.Errorf("a silence of %s, want it counted from the last frame", silence)
	}
	same(t, "text", next(t, r.events).Text.String(), "meanwhile")
}

func TestAProbeIsAnsweredOnlyOverALiveLink(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	same(t, "a probe of a live link", r.Probe(t.Context()), nil)

	r.server.Freeze()
	r.ann.Say(r.channel, "meanwhile")
	probed := make(chan error, 1)
	go func() { probed <- r.Probe(t.Context()) }()
	select {
	case err := <-probed:
		t.Fatalf("a dead link was probed with %v", err)
	case <-time.After(50 * time.Millisecond):
	}
	r.server.Disconnect(0)
	same(t, "the probe once the link is back", next(t, probed), nil)
	same(t, "reports before it", len(r.online), 2)
}

func TestClocksStopWhenAProbeGoesUnanswered(t *testing.T) {
	r := newHarness(t, withIntent)
	r.waits.lag = 20 * time.Millisecond
	r.run()
	r.server.Await("the bot to register", func() bool { return r.server.Stats().Calls[fakediscord.PutCommands] > 0 })
	same(t, "online", next(t, r.online), true)
	r.server.Freeze()
	// Frames from before the freeze may answer a probe or two.
	go func() {
		for r.Probe(t.Context()) == nil {
			continue
		}
	}()
	same(t, "online, and dials", []any{next(t, r.online), r.server.Stats().Dials}, []any{false, 1})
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
			r := newHarness(t, withIntent).connect()
			end(r.server)
			r.server.AwaitBot()
			r.ann.Say(r.channel, "h8")
			same(t, "title", next(t, r.events).Chat.Title, "Club")
			stats := r.server.Stats()
			same(t, "identifies, resumes and registrations", []int{stats.Identifies, stats.Resumes, stats.Calls[fakediscord.PutCommands]}, []int{2, 0, 1})
		})
	}
}

func TestAFailedHandshakeIsTriedAgain(t *testing.T) {
	t.Parallel()
	for name, handshake := range map[string]fakediscord.Handshake{
		"op 7":          {Reconnect: true},
		"silence":       {},
		"op 9":          {Invalid: true},
		"unknown error": {CloseCode: 4000},
	} {
		t.Run(name, func(t *testing.T) {
			r := newHarness(t, withIntent)
			r.waits.gateway = time.Second
			r.server.FailHandshakes(handshake)
			r.connect()
			same(t, "identifies", r.server.Stats().Identifies, 2)
		})
	}
}

func TestTheLastIdentifiesOfTheDayAreLeftAlone(t *testing.T) {
	r := newHarness(t, withIntent)
	r.server.SpendIdentifies(990)
	r.run()
	r.awaitLog("signed in too often")
	holds(t, "log", r.logBuffer.String(), "in=1h0m0s")
	same(t, "identifies", r.server.Stats().Identifies, 0)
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
