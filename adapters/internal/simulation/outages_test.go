package simulation

import (
	"errors"
	"maps"
	"time"
)

// outage is a fault of a platform's that lasts for some steps, while people go on typing.
type outage struct {
	steps int
	// cutOff is set if no event reaches the bot either, and lost is how the games stood when that began.
	cutOff bool
	lost   state
	// ofShard is set if only the server's shard is cut off.
	ofShard bool
}

// maxGatewayDrops bounds the pauses between one process's connections, which double and are in real time.
const maxGatewayDrops = 2

func (s *simulation) isCutOff(c community) bool { return s.outages[c] != nil && s.outages[c].cutOff }

// capWait shortens a wait during which the bot would draw boards over and over, only to have them refused.
func (s *simulation) capWait(wait time.Duration) time.Duration {
	for _, t := range s.outages {
		if !t.cutOff {
			return min(wait, time.Minute)
		}
	}
	return wait
}

// mayDrop counts a connection that is about to be lost.
func (s *simulation) mayDrop(c community) bool {
	if s.outages[c] != nil || c == s.discord && s.process.gatewayDrops == maxGatewayDrops {
		return false
	}
	if c == s.discord {
		s.process.gatewayDrops++
	}
	return true
}

func (s *simulation) cutOffPlatform() {
	c := oneOf(s, s.communities()...)
	if !s.mayDrop(c) {
		return
	}
	length := s.capWait(oneOf(s, 0, 0, 10*time.Minute, 3*time.Hour))
	s.noteFault("a platform is down", c.network(), length)
	s.outages[c] = &outage{steps: 1 + s.random.IntN(5), cutOff: true, lost: s.state}
	if c == s.discord {
		s.discord.SetDown(true)
	} else {
		s.process.proxies[c].with(func(w *proxyState) { w.refusesCalls, w.refusesPolls = true, true; w.endPoll() })
	}
	s.awaitStatus(c, false)
	s.wait(length)
}

// cutOffShard takes down the Discord server's shard, while that of private chats must go on.
func (s *simulation) cutOffShard() {
	if !s.plan.sharded || !s.mayDrop(s.discord) {
		return
	}
	s.discord.heal()
	length := s.capWait(oneOf(s, 0, 2*time.Minute, 20*time.Minute))
	s.noteFault("one shard is down", length)
	s.outages[s.discord] = &outage{steps: 1 + s.random.IntN(5), cutOff: true, lost: s.state, ofShard: true}
	s.discord.channel.Guild().SetShardDown(true)
	s.await("the bot to note the shard's outage", func() bool { return s.db.count(`SELECT count(*) FROM shard_outages`) > 0 })
	s.wait(length)
	if s.db.count(`SELECT count(*) FROM networks WHERE name = 'discord' AND online
		AND NOT EXISTS (SELECT 1 FROM shard_outages WHERE community = '')`) == 0 {
		s.must(errors.New("the clocks of a shard that is up have stopped"))
	}
}

// refuseAllCalls leaves the bot hearing everything, and unable to say anything.
func (s *simulation) refuseAllCalls() {
	c := oneOf(s, s.communities()...)
	if s.outages[c] != nil {
		return
	}
	s.noteFault("a platform refuses all calls", c.network())
	s.outages[c] = &outage{steps: 1 + s.random.IntN(5)}
	s.process.proxies[c].with(func(w *proxyState) { w.refusesCalls = true })
	if s.chance(5) {
		s.act()
		s.wait(35 * time.Minute)
	}
}

func (s *simulation) dropGateway() {
	if !s.mayDrop(s.discord) {
		return
	}
	const unknownError, sessionTimedOut = 4000, 4009
	how := oneOf(s, "breaks", "closes", "asks to reconnect", "forgets the session")
	s.noteFault("the gateway drops", how)
	switch how {
	case "breaks":
		s.discord.Disconnect(0)
	case "closes":
		s.discord.Disconnect(unknownError)
	case "asks to reconnect":
		s.discord.AskToReconnect()
	default:
		s.discord.Disconnect(sessionTimedOut)
		s.discord.ForgetSession()
	}
	// What is typed now is replayed when the session is resumed, or lost with it.
	s.outages[s.discord] = &outage{}
	s.act()
	delete(s.outages, s.discord)
	s.awaitStatus(s.discord, true)
}

func (s *simulation) endOutagesThatAreDue() {
	for _, c := range s.communities() {
		if t := s.outages[c]; t != nil {
			t.steps--
			if t.steps < 0 {
				s.endOutage(c)
			}
		}
	}
}

func (s *simulation) endOutage(c community) {
	t := s.outages[c]
	if t == nil {
		return
	}
	s.trace.add("%s is back", c.network())
	delete(s.outages, c)
	s.process.proxies[c].with(func(w *proxyState) { w.refusesCalls, w.refusesPolls = false, false })
	if !t.cutOff {
		return
	}
	if t.ofShard {
		t.lost = s.withoutPrivateMovers(t.lost)
		s.discord.channel.Guild().SetShardDown(false)
	} else if c == s.discord {
		s.discord.SetDown(false)
	}
	s.awaitStatus(c, true)
	s.wait(0)
	s.must(s.checkClocks(c, t.lost))
}

// withoutPrivateMovers leaves out the games whose mover now plays in a private chat, and so on the shard that stays up.
func (s *simulation) withoutPrivateMovers(all state) state {
	all.games = maps.Clone(all.games)
	maps.DeleteFunc(all.games, func(id int, g *record) bool {
		return s.db.count(`SELECT count(*) FROM players JOIN members USING (person_id) JOIN chats ON chats.id = chat_id
			WHERE table_id = ? AND members.name = ? AND chats.community = ''`, id, g.mover()) > 0
	})
	return all
}

func (s *simulation) restartCleanly() {
	s.noteFault("a restart")
	s.act()
	s.restart()
}

// crash kills the bot at one of the next few calls that it makes, just before or just after it takes effect.
func (s *simulation) crash() {
	s.noteFault("a crash")
	s.process.crashTrigger.arm(1 + s.random.IntN(6))
	s.act()
	s.settle()
	if s.process.crashTrigger.fired.Load() {
		s.counters.add("crashes in the middle of a call", 1)
	}
	s.process.crashTrigger.fireNow()
	s.restart()
}

// restart ends the platforms' outages too. Telegram keeps what is said meanwhile, and Discord does not.
func (s *simulation) restart() {
	database := s.stop()
	s.openDB(database)
	s.must(s.inspect(busy))
	lost := map[community]state{}
	for _, c := range s.communities() {
		lost[c] = s.state
		if s.isCutOff(c) {
			lost[c] = s.outages[c].lost
		}
		s.outages[c] = &outage{cutOff: true}
	}
	gap := oneOf(s, 0, 5*time.Second, 20*time.Minute, 3*time.Hour, 40*day, 200*day)
	s.trace.add("the bot is down for %s", gap)
	s.clock.stopAt(s.clock.now().Add(gap))
	if s.chance(30) {
		s.act()
	}
	clear(s.outages)
	s.discord.SetDown(false)
	s.discord.heal()
	s.start(database)
	s.wait(0)
	for _, c := range s.communities() {
		s.must(s.checkClocks(c, lost[c]))
	}
	s.reconnectPages()
}
