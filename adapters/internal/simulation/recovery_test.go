package simulation

import (
	"fmt"
	"slices"
	"time"
)

const (
	// boardTimeout covers the outbox's longest pause, and then a queue under a group's flood limit.
	boardTimeout = 3 * time.Minute
	lookInterval = 4 * time.Second
	turnPace     = 20 * time.Second
	// maxRounds is far more turns than the games that are left can take.
	maxRounds = 40
)

// stopFaults ends every fault, and checks that each player then gets their newest board.
func (s *simulation) stopFaults() error {
	s.trace.add("faults stop")
	for _, c := range s.communities() {
		s.endOutage(c)
		s.process.proxies[c].with(func(w *proxyState) { w.losses = 0 })
		c.heal()
	}
	for _, p := range s.browsers.pages {
		p.stalled.Store(false)
	}
	s.wait(0)
	for _, g := range s.state.live() {
		for _, name := range g.people() {
			if _, shown := s.presentBoard(g, name); !shown && s.unnoticed[g.id] {
				s.do(s.command(name, "board "+g.number()))
			}
		}
	}
	clear(s.unnoticed)
	s.wait(0)
	return s.awaitBoards()
}

func (s *simulation) awaitBoards() error {
	for waited := time.Duration(0); ; waited += lookInterval {
		err := s.checkBoards()
		if err == nil || waited >= boardTimeout {
			return err
		}
		s.wait(lookInterval)
	}
}

// checkBoards checks that each live game is in its players' chats or on their pages, and that the chats have shown
// how the others ended.
func (s *simulation) checkBoards() error {
	shown := s.screens.everShown()
	for _, g := range s.state.everyGame() {
		for _, name := range g.people() {
			if g.Over() || s.state.closed[g.id] != nil {
				isEnd := func(seen shownBoard) bool { return seen.game == g.id && seen.result != "" && seen.isSeenBy(name) }
				if !s.endRefused[g.id] && !slices.ContainsFunc(shown, isEnd) {
					return fmt.Errorf("%s is never shown the end of %s", name, g.number())
				}
			} else if !s.sees(g, name) {
				return fmt.Errorf("%s is never shown the board %s", name, g.board())
			}
		}
	}
	return nil
}

// playOut has the faults stop, and everyone finish their games and their tournament.
func (s *simulation) playOut() error {
	for len(s.delayed) > 0 {
		s.deliverDelayed()
	}
	if err := s.stopFaults(); err != nil {
		return err
	}
	for range maxRounds {
		actions := s.tournamentActions()
		if len(actions)+len(s.state.live())+s.db.count(`SELECT count(*) FROM tournaments WHERE state != 'finished'`) == 0 {
			return nil
		}
		if len(actions) > 0 {
			s.do(actions[0])
		}
		s.changeViews()
		if err := s.awaitBoards(); err != nil {
			return err
		}
		if err := s.playRound(); err != nil {
			return err
		}
		s.wait(turnPace)
		if err := s.awaitBoards(); err != nil {
			return err
		}
	}
	return fmt.Errorf("the tournament is not over after %d more rounds of turns", maxRounds)
}

// playRound has each mover act, and checks that the bot takes what they do.
func (s *simulation) playRound() error {
	for _, g := range s.state.live() {
		line := s.turn(g)
		if s.chance(60) {
			line = "resign " + g.number()
		}
		s.do(s.whereShown(g, line))
		s.wait(0)
		if after := s.state.games[g.id]; !after.Over() && len(after.Plays()) == len(g.Plays()) {
			return fmt.Errorf("%s cannot act: %q did nothing", g.mover(), line)
		}
	}
	return nil
}
