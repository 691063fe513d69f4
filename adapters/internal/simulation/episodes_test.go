package simulation

import (
	"fmt"
	"slices"
	"time"
)

// An episode is a fault that begins when all others have stopped, and ends within its step. So what it does to a game
// can be checked exactly. This file has what episodes share.

const (
	// withholding is more than the shortest clock, and less than any limit on the time that is given back.
	withholding = 70 * time.Second
	// glance is how often a player looks for a board that is withheld.
	glance = 10 * time.Second
)

// newGame has two people who are not playing begin a game, with the first to move. It gives nil if there are no such two.
func (s *simulation) newGame(second community, terms string) *record {
	busy := s.db.column(`SELECT name FROM players JOIN members USING (person_id) WHERE active`)
	free := func(names []string) []string {
		return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(busy, name) })
	}
	guests := free(second.people())
	if len(guests) == 0 {
		return nil
	}
	guest := oneOf(s, guests...)
	busy = append(busy, guest)
	hosts := free(s.roommates(s.plan, second))
	if len(hosts) == 0 {
		return nil
	}
	s.plan.tables++
	s.do(s.command(oneOf(s, hosts...), "play first classic "+terms))
	s.settle()
	id := s.db.count(`SELECT coalesce(max(id), 0) FROM tables WHERE state = 'waiting'`)
	s.do(s.command(guest, fmt.Sprintf("join #%d", id)))
	s.wait(lookInterval)
	s.must(s.awaitBoards())
	if g := s.state.games[id]; g != nil && !g.Over() {
		return g
	}
	return nil
}

// gameOnTheClock gives a game of minutes whose next mover is in a community, or nil. It begins one if need be.
func (s *simulation) gameOnTheClock(next community) *record {
	s.must(s.stopFaults())
	for _, g := range s.state.live() {
		clock, waiting := g.Settings().Clock, g.Turn().Seat.Other()
		if clock.Timed() && !clock.PerTurn && len(g.people()) == 2 && s.communityOf(g.players[waiting]) == next &&
			g.Left(waiting, s.state.at.Sub(g.started)) > 3*glance {
			return g
		}
	}
	return s.newGame(next, "rated 1+0")
}

// turnAt is the mover's next turn, typed where their board is. On a page it is only the turn's next play.
func (s *simulation) turnAt(g *record) action { return s.whereShown(g, s.turn(g)) }

// checkTurnWasTaken takes the game as it was before its mover acted.
func (s *simulation) checkTurnWasTaken(before *record) error {
	if after := s.state.games[before.id]; !after.Over() && len(after.Plays()) == len(before.Plays()) {
		return fmt.Errorf("%s cannot act in %s", before.mover(), before.number())
	}
	return nil
}

// checkWaitIsFree lets time pass until the mover is shown a turn that began in the given state, and checks that they have
// not paid for that. It calls relent after the time of withholding, or when they have the board.
func (s *simulation) checkWaitIsFree(id int, began state, relent func()) error {
	was := began.games[id]
	for waited := time.Duration(0); !was.Over(); waited += glance {
		is := s.state.games[id]
		_, shown := s.presentBoard(is, was.mover())
		// A page counts even while it is hidden.
		shown = shown || slices.ContainsFunc(s.pagesAt(is, was.mover()), func(p *page) bool { return p.connection != nil })
		switch {
		case is.Over() || shown && is.timeLeft(s.state.at) < was.timeLeft(began.at)-glance:
			return fmt.Errorf("%s was charged for a board that had not come in %s: %s left has become %s",
				was.mover(), was.number(), was.timeLeft(began.at), is.timeLeft(s.state.at))
		case shown:
			relent()
			return nil
		case waited > withholding+boardTimeout:
			return fmt.Errorf("%s is never shown the board %s", was.mover(), is.board())
		case waited == withholding:
			s.counters.add("boards withheld for over a minute", 1)
			relent()
		}
		s.wait(glance)
	}
	relent()
	return nil
}

// checkHandOver checks that a turn has been taken and, if it is now the opponent's, that their wait for the board is free.
func (s *simulation) checkHandOver(before *record, began state, relent func()) error {
	if err := s.checkTurnWasTaken(before); err != nil || began.games[before.id].mover() == before.mover() {
		relent()
		return err
	}
	return s.checkWaitIsFree(before.id, began, relent)
}
