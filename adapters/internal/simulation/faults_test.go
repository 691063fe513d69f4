package simulation

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/adapters/internal/faketelegram"
)

func (s *simulation) injectFault() {
	type fault struct {
		weight int
		inject func()
	}
	faults := []fault{
		{4, s.failDiscordCalls}, {4, s.failTelegramCalls}, {2, s.loseTelegramResponses}, {3, s.deleteBoard},
		{4, s.repeatEvent}, {3, s.delayEvent},
		{3, s.cutOffPlatform}, {2, s.refuseAllCalls}, {1, s.dropGateway},
		{1, s.restartCleanly}, {4, s.crash}, {1, s.fallSilent},
		{1, s.flood}, {1, s.hangGroup}, {1, s.spoilPolls}, {2, s.refuseBoards}, {1, s.crossRequests}, {3, s.cutOffShard},
	}
	if s.plan.live {
		faults = append(faults, fault{10, s.disturbPage}, fault{2, s.pressTwice}, fault{2, s.pressLate}, fault{3, s.silenceChat})
	}
	var weighted []func()
	for _, fault := range faults {
		for range fault.weight {
			weighted = append(weighted, fault.inject)
		}
	}
	oneOf(s, weighted...)()
}

func (s *simulation) noteFault(kind string, details ...any) {
	s.counters.add("faults: "+kind, 1)
	s.trace.add("FAULT: %s %s", kind, strings.Trim(fmt.Sprintf("%+v", details), "[]"))
}

func (s *simulation) failDiscordCalls() {
	failure := oneOf(s,
		fakediscord.Failure{Status: http.StatusTooManyRequests, RetryAfter: s.between(time.Second, 30*time.Second)},
		fakediscord.Failure{Status: http.StatusInternalServerError, TakesEffect: s.chance(50)},
		fakediscord.Failure{Status: http.StatusBadGateway, HTML: true},
		fakediscord.Failure{TakesEffect: true})
	count := 1 + s.random.IntN(3)
	s.noteFault("Discord fails calls", count, failure)
	for _, route := range []fakediscord.Route{
		fakediscord.SendMessage, fakediscord.EditMessage, fakediscord.DeleteMessage,
		fakediscord.CreateThread, fakediscord.AddThreadMember,
	} {
		if s.chance(60) {
			s.discord.FailNext(route, count, failure)
		}
	}
}

func (s *simulation) failTelegramCalls() {
	fault := oneOf(s,
		faketelegram.Fault{Code: http.StatusTooManyRequests, Description: "Too Many Requests", RetryAfter: 1 + s.random.IntN(30)},
		faketelegram.Fault{Code: http.StatusInternalServerError, Description: "Internal Server Error"},
		faketelegram.Fault{Code: http.StatusBadGateway})
	count := 1 + s.random.IntN(3)
	s.noteFault("Telegram fails calls", count, fault)
	for _, method := range []string{"sendPhoto", "editMessageMedia", "sendMessage", "editMessageText", "deleteMessage"} {
		if s.chance(60) {
			s.telegram.Fail(method, count, fault)
		}
	}
}

func (s *simulation) loseTelegramResponses() {
	count := 1 + s.random.IntN(3)
	s.noteFault("Telegram's responses are lost", count)
	s.process.proxies[s.telegram].with(func(w *proxyState) { w.losses = count })
}

// deleteBoard is a moderator tidying up. Only a bot that is connected to Discord hears of it.
func (s *simulation) deleteBoard() {
	if len(s.state.live()) == 0 {
		return
	}
	g := oneOf(s, s.state.live()...)
	name := oneOf(s, g.people()...)
	if shown, ok := s.presentBoard(g, name); ok {
		s.noteFault("a board is deleted", g.number(), name)
		s.unnoticed[g.id] = s.unnoticed[g.id] || s.communityOf(name) == s.telegram || s.isCutOff(s.discord)
		shown.delete()
	}
}

// repeatEvent has a platform deliver an action twice, and checks that the second time does nothing.
func (s *simulation) repeatEvent() {
	actions := s.possibleActions()
	if len(actions) == 0 {
		return
	}
	d := oneOf(s, actions...)
	c := s.communityOf(d.name)
	if s.outages[c] != nil {
		return
	}
	s.do(d)
	s.wait(s.between(0, 3*time.Second))
	if d.onPage {
		s.noteFault("a press comes again")
		s.must(s.checkNothingComesOf(d.do))
		return
	}
	s.noteFault("an event comes twice", c.network())
	s.must(s.checkNothingComesOf(func() {
		if c == s.discord {
			s.discord.Redeliver()
			return
		}
		w := s.process.proxies[c]
		w.with(func(w *proxyState) { w.repeat = repeatWanted; w.endPoll() })
		s.await("the bot to poll again", func() (over bool) {
			w.with(func(w *proxyState) { over = w.repeat == noRepeat })
			return over
		})
	}))
}

func (s *simulation) checkNothingComesOf(event func()) error {
	const written = `SELECT (SELECT total(seq) FROM sqlite_sequence) + (SELECT count(*) FROM actions)`
	before := s.db.count(written)
	event()
	s.settle()
	if s.db.count(written) != before {
		return fmt.Errorf("a repeated event took effect again: %d rows were added", s.db.count(written)-before)
	}
	return nil
}

// delayEvent holds an action back, until its game may have moved on or ended.
func (s *simulation) delayEvent() {
	// A tournament that was asked for again meanwhile would be created twice.
	actions := slices.DeleteFunc(s.possibleActions(), func(d action) bool { return strings.HasPrefix(d.what, "tournament create") })
	if len(actions) > 0 {
		d := oneOf(s, actions...)
		s.noteFault("an event is delayed", d.name, d.what)
		d.what += " (delayed)"
		s.delayed = append(s.delayed, d)
	}
}

func (s *simulation) deliverDelayed() {
	s.do(s.delayed[0])
	s.delayed = s.delayed[1:]
}

// fallSilent has everyone walk away, so that flags fall and tables close.
func (s *simulation) fallSilent() {
	length := s.capWait(oneOf(s, time.Minute, 4*time.Minute, 45*time.Minute, 2*day))
	s.noteFault("nobody acts", length)
	s.wait(length)
}
