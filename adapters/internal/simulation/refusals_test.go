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
		}},
		refusal{"a topic is closed", s.telegram, s.telegram.group.SetClosed})
	g := s.gameOnTheClock(r.in)
	if g == nil {
		return
	}
	s.noteFault(r.what)
	before, turn := s.state, s.turnAt(g)
	r.set(true)
	// The bot may still be allowed to edit a board, so it is made to post a new one.
	if shown, ok := s.presentBoard(g, g.players[g.Turn().Seat.Other()]); ok && shown.reader == "" {
		shown.delete()
	}
	s.do(turn)
	s.wait(0)
	s.must(s.checkHandOver(g, s.state, func() { r.set(false) }))
	// Only a mover's board is tried again. The others are asked for, and the end of a game is not.
	for id, is := range s.state.games {
		if was := before.games[id]; was == nil || !was.Over() {
			s.unnoticed[id], s.endRefused[id] = true, is.Over()
		}
	}
}
