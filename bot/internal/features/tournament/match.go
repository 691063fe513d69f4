package tournament

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/game"
	"xobot/ratings"
)

const (
	// readyFor is how long a league player's saying that they are ready holds.
	readyFor = 15 * time.Minute
	// mostDeciders is how many a level knockout pairing plays before the higher seed goes through.
	mostDeciders = 3
	// shortDraw is the number of moves below which an arena's draw scores nothing.
	shortDraw = 10
	// longDraw is the number from which it scores even in a run of draws.
	longDraw = 60
)

// takeResult takes in that one of a match's games has ended, or has been given another result.
func (e *event) takeResult(m *match) error {
	if e.state != running && !m.Done || m.walkover&cutOff != 0 {
		return nil
	}
	results := table.MatchResults(e.Scope, m.id)
	for ; m.gamesOver < len(results) && results[m.gamesOver].Over; m.gamesOver++ {
		if r := results[m.gamesOver]; r.NoShow {
			absent := 0
			if r.Scores[0] == ratings.Win {
				absent = 1
			}
			e.markAbsent(e.sides(m)[absent])
			m.walkover = walkoverTo(absent != 0, absent != 1) | byNoShow
		}
	}
	current := e.state == running && m.round == e.round()
	if m.walkover&byNoShow != 0 && !results[len(results)-1].NoShow && current {
		// A moderator has overruled the no-show.
		if n := e.sides(m)[m.walkover&toFirst]; n.presence == withdrawn {
			n.presence = present
			e.saveEntrant(n)
		}
		m.walkover, m.Done = 0, false
	}
	// A correction can make a knockout pairing level again, for as long as the next round is not published.
	m.Done = m.Done && (!current || e.options.format() != pairing.Knockout)
	e.tally(m, results)
	if e.state == finished {
		e.awardPoints()
		e.announcePodium(saying("event.corrected"))
	}
	return e.proceed()
}

func walkoverTo(first, second bool) walkover {
	w := decided
	if first {
		w |= toFirst
	}
	if second {
		w |= toSecond
	}
	return w
}

// tally works out a match's points from its games and its walkover, and whether it is done.
func (e *event) tally(m *match, results []table.MatchResult) {
	m.Points, m.Kind, m.playing = [2]pairing.Halves{}, pairing.Forfeited, false
	for _, r := range results {
		m.Points[0] += pairing.Halves(r.Scores[0])
		m.Points[1] += pairing.Halves(r.Scores[1])
		drawn, moves := r.Outcome.Result() == game.Draw, len(r.Game.Moves())
		m.Short, m.Long, m.playing = drawn && moves < shortDraw, drawn && moves >= longDraw, !r.Over
		if !r.NoShow {
			m.Kind = pairing.Played
		}
	}
	left := e.options.games() - len(results)
	if lead := int(max(m.Points[0]-m.Points[1], m.Points[1]-m.Points[0])); e.options.format() == pairing.Knockout {
		switch {
		case lead > 2*max(left, 0):
			left = 0
		case left <= 0 && !m.Done:
			left = 1
		}
	}
	switch unplayed := pairing.Halves(max(left, 0)); {
	case m.playing || left > 0 && m.walkover == 0:
		m.Kind = pairing.Played
	case m.walkover&toFirst != 0 && m.walkover&toSecond != 0:
		m.Done, m.Points[0], m.Points[1] = true, m.Points[0]+unplayed, m.Points[1]+unplayed
	case m.walkover&toFirst != 0:
		m.Done, m.Points[0] = true, m.Points[0]+2*unplayed
	case m.walkover&toSecond != 0:
		m.Done, m.Points[1] = true, m.Points[1]+2*unplayed
	default:
		m.Done = true
	}
	e.saveMatch(m)
}

// carryOn starts an unfinished match's next game, or settles the match if that cannot be.
func (e *event) carryOn(m *match) error {
	sides, results := e.sides(m), table.MatchResults(e.Scope, m.id)
	terms := e.options.terms()
	if len(results) >= e.options.games() {
		terms.Clock = e.options.deciderClock()
	}
	// In a league, a game of minutes needs both players there at once.
	needsReady := e.options.roundLength() > 0 && !terms.Clock.PerTurn && (len(results) == 0 || e.options.terms().Clock.PerTurn)
	here := [2]bool{sides[0].presence == present, sides[1].presence == present}
	free := [2]bool{!table.IsBusy(e.Scope, sides[0].person), !table.IsBusy(e.Scope, sides[1].person)}
	switch {
	case m.playing && e.options.terms().Clock.PerTurn && len(results) <= e.options.games():
		return table.EndMatchGame(e.Scope, m.id, 0)
	case m.playing:
		return nil
	case !here[0] || !here[1]:
		m.walkover = walkoverTo(here[0], here[1])
	case len(results) >= e.options.games()+mostDeciders:
		m.walkover = walkoverTo(m.First < m.Second, m.Second < m.First)
	case e.roundIsOverdue() && (needsReady || terms.Clock.PerTurn):
		m.walkover = e.walkoverAtDeadline(m, len(results) > 0)
	case needsReady && (e.Now.Sub(m.readyAt[0]) > readyFor || e.Now.Sub(m.readyAt[1]) > readyFor):
		m.blockedSince = time.Time{}
	case free[0] && free[1]:
		m.blockedSince = time.Time{}
		if err := table.StartMatchGame(e.Scope, table.MatchGame{
			MatchTerms: terms, Room: e.room, Match: m.id, Event: e.name, Round: e.shownRound(m), NoShow: e.options.noShow(),
			Seats: [2]table.MatchSeat{e.seat(sides[0]), e.seat(sides[1])}, SecondStarts: len(results)%2 == 1,
		}); err != nil {
			return err
		}
		results = table.MatchResults(e.Scope, m.id)
	case m.blockedSince.IsZero():
		m.blockedSince = e.Now
		e.warnBusy(sides[:], "event.busy_now")
	case e.Now.Sub(m.blockedSince) >= e.options.noShow() && !needsReady:
		m.walkover = walkoverTo(free[0], free[1])
		for side, n := range sides {
			if !free[side] {
				e.markAbsent(n)
			}
		}
	}
	e.tally(m, results)
	return nil
}

// walkoverAtDeadline gives what was not played in a league's round to whoever was ready for it. If both
// were, it is shared, or in a knockout goes to the higher seed.
func (e *event) walkoverAtDeadline(m *match, begun bool) walkover {
	first, second := begun || !m.readyAt[0].IsZero(), begun || !m.readyAt[1].IsZero()
	if first && second && e.options.format() == pairing.Knockout && m.Points[0] == m.Points[1] {
		return walkoverTo(m.First < m.Second, m.Second < m.First)
	}
	return walkoverTo(first, second)
}

// shownRound is 0 in an arena, whose rounds mean nothing to its players.
func (e *event) shownRound(m *match) int {
	if e.options.format() == pairing.Arena {
		return 0
	}
	return m.round
}

// seat puts a player's games in their private chat where the event's own could not carry them all.
// Having entered, they get them even if they have switched private messages off.
func (e *event) seat(n *entrant) table.MatchSeat {
	in := room.LoadChat(e.Tx, n.chat)
	if private := room.PrivateChatOn(e.Tx, in.Network, n.person); private != 0 && e.Host.Abilities(in).PrivateLink != "" {
		return table.MatchSeat{Person: n.person, Chat: private, Fallback: n.chat}
	}
	return table.MatchSeat{Person: n.person, Chat: n.chat}
}

// markAbsent withdraws someone who did not turn up, and tells them how to come back.
func (e *event) markAbsent(n *entrant) {
	// In a knockout the forfeit itself decides who goes on.
	if n.presence != present || e.options.format() == pairing.Knockout {
		return
	}
	n.presence = withdrawn
	e.saveEntrant(n)
	if e.round() == e.history().TotalRounds() {
		return
	}
	e.call([]*entrant{n}, func(e *event) outbox.Outgoing {
		return notice(e.Text("event.no_show", e.nameArg()),
			command.Styled(chat.Primary, command.Press{Line: "tournament join " + e.number(), Owner: n.person}.Button(e.Label("button.rejoin"))))
	})
}

// warnBusy tells those among some players whose other games leave no room for the event's.
func (e *event) warnBusy(among []*entrant, warning text.ID) {
	var busy []*entrant
	for _, n := range among {
		if table.IsBusy(e.Scope, n.person) {
			busy = append(busy, n)
		}
	}
	e.call(busy, func(e *event) outbox.Outgoing {
		return notice(e.Text(warning, e.nameArg(), text.Part("limit", e.Duration(e.options.noShow()))), e.Button("button.games", "games"))
	})
}

func (e *event) readyButtons(m *match) []chat.Button {
	if m.playing || e.options.terms().Clock.PerTurn && e.options.format() != pairing.Knockout {
		return nil
	}
	return []chat.Button{command.Styled(chat.Primary, e.button("button.ready", "checkin"))}
}
