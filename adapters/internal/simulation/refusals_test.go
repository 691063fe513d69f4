package simulation

import (
	"xobot/adapters/internal/fakediscord"
	"xobot/adapters/internal/faketelegram"
)

// refuseBoards has a moderator stop the bot from posting in mid-game, just ahead of a move.
func (s *simulation) refuseBoards() {
	type refusal struct {
		what string
		in   community
		set  func(refused bool)
	}
	r := oneOf(s,
		refusal{"a permission is withdrawn on Discord", s.discord, func(refused bool) {
			s.discord.channel.Restrict(fakediscord.Restrictions{NoSending: refused, NoSendingInThreads: refused})
		}},
		refusal{"a permission is withdrawn on Telegram", s.telegram, func(refused bool) {
			s.telegram.group.RestrictBot(faketelegram.Restrictions{NoText: refused, NoPhotos: refused, NoFiles: refused})
		}})
	g := s.gameOnTheClock(r.in)
	if g == nil {
		return
	}
	s.noteFault(r.what)
	before := s.state
	r.set(true)
	// A message below the board makes the bot post the next one, where it might have edited.
	r.in.command(stranger, "help")
	s.do(s.turnAt(g))
	s.wait(0)
	s.must(s.checkHandOver(g, s.state, func() { r.set(false) }))
	// Only a mover's board is tried again. The others are asked for, and the end of a game is not.
	for id, is := range s.state.games {
		if was := before.games[id]; was == nil || !was.Over() {
			s.unnoticed[id], s.endRefused[id] = true, is.Over()
		}
	}
}
