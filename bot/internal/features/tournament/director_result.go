package tournament

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/game"
)

// A ruling on a pairing is also one on the games that were played in it, so that standings and ratings agree.

type resultTerms struct {
	inEvent
	Round int
	// Players are the entrants' ids, First's and then Second's.
	Players [2]int64
	// Result is 0 for a replay.
	Result walkover
}

var resultRuling = directing("event_result", ruleOnPairing)

// findPairing gives the one that has up to two players, in a round or else their latest. In an arena the rounds are the first
// player's own games, as in the crosstable. A round that has only one pairing needs no player.
func (t *tournament) findPairing(round int, players []*entrant) (*match, error) {
	arena, paired := t.options.format() == pairing.Arena, t.round()
	var found []*match
	switch {
	case len(players) == 0 && !arena && round <= paired:
		if found = t.matchesWhere(`round = iif(?2, ?2, ?) AND second != 0 LIMIT 2`, round, paired); len(found) == 1 {
			return found[0], nil
		}
		fallthrough
	case len(players) == 0:
		return nil, t.Refuse("name_pairing_result")
	case round == 0:
		found = t.matchesOf(players[0], `second != 0 AND ? IN (first, second) ORDER BY round DESC LIMIT 1`,
			players[len(players)-1].seed)
	case arena:
		found = t.matchesOf(players[0], `true ORDER BY round LIMIT 1 OFFSET ?`, round-1)
	case round > t.totalRounds():
		return nil, t.Refuse("no_such_round", t.nameArg(), text.Int("round", t.totalRounds()))
	case round > paired && (t.options.format() != pairing.RoundRobin || t.state != running):
		return nil, t.Refuse("round_not_paired", text.Int("round", round), text.Part("status", t.summary()))
	default:
		found = append(found, t.pairingIn(round, players[0]))
	}
	switch m, last := append(found, nil)[0], players[len(players)-1]; {
	case m != nil && m.Second != 0 && (m.First == last.seed || m.Second == last.seed):
		return m, nil
	case len(players) > 1:
		return nil, t.Refuse("not_opponents", t.playerArg(players[0]), text.Name("other", t.nameOf(last)))
	case round == 0:
		return nil, t.Refuse("never_paired", t.playerArg(last), t.nameArg())
	default:
		return nil, t.Refuse("no_pairing", t.playerArg(last), text.Int("round", round))
	}
}

// pairingIn is matchIn that also knows a round robin's rounds to come. Their matches have no id.
func (t *tournament) pairingIn(round int, n *entrant) *match {
	if round <= t.round() || t.options.format() != pairing.RoundRobin {
		return t.matchIn(round, n)
	}
	return &match{round: round, Match: list.Find(t.plan(t.countEntrants()).Fixtures(round),
		func(m pairing.Match) bool { return m.First == n.seed || m.Second == n.seed })}
}

func ruleOnPairing(d *direction, p ruling.Proposal[resultTerms]) error {
	result, sides := p.Terms.Result, [2]*entrant(list.Map(p.Terms.Players[:], d.entry))
	m := d.pairingIn(p.Terms.Round, sides[0])
	switch purged := list.Find(sides[:], d.isDisqualified); {
	case purged != nil && !d.options.format().IsKnockout():
		return d.Refuse("player_is_purged", d.playerArg(purged), d.nameArg())
	case m == nil || m.First != sides[0].seed || m.Second != sides[1].seed || m.id == 0 && d.state != running:
		return d.refuseStale()
	case result == walkoverTo(true, true) && d.options.format().IsKnockout():
		return d.Refuse("draw_in_knockout")
	}
	d.logged = resultEntry(result, sides)
	d.logged.Round = d.shownRound(m)
	if m.id == 0 {
		return d.ruleInAdvance(m, p.Terms)
	}
	before, games, tellPoints := *m, d.gamesOf(m), d.watchPoints(sides[:]...)
	d.show("director.before", m)
	if result == 0 {
		if err := d.reopenPairing(m, sides, games); err != nil {
			return err
		}
	} else {
		d.award(m, result, slices.ContainsFunc(games, wasContested))
		m.gamesOver = len(games)
		d.saveMatch(m)
		d.show("director.now", m)
		if before.Match == m.Match && !slices.ContainsFunc(games, func(g *table.Table) bool { return g.Stage == table.Live }) {
			return d.Refuse("event_unchanged", text.Part("status", d.scoreLine(&before, d.seeded)))
		}
	}
	tellPoints()
	d.sayTeamScore(m)
	d.settleWithdrawals(m, sides, games)
	if err := d.ruleOnGames(games, result, sides); err != nil || result == 0 {
		return err
	}
	d.tellIfStillIn(m)
	var err error
	if d.offer, err = d.reviewBracket(m, p.PairAgain); d.offer != nil && p.PairAgain {
		d.say("director.paired_again")
	} else if d.options.format().IsKnockout() && m.round < d.round() && d.offer == nil {
		d.say("director.bracket_stands")
	}
	return err
}

func resultEntry(result walkover, sides [2]*entrant) modlog.Entry {
	kind := "event_win"
	switch first, second := result&toFirst != 0, result&toSecond != 0; {
	case result == 0:
		kind = "event_replay"
	case first && second:
		kind = "event_draw"
	case !first && !second:
		kind = "event_forfeit"
	case second:
		slices.Reverse(sides[:])
	}
	return modlog.Entry{Kind: kind, About: sides[0].person, Other: sides[1].person}
}

// ruleInAdvance gives a result to a pairing of a round robin's round to come. A replay takes that back.
func (d *direction) ruleInAdvance(m *match, terms resultTerms) error {
	if had := d.dropAdvance(m.round, givenResult, terms.Players[0]); terms.Result == 0 && !had {
		return d.Refuse("event_unchanged", text.Part("status", d.scoreLine(m, d.seeded)))
	}
	if terms.Result != 0 {
		d.saveAdvance(m.round, advanceRuling{kind: givenResult, players: terms.Players, result: terms.Result})
		d.award(m, terms.Result, false)
	}
	d.show("director.now", m)
	d.say("director.in_advance")
	return nil
}

// award gives a match a moderator's result. A win counts as a forfeit unless the players had met over the board.
func (t *tournament) award(m *match, result walkover, met bool) {
	first, second := result&toFirst != 0, result&toSecond != 0
	m.Match = pairing.Match{First: m.First, Second: m.Second, Kind: pairing.Forfeited, Done: true, Slot: m.Slot,
		Long: m.Long && first && second}
	m.walkover, m.playing = result|byRuling, false
	switch games := pairing.Halves(t.options.games()); {
	case first && second:
		m.Points, m.Kind = [2]pairing.Halves{games, games}, pairing.Played
	case first:
		m.Points[0] = 2 * games
	case second:
		m.Points[1] = 2 * games
	}
	if met && first != second {
		m.Kind = pairing.Played
	}
}

// wasContested is false for a game that was forfeited or voided before it got going, or has yet to.
func wasContested(g *table.Table) bool {
	if g.Stage == table.Live {
		return !g.AwaitsFirstAction()
	}
	return !g.Ruling.IsUnplayed() && (g.Ruling != table.Voided || len(g.Game.Moves()) > 1)
}

// ruleOnGames gives the pairing's result to each game that was contested and is not void. Deciders are voided, as are all the
// games of a replay or a double forfeit, and one that has yet to get going.
func (d *direction) ruleOnGames(games []*table.Table, result walkover, sides [2]*entrant) error {
	elo := func(n *entrant) int { return room.LoadMember(d.Tx, d.room, n.person).Elo }
	before := list.Map(sides[:], elo)
	for i, g := range games {
		verdict, number := table.Voided, text.Word("table", g.ID.String())
		if wasContested(g) && i < d.options.games() {
			verdict = verdictOn(g, result)
		}
		switch was := g.Outcome().Result(); {
		case g.Stage == table.Over && (was == game.NoResult || g.Ruling.IsUnplayed() || verdict == table.Ruling(was)):
			continue
		case verdict == table.Voided:
			d.say("director.game_void", number)
		case verdict.Winner() == game.Empty:
			d.say("director.game_drawn", number)
		default:
			d.say("director.game_won", number, d.NameArg("name", d.room, g.WithColour(verdict.Winner()).Person))
		}
		if err := g.Rule(verdict); err != nil {
			return err
		}
	}
	after := list.Map(sides[:], elo)
	if slices.Equal(before, after) {
		d.say("director.no_elo")
	}
	for i, n := range sides {
		d.effects = append(d.effects,
			func(t *tournament) chat.Text { return ruling.EloChange(t.Scope, t.nameOf(n), before[i], after[i]) })
	}
	return nil
}

// verdictOn gives a pairing's result as that of one of its games, whose host is the pairing's First.
func verdictOn(g *table.Table, result walkover) table.Ruling {
	switch first, second := result&toFirst != 0, result&toSecond != 0; {
	case first && second:
		return table.Ruling(game.Draw)
	case !first && !second:
		return table.Voided
	case first == (g.WithColour(game.Black) == &g.Host):
		return table.Ruling(game.BlackWins)
	default:
		return table.Ruling(game.WhiteWins)
	}
}

// settleWithdrawals brings back a player whom this pairing's no-show withdrew, if the ruling gives them points. It says so of
// anyone else who gets points and stays out.
func (d *direction) settleWithdrawals(m *match, sides [2]*entrant, games []*table.Table) {
	for side, n := range sides {
		if n.presence != withdrawn || m.Points[side] == 0 {
			continue
		}
		missed := slices.ContainsFunc(games, func(g *table.Table) bool {
			winner := g.Outcome().Winner
			return g.Ruling.IsUnplayed() && (winner == game.Empty || g.WithColour(winner).Person != n.person)
		})
		if missed && d.mayPlay(n) && len(d.matchesOf(n, `round > ? AND kind = 'played'`, m.round)) == 0 {
			d.bringBack(n)
			d.showCard(false)
		} else if d.state == running {
			d.say("director.stays_out", d.playerArg(n))
		}
	}
}

// mayPlay is false for someone who has been removed, banned or forgotten.
func (t *tournament) mayPlay(n *entrant) bool {
	return n.isRanked() && n.person.IsReal() && !room.IsBanned(t.Tx, t.Now, t.room, n.person)
}

// reopenPairing has a match played again from its first game, in a tournament that is over too.
func (d *direction) reopenPairing(m *match, sides [2]*entrant, games []*table.Table) error {
	switch out := list.Find(sides[:], func(n *entrant) bool { return !d.mayPlay(n) }); {
	case out != nil:
		return d.refuseAway(out)
	case d.options.format() == pairing.Arena && !d.takesEntries():
		return d.Refuse("replay_after_arena")
	case d.options.chosenFormat().IsKnockout() && m.round < d.round():
		return d.Refuse("replay_paired_on")
	case sides[0].person == sides[1].person:
		return d.Refuse("name_two_players")
	case !m.Done && len(games) == 0:
		return d.Refuse("event_unchanged", text.Part("status", d.scoreLine(m, d.seeded)))
	}
	d.say("director.replay")
	for _, n := range sides {
		if n.presence != present {
			d.bringBack(n)
		}
	}
	d.allowTime()
	if d.state == finished {
		d.say("director.reopened")
		d.reopen(d.expelledSinceEnd())
	}
	*m = match{id: m.id, Match: pairing.Match{First: m.First, Second: m.Second, Kind: pairing.Played, Slot: m.Slot}, round: m.round,
		firstGame: slices.Max(append(table.NumbersInMatch(d.Tx, m.id), 0)) + 1}
	d.publish(m.round, m)
	d.callToRound([]*match{m})
	d.showCard(false)
	return nil
}

// replayMustWait keeps a replay on a clock of minutes from beginning while one of its players has another pairing to play.
// Of two that are both waiting, the later goes first. In a league the players choose their own time.
func (t *tournament) replayMustWait(m *match, sides [2]*entrant) bool {
	return m.firstGame != 0 && t.options.roundLength() == 0 && !t.options.terms().Settings.Clock.PerTurn &&
		slices.ContainsFunc(append(t.unfinishedOf(sides[0]), t.unfinishedOf(sides[1])...),
			func(other *match) bool { return other.id > m.id || other.playing })
}
