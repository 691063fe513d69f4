package tournament

import (
	"errors"
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// reviewRuling follows a moderator's ruling on one of a match's games, which takes the place of an earlier one on the match.
func reviewRuling(s command.Scope, r *feature.Ruling) (err error) {
	t, m := loadMatch(s, r.Table.Match.ID)
	if t == nil || t.state == cancelled {
		return nil
	}
	if r.Table.ID < m.firstGame {
		r.Note = func(s command.Scope) chat.Text { return s.Text("ruling.replayed", t.nameArg()) }
		return nil
	}
	t, games := t.inLanguageOf(r.Call.Scope), t.gamesOf(m)
	if m.isRuled() {
		// It stands for the games that were never begun.
		if m.walkover &^= byRuling; len(games) >= t.options.games() {
			m.walkover = 0
		}
		t.tally(m, games)
		r.Note = func(s command.Scope) chat.Text {
			return s.Text("ruling.lifted", text.Part("pairing", t.inLanguageOf(s).scoreLine(m, t.seeded)))
		}
	} else if m.Done && t.options.format().IsKnockout() && (m.round < t.round() || t.state == finished) {
		t.tally(m, games)
	}
	t.noteTeamScore(r, m, games)
	r.Offer, err = t.reviewBracket(m, r.PairAgain)
	// Taking in the game's result is what sets the tournament going.
	t.save()
	return err
}

// reviewBracket offers to pair a knockout again, or does so, where a match's new result has taken away the ground for its last
// round or left its final level. In the other formats nobody's place in a round hangs on one result.
func (t *tournament) reviewBracket(m *match, pairAgain bool) (offer chat.Text, err error) {
	round := t.round()
	// In the round that is being played, takeResult has a level pairing play on.
	if !t.options.format().IsKnockout() || !m.Done || m.round == round && t.state == running {
		return nil, nil
	}
	bracket, gone := t.loadBracket(), t.expelledSinceEnd()
	stale, fresh := t.pairAgain(bracket, m, gone)
	switch {
	case isLastFinal(bracket, m) && m.Points[0] == m.Points[1] && !m.isRuled():
		offer = t.Text("ruling.level_final", t.nameArg())
	case len(stale)+len(fresh) > 0 && t.isDoubleKnockout():
		offer = t.Text("double.ruling_paired_on", t.nameArg(), text.Int("round", round))
	case len(stale) > 0:
		offer = t.Text("ruling.paired_on", t.nameArg(), text.Int("round", round))
	case t.isDoubleKnockout() && t.state == finished && len(bracket.Prospects()) > 0:
		offer = t.Text("double.ruling_plays_on", t.nameArg())
	}
	if offer == nil || !pairAgain {
		return offer, nil
	}
	t.allowTime()
	t.reopen(gone)
	if len(stale)+len(fresh) > 0 {
		for _, next := range stale {
			err = errors.Join(err, t.strikeOut(next))
		}
		t.publish(round, asMatches(fresh)...)
		t.listedRound = round - 1
	} else {
		t.awaitSignOfLife(m)
	}
	t.showCard(false)
	return offer, err
}

// loadBracket gives a knockout's history without its ratings. A ruling's preview needs it in the writer, where loadWhole would
// cost too much.
func (t *tournament) loadBracket() pairing.Event {
	bracket := t.plan(t.countEntrants())
	bracket.Rounds = make([][]pairing.Match, t.round())
	var m match
	for row := range t.Tx.Rows(`SELECT round, first, second, kind, first_points, second_points, done, slot FROM matches
		WHERE tournament_id = ? ORDER BY round, id`, t.id) {
		row.Scan(&m.round, &m.First, &m.Second, &m.Kind, &m.Points[0], &m.Points[1], &m.Done, &m.Slot)
		bracket.Rounds[m.round-1] = append(bracket.Rounds[m.round-1], m.Match)
	}
	return bracket
}

// pairAgain gives the last round's pairings that were made on a match's old result, and those that would take their place.
func (t *tournament) pairAgain(bracket pairing.Event, m *match, gone []*entrant) (stale []*match, fresh []pairing.Match) {
	round := len(bracket.Rounds)
	seeds := store.Column[pairing.Seed](t.Tx, `SELECT seed FROM entrants WHERE tournament_id = ? AND presence = ?`, t.id, present)
	seeds = slices.DeleteFunc(seeds,
		func(s pairing.Seed) bool {
			return slices.ContainsFunc(gone, func(n *entrant) bool { return n.seed == s })
		})
	var firsts []pairing.Seed
	switch {
	case t.isDoubleKnockout() && m.round < round:
		var published []pairing.Match
		published, fresh = bracket.PairDoubleAgain(m.Match, seeds)
		firsts = list.Map(published, func(m pairing.Match) pairing.Seed { return m.First })
	case m.round == round-1:
		firsts = make([]pairing.Seed, 1)
		firsts[0], fresh = bracket.PairAgain(m.Match, seeds)
	}
	for _, first := range firsts {
		stale = append(stale, t.matchesWhere(`round = ? AND first = ?`, round, first)...)
	}
	return stale, fresh
}

// reopen has a tournament run again, if it had finished, without those whom expelledSinceEnd gave.
func (t *tournament) reopen(gone []*entrant) {
	for _, n := range gone {
		t.saveEntrant(n)
	}
	t.state, t.corrected, t.nextAt = running, false, time.Time{}
}

// strikeOut takes a pairing out of the tournament. A game that is going on is void, and those that are over keep their Elo.
func (t *tournament) strikeOut(m *match) (err error) {
	t.revision++
	t.Tx.Exec(`DELETE FROM matches WHERE id = ?`, m.id)
	for _, game := range table.InMatch(t.Env, m.id) {
		if game.Stage == table.Live {
			err = errors.Join(err, game.Rule(table.Voided))
		}
	}
	return err
}

// expelledSinceEnd gives those who have been banned or forgotten since the tournament finished, marked as gone in memory alone.
func (t *tournament) expelledSinceEnd() []*entrant {
	// Unless it ended early, or is a knockout, nobody else would be paired.
	if t.state != finished || !t.options.format().IsKnockout() && t.round() >= t.totalRounds() {
		return nil
	}
	people := store.Column[room.PersonID](t.Tx, `SELECT person_id FROM entrants WHERE tournament_id = ?`, t.id)
	gone := t.entrantsWhere(`presence = ? AND person_id IN (SELECT value FROM json_each(?))`, present,
		store.List(append(room.BannedAmong(t.Tx, t.Now, t.room, people), room.Former)))
	for _, n := range gone {
		if n.presence = banned; n.person == room.Former {
			n.presence = withdrawn
		}
	}
	return gone
}
