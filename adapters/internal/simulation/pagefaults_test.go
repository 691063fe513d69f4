package simulation

import (
	"fmt"
	"time"
)

// disturbPage has something happen to a page on which a game is going on.
func (s *simulation) disturbPage() {
	pages := s.pagesWhere(func(p *page) bool { return p.isInSight() && s.state.isLive(p.table) })
	if len(pages) == 0 {
		return
	}
	p := oneOf(s, pages...)
	if s.chance(25) {
		s.noteFault("a second page is opened", p.owner)
		s.browsers.stored[p.owner] = p.signIn
		s.openPage(s.state.games[p.table], p.owner)
		return
	}
	s.disturb(p)
}

func (s *simulation) disturb(p *page) {
	how := oneOf(s, "is closed", "is lost", "is hidden", "stops taking updates")
	s.noteFault("a page "+how, p.owner, p.table)
	switch how {
	case "is closed":
		s.closePage(p)
	case "is lost":
		s.disconnect(p, true)
	case "is hidden":
		s.hide(p)
	default:
		p.stalled.Store(true)
	}
}

// The rest are episodes.

// patiently allows for a queue under a chat's limit.
func (s *simulation) patiently(came func() bool) bool {
	for waited := time.Duration(0); !s.atOnce(came); waited += lookInterval {
		if waited >= boardTimeout {
			s.must(fmt.Errorf("the way to the live board is not shown within %s", boardTimeout))
		}
		s.wait(lookInterval)
	}
	return true
}

// putOnPage gives a page with a player's game in sight, or nil if the game has moved on while they were getting there.
func (s *simulation) putOnPage(g *record, name string) *page {
	for _, p := range s.pagesAt(g, name) {
		s.must(s.restore(p))
	}
	for len(s.pagesAt(g, name)) == 0 {
		if p := s.goToPage(g, name, s.patiently); p != nil {
			s.must(s.restore(p))
		}
	}
	s.wait(0)
	if is := s.state.games[g.id]; is == nil || is.position() != g.position() {
		return nil
	}
	p := s.presentPage(g, name)
	if p == nil {
		s.must(fmt.Errorf("%s's page does not show %s", name, g.position()))
	}
	return p
}

// pressOn is a play on a page that shows its owner's turn.
func (s *simulation) pressOn(p *page, g *record) action {
	line := s.turn(g)
	press, ok := pressFor(p, line)
	if !ok {
		s.must(fmt.Errorf("%s's page has no way to play %q", p.owner, line))
	}
	return pressing(p, press)
}

// pressTwice has two presses for one position come together: the same from one page, or one from each of two.
func (s *simulation) pressTwice() {
	g := s.gameOnTheClock(oneOf(s, s.communities()...))
	if g == nil {
		return
	}
	p := s.putOnPage(g, g.mover())
	if p == nil {
		return
	}
	first := s.pressOn(p, g)
	second := first
	if s.chance(50) {
		s.noteFault("a press comes twice")
	} else {
		s.noteFault("two pages press at once")
		s.browsers.stored[p.owner] = p.signIn
		other := s.openPage(g, p.owner)
		s.wait(0)
		second = s.pressOn(other, g)
	}
	s.must(s.checkPlaysAdded(g.id, 1, first, second))
}

// pressLate holds a press back until it is its player's turn again, when only its revision can tell that it is stale.
func (s *simulation) pressLate() {
	g := s.gameOnTheClock(oneOf(s, s.communities()...))
	if g == nil {
		return
	}
	p := s.putOnPage(g, g.mover())
	if p == nil {
		return
	}
	late := s.pressOn(p, g)
	s.noteFault("a press comes late", late.name, late.what)
	for is := g; !is.Over() && (is.mover() != p.owner || is.Revision() == g.Revision()); is = s.state.games[g.id] {
		s.do(s.turnAt(is))
		s.wait(0)
		s.must(s.checkTurnWasTaken(is))
		s.must(s.awaitBoards())
	}
	s.must(s.checkPlaysAdded(g.id, 0, late))
}

// silenceChat has a platform refuse all calls just ahead of a move, so that only the next player's page can show it to them.
// Something may be wrong with that too. checkCharges judges what the turn costs them.
func (s *simulation) silenceChat() {
	c := oneOf(s, s.communities()...)
	g := s.gameOnTheClock(c)
	if g == nil {
		return
	}
	next := g.players[g.Turn().Seat.Other()]
	if s.putOnPage(g, next) == nil || !s.sees(g, g.mover()) {
		return
	}
	s.noteFault("only a page can show a turn", next)
	turn := s.turnAt(g)
	s.outages[c] = &outage{}
	s.process.proxies[c].with(func(w *proxyState) { w.refusesCalls = true })
	defer s.endOutage(c)
	for _, p := range s.pagesAt(g, next) {
		if s.chance(80) {
			s.disturb(p)
		}
	}
	// A page that went at the very time of the move might have been given it.
	s.wait(time.Second)
	s.do(turn)
	s.wait(2 * glance)
	s.must(s.checkTurnWasTaken(g))
	if g = s.state.games[g.id]; g.Over() || g.mover() != next {
		return
	}
	if len(s.pagesAt(g, next)) == 0 {
		s.endOutage(c)
	}
	if p := s.putOnPage(g, next); p != nil {
		s.wait(s.between(0, glance/2))
		if !s.state.games[g.id].Over() {
			s.must(s.checkPlaysAdded(g.id, 1, s.pressOn(p, g)))
		}
	}
}
