package simulation

import (
	"errors"
	"strconv"

	"xobot/adapters/internal/worst"
)

// flood has a stranger send the worst messages to a community, just ahead of a move that is to be shown there.
func (s *simulation) flood() {
	c := oneOf(s, s.communities()...)
	g := s.gameOnTheClock(c)
	if g == nil {
		return
	}
	s.noteFault("a flood of the worst messages", c.network())
	const room = 100 // for the bot's name, and Discord's lower limit
	lines := worst.Lines(room, func(n int) string { return c.mention(c.people()[n%len(c.people())]) })
	const opened = `SELECT (SELECT count(*) FROM tournaments) + (SELECT count(*) FROM tables WHERE state = 'waiting')`
	before := s.db.count(opened)
	for range 12 {
		c.command(stranger, oneOf(s, lines...))
	}
	s.do(s.turnAt(g))
	s.wait(0)
	if s.db.count(opened) != before {
		s.must(errors.New("a message of the flood has opened a table or a tournament"))
	}
	s.must(s.checkHandOver(g, s.state, func() {}))
}

// hangGroup leaves the calls about the Telegram group unanswered, while other chats must be served. Simulated time
// cannot pass during a call, so the calls then time out at once instead.
func (s *simulation) hangGroup() {
	g := s.gameOnTheClock(s.telegram)
	if g == nil {
		return
	}
	s.noteFault("a group's calls hang")
	w, hang := s.process.proxies[s.telegram], newHang(strconv.FormatInt(s.telegram.group.ID(), 10))
	defer hang.timeOut()
	w.with(func(w *proxyState) { w.hang = hang })
	s.do(s.turnAt(g))
	s.telegram.command(stranger, "help")
	s.awaitConfirmations()
	settled := make(chan error, 1)
	go func() { settled <- s.process.bot.Advance(s.t.Context(), lookInterval) }()
	s.await("a call to hang, or the group's limit to hold it back", func() bool { return hang.calls.Load()+int32(len(settled)) > 0 })
	s.counters.add("calls that hung", int(hang.calls.Load()))
	s.telegram.command(stranger, "mod set")
	s.awaitPrivateAnswer(s.telegram)
	s.awaitPrivateAnswer(s.discord)
	if hang.abandoned.Load() {
		s.must(errors.New("other chats were served only once the bot had given up a message to the group"))
	}
	hang.timeOut()
	s.must(<-settled)
	s.wait(0)
	s.must(s.checkHandOver(g, s.state, func() { w.with(func(w *proxyState) { w.hang = nil }) }))
}

// awaitPrivateAnswer has someone new ask for help in private, which no chat's limit can hold back.
func (s *simulation) awaitPrivateAnswer(c community) {
	s.await("an answer in private on "+c.network(), c.askInPrivate())
}

// spoilPolls has a proxy answer Telegram's polls at once with nothing or with junk, while a move waits.
func (s *simulation) spoilPolls() {
	g := s.gameOnTheClock(s.telegram)
	if g == nil {
		return
	}
	answer := oneOf(s, `{"ok":true,"result":[]}`, `{"ok":true,"result":[{},7,{"message":[]}]}`, `{"ok":true,"result":"?"}`, `junk`)
	s.noteFault("polls come back empty or as junk", answer)
	w := s.process.proxies[s.telegram]
	w.with(func(w *proxyState) { w.spoiltPolls = []string{answer}; w.endPoll() })
	s.do(s.turnAt(g))
	s.await("the bot to poll again", func() (over bool) {
		w.with(func(w *proxyState) { over = w.spoiltPolls == nil })
		return over
	})
	s.awaitStatus(s.telegram, true)
	s.wait(0)
	s.must(s.checkHandOver(g, s.state, func() {}))
}
