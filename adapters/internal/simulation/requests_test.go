package simulation

import (
	"fmt"

	"xobot/game"
)

// crossRequests has a draw offered and an undo asked for in one turn. Neither may erase the other, nor may declining the undo.
func (s *simulation) crossRequests() {
	s.must(s.stopFaults())
	g := s.newGame(oneOf(s, s.communities()...), "undo untimed")
	if g == nil {
		return
	}
	s.noteFault("a draw and an undo are asked for together")
	say := func(seat game.Seat, line string) {
		s.do(s.command(g.players[seat], line+" "+g.number()))
		s.wait(lookInterval)
	}
	want := func(requests int) {
		if pending := s.state.games[g.id].Requests(); len(pending) != requests {
			s.must(fmt.Errorf("the requests in %s are %v, want %d", g.number(), pending, requests))
		}
	}
	say(0, "move h8")
	say(1, "move a1")
	for _, request := range oneOf(s, []string{"draw", "undo"}, []string{"undo", "draw"}) {
		say(0, request)
	}
	want(2)
	if s.chance(50) {
		say(1, "decline undo")
		want(1)
	}
	say(1, "draw")
	if is := s.state.games[g.id]; is.Outcome().Reason != game.ByAgreement {
		s.must(fmt.Errorf("an accepted draw has left %s", is.board()))
	}
}
