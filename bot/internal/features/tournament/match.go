package tournament

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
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
func (t *tournament) takeResult(m *match) error {
	if t.state != running && !m.Done || m.walkover&cutOff != 0 {
		return nil
	}
	if m.isRuled() {
		return t.proceed()
	}
	results := t.gamesOf(m)
	for ; m.gamesOver < len(results) && results[m.gamesOver].Stage == table.Over; m.gamesOver++ {
		if r := results[m.gamesOver]; r.Ruling.IsUnplayed() {
			won := r.Outcome().Winner != game.Empty
			t.forfeit(m, [2]bool{won && r.ScoreOf(&r.Host) == ratings.Win, won && r.ScoreOf(&r.Guest) == ratings.Win})
			m.walkover |= byNoShow
		}
	}
	current := t.state == running && m.round == t.round()
	if m.walkover&byNoShow != 0 && !results[len(results)-1].Ruling.IsUnplayed() && current {
		// A moderator has overruled the no-show.
		for side, n := range t.sides(m) {
			if m.walkover&(toFirst<<side) == 0 && n.presence == withdrawn {
				n.presence = present
				t.saveEntrant(n)
			}
		}
		m.walkover, m.Done = 0, false
	}
	// A correction can make a knockout pairing level again, for as long as the next round is not published.
	m.Done = m.Done && (!current || !t.options.format().IsKnockout())
	m.lookAt, t.corrected = t.Now, t.state == finished
	t.tally(m, results)
	t.tellIfStillIn(m)
	return t.proceed()
}

// forfeit gives the rest of a match to the side that is there, if either is, and withdraws whoever is not.
func (t *tournament) forfeit(m *match, there [2]bool) {
	m.walkover = walkoverTo(there[0], there[1])
	for side, n := range t.sides(m) {
		if !there[side] {
			t.markAbsent(n)
		}
	}
}

func walkoverTo(first, second bool) (w walkover) {
	if first {
		w |= toFirst
	}
	if second {
		w |= toSecond
	}
	return w | decided
}

// tally works out a match's points from its games and its walkover, and whether it is done. A moderator's result stands.
func (t *tournament) tally(m *match, results []*table.Table) {
	if m.isRuled() {
		return
	}
	m.Points, m.Kind, m.playing = [2]pairing.Halves{}, pairing.Forfeited, false
	for _, r := range results {
		if r.Outcome().Result() != game.NoResult {
			m.Points[0] += pairing.Halves(r.ScoreOf(&r.Host))
			m.Points[1] += pairing.Halves(r.ScoreOf(&r.Guest))
		}
		drawn, moves := r.Outcome().Result() == game.Draw, len(r.Game.Moves())
		m.Short, m.Long, m.playing = drawn && moves < shortDraw, drawn && moves >= longDraw, r.Stage != table.Over
		neverBegun := r.Ruling == table.Voided && moves == 0 && m.walkover&byNoShow != 0
		if !r.Ruling.IsUnplayed() && !neverBegun {
			m.Kind = pairing.Played
		}
	}
	left := t.options.games() - len(results)
	if lead := int(max(m.Points[0]-m.Points[1], m.Points[1]-m.Points[0])); t.options.format().IsKnockout() {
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
	t.saveMatch(m)
}

// continueMatch starts an unfinished match's next game, or settles the match if that cannot be.
func (t *tournament) continueMatch(m *match) error {
	sides, results := t.sides(m), t.gamesOf(m)
	terms := t.options.terms()
	if len(results) >= t.options.games() {
		terms.Settings.Clock = t.options.deciderClock()
	}
	// In a league, a game of minutes needs both players there at once.
	needsReady := t.options.roundLength() > 0 && !terms.Settings.Clock.PerTurn &&
		(len(results) == 0 || t.options.terms().Settings.Clock.PerTurn)
	here := [2]bool{sides[0].presence == present, sides[1].presence == present}
	free := [2]bool{!table.IsBusy(t.Tx, sides[0].person), !table.IsBusy(t.Tx, sides[1].person)}
	m.lookAt = time.Time{}
	if t.options.roundLength() > 0 && !t.roundIsOverdue() {
		m.lookAt = t.endAt
	}
	switch {
	case m.playing && t.roundIsOverdue() && t.options.terms().Settings.Clock.PerTurn && len(results) <= t.options.games():
		t.saveMatch(m)
		return table.EndInMatch(t.Env, m.id, 0)
	case m.playing:
		t.saveMatch(m)
		return nil
	case !here[0] || !here[1]:
		m.walkover = walkoverTo(here[0], here[1])
	case len(results) >= t.options.games()+mostDeciders:
		m.walkover = walkoverTo(m.First < m.Second, m.Second < m.First)
	case t.roundIsOverdue() && (needsReady || terms.Settings.Clock.PerTurn):
		m.walkover = t.walkoverAtDeadline(m, len(results) > 0)
	case needsReady && (t.Now.Sub(m.readyAt[0]) > readyFor || t.Now.Sub(m.readyAt[1]) > readyFor):
		m.blockedSince = time.Time{}
	case t.replayMustWait(m, sides):
		m.lookAt = t.Now.Add(lookAgain)
	case free[0] && free[1]:
		m.blockedSince = time.Time{}
		// The sides keep their places through the match, and take turns to start.
		terms.HostTurn = table.HostIn(game.Seat(len(results) % 2))
		in := table.Match{ID: m.id, Tournament: t.name, Round: t.shownRound(m), NoShow: t.options.noShow()}
		if err := table.StartInMatch(t.Env, t.room, terms, in, t.seat(sides[0]), t.seat(sides[1])); err != nil {
			return err
		}
		results = t.gamesOf(m)
	case m.blockedSince.IsZero():
		m.blockedSince = t.Now
		t.warnBusy(t.busyAmong(sides[:]), "event.busy_now")
		for side, n := range sides {
			if free[side] && n.silent {
				t.askIfThere(n)
			}
		}
	case t.Now.Sub(m.blockedSince) >= t.options.noShow() && !needsReady:
		t.forfeit(m, [2]bool{free[0] && !sides[0].silent, free[1] && !sides[1].silent})
	}
	if !m.blockedSince.IsZero() {
		m.lookAt = t.Now.Add(lookAgain)
	}
	t.tally(m, results)
	return nil
}

// walkoverAtDeadline gives what was not played in a league's round to whoever was ready for it. If both
// were, it is shared, or in a knockout goes to the higher seed.
func (t *tournament) walkoverAtDeadline(m *match, begun bool) walkover {
	first, second := begun || !m.readyAt[0].IsZero(), begun || !m.readyAt[1].IsZero()
	if first && second && t.options.format().IsKnockout() && m.Points[0] == m.Points[1] {
		return walkoverTo(m.First < m.Second, m.Second < m.First)
	}
	return walkoverTo(first, second)
}

// shownRound is 0 in an arena, whose rounds mean nothing to its players.
func (t *tournament) shownRound(m *match) int {
	if t.options.format() == pairing.Arena {
		return 0
	}
	return m.round
}

// seat puts a player's games in their private chat where the tournament's own could not carry them all.
// Having entered, they get them even if they have switched private messages off.
func (t *tournament) seat(n *entrant) table.Player {
	in := room.LoadChat(t.Tx, n.chat)
	if private := room.AccountOn(t.Tx, in.Network, n.person).PrivateChat; private != 0 && t.Abilities(in).PrivateLink != "" {
		return table.Player{Person: n.person, Chat: private, Fallback: n.chat}
	}
	return table.Player{Person: n.person, Chat: n.chat}
}

// markAbsent withdraws someone who did not begin their game, and tells them how to come back.
func (t *tournament) markAbsent(n *entrant) {
	// In a knockout the forfeit itself decides who goes on.
	if n.presence != present || t.options.format().IsKnockout() {
		return
	}
	n.presence = withdrawn
	t.saveEntrant(n)
	if t.round() == t.totalRounds() {
		return
	}
	t.call([]*entrant{n}, func(t *tournament) outbox.Outgoing {
		return command.Message(t.Text("event.no_show", t.nameArg()), command.Styled(chat.Primary,
			command.Press{Line: "tournament join " + t.number(), Owner: n.person}.Button(t.Label("button.rejoin"))))
	})
}

// busyAmong gives the players whose other games leave no room for the tournament's.
func (t *tournament) busyAmong(players []*entrant) []*entrant {
	return list.Filter(players, func(n *entrant) bool { return table.IsBusy(t.Tx, n.person) })
}

func (t *tournament) warnBusy(busy []*entrant, warning text.ID) {
	t.call(busy, func(t *tournament) outbox.Outgoing {
		return command.Message(t.Text(warning, t.nameArg(), text.Part("limit", t.Duration(t.options.noShow()))),
			t.Button("button.games", "games"))
	})
}

func (t *tournament) readyButtons(m *match) []chat.Button {
	if m.playing || t.options.terms().Settings.Clock.PerTurn && !t.options.format().IsKnockout() {
		return nil
	}
	return []chat.Button{command.Styled(chat.Primary, t.button("button.ready", "checkin"))}
}
