package simulation

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"xobot/game"
)

// explainsPages checks that every screen ever shown is a position that its stored game has passed through.
func (s state) explainsPages(shown []shownPosition) error {
	passed := map[int][]position{}
	for _, seen := range shown {
		if g := s.games[seen.game]; g != nil && passed[g.id] == nil {
			passed[g.id] = g.positions()
		}
		if s.closed[seen.game] == nil && !slices.Contains(passed[seen.game], seen.position) {
			return fmt.Errorf("a move on a screen is lost: %s's page showed %s", seen.reader, seen.position)
		}
	}
	return nil
}

// checkPlaysAdded has some presses come together, of which only so many may count.
func (s *simulation) checkPlaysAdded(id, want int, presses ...action) error {
	before := len(s.state.games[id].Plays())
	for _, press := range presses {
		s.do(press)
	}
	s.wait(0)
	if added := len(s.state.games[id].Plays()) - before; added != want {
		return fmt.Errorf("%s's presses have added %d plays to #%d, want %d", presses[0].name, added, id, want)
	}
	return nil
}

// checkPages checks how a bot that is idle has shared its games between pages and chats.
func (s *simulation) checkPages() error {
	if !s.plan.live {
		return nil
	}
	violations := []error{s.checkPagesKeepUp(), s.checkPings()}
	// What waits for a chat may be the board that is missing there, or a ping from before a page was opened.
	if s.db.count(`SELECT count(*) FROM outbox`) == 0 {
		violations = append(violations, s.checkChatsTookOver())
		for _, p := range s.pagesWhere((*page).isInSight) {
			s.screens.forbidPings(p.seat())
		}
	}
	return errors.Join(violations...)
}

func (s *simulation) checkPagesKeepUp() error {
	for _, p := range s.pagesWhere(func(p *page) bool { return p.connection != nil && !p.stalled.Load() }) {
		if g, shown := s.state.games[p.table], p.shown(); g != nil && shown.position() != g.position() {
			return fmt.Errorf("%s's page is behind: it shows %s %s, want %s", p.owner, shown.position(), shown.Refusal, g.position())
		}
	}
	return nil
}

// checkPings allows the warning of a slow game, whose page may have been left open for days.
func (s *simulation) checkPings() error {
	for _, p := range s.screens.takeForbiddenPings() {
		if g := s.state.games[p.game]; p.isBoard || g != nil && g.Settings().Clock.Timed() && !g.Settings().Clock.PerTurn {
			return fmt.Errorf("%s is pinged with the page in sight: %q", p.name, p.text)
		}
	}
	return nil
}

func (s *simulation) checkChatsTookOver() error {
	for at := range s.browsers.left {
		if s.state.isLive(at.game) && !s.isInSight(at) && !s.unnoticed[at.game] {
			if _, ok := s.presentBoard(s.state.games[at.game], at.name); !ok {
				return fmt.Errorf("%s's page is gone, and their chat lacks the board %s", at.name, s.state.games[at.game].board())
			}
			s.counters.add("chats that took over from a page", 1)
		}
	}
	clear(s.browsers.left)
	return nil
}

// leastCredit is how long a turn's board may be late, at the least, before the mover pays.
const leastCredit = 3 * time.Minute

// checkCharges checks, of the turns in which something was first done since a time, that their clocks ran from no earlier than
// a chat or a page was given the turn. They must also have run from no later than a page was, unless there was an outage.
func (s *simulation) checkCharges(since time.Time) error {
	for _, g := range inOrder(s.state.games) {
		for _, turn := range g.turnsSince(since) {
			perhaps, surely := s.givenToPage(turn)
			given := earliest(perhaps, s.givenToChat(turn), turn.began.Add(leastCredit))
			switch {
			case turn.chargedFrom.Before(given):
				return fmt.Errorf("%s was charged for %s before being given the turn %s",
					turn.name, given.Sub(turn.chargedFrom), turn.board)
			case s.lastOutage.Before(turn.began) && !s.isCutOff(s.communityOf(turn.name)) && turn.chargedFrom.After(surely):
				return fmt.Errorf("%s was credited with %s after their page was given the turn %s",
					turn.name, turn.chargedFrom.Sub(surely), turn.board)
			}
		}
	}
	return nil
}

// timedTurn is a person's turn in a game with a clock, up to the first thing that either player or the referee does in it.
type timedTurn struct {
	seat
	board                     board
	began, chargedFrom, acted time.Time
}

func (r *record) turnsSince(since time.Time) (turns []timedTurn) {
	if !r.Settings().Clock.Timed() || len(r.actions) == 0 || r.started.Add(r.actions[len(r.actions)-1].At).Before(since) {
		return nil
	}
	was := r.atStart()
	began, isNew := r.started, true
	for _, a := range r.actions {
		at, mover := r.started.Add(a.At), was.mover()
		if a.Kind != game.Credit {
			if isNew && mover != xobot && !at.Before(since) {
				turns = append(turns, timedTurn{seat{r.id, mover}, was.board(), began, r.started.Add(was.TurnStart()), at})
			}
			isNew = false
		}
		was.replay(a)
		if was.mover() != mover {
			began, isNew = at, true
		}
	}
	return turns
}

// givenToPage gives when a page was first sent a turn, or else when the turn was acted in. The two differ if a page went
// at the very time that it could have been.
func (s *simulation) givenToPage(turn timedTurn) (perhaps, surely time.Time) {
	perhaps, surely = turn.acted, turn.acted
	for _, v := range s.browsers.visits {
		from := slices.MaxFunc([]time.Time{v.from, turn.began}, time.Time.Compare)
		if v.seat != turn.seat || !v.to.IsZero() && v.to.Before(from) {
			continue
		}
		if perhaps = earliest(perhaps, from); !v.to.Equal(from) {
			surely = earliest(surely, from)
		}
	}
	return perhaps, surely
}

// givenToChat gives when a chat first showed a turn, or else when it was acted in.
func (s *simulation) givenToChat(turn timedTurn) time.Time {
	for _, seen := range s.screens.everShown() {
		if seen.board == turn.board && seen.isSeenBy(turn.name) {
			return earliest(seen.at, turn.acted)
		}
	}
	return turn.acted
}

func earliest(times ...time.Time) time.Time { return slices.MinFunc(times, time.Time.Compare) }
