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
	w := t.loadWhole()
	t.markExpelled(w.entrants)
	stale, fresh := w.pairAgain(m)
	switch {
	case w.isLastFinal(m) && m.Points[0] == m.Points[1] && !m.isRuled():
		offer = t.Text("ruling.level_final", t.nameArg())
	case len(stale)+len(fresh) > 0 && t.isDoubleKnockout():
		offer = t.Text("double.ruling_paired_on", t.nameArg(), text.Int("round", round))
	case len(stale) > 0:
		offer = t.Text("ruling.paired_on", t.nameArg(), text.Int("round", round))
	case t.isDoubleKnockout() && t.state == finished && !w.isDecided():
		offer = t.Text("double.ruling_plays_on", t.nameArg())
	}
	if offer == nil || !pairAgain {
		return offer, nil
	}
	t.allowTime()
	t.reopen()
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

// pairAgain gives the last round's pairings that were made on a match's old result, and those that would take their place.
func (w whole) pairAgain(m *match) (stale []*match, fresh []pairing.Match) {
	round := len(w.history.Rounds)
	var firsts []pairing.Seed
	switch {
	case w.isDoubleKnockout() && m.round < round:
		var published []pairing.Match
		published, fresh = w.history.PairDoubleAgain(m.Match, w.presentSeeds())
		firsts = list.Map(published, func(m pairing.Match) pairing.Seed { return m.First })
	case m.round == round-1:
		firsts = make([]pairing.Seed, 1)
		firsts[0], fresh = w.history.PairAgain(m.Match, w.presentSeeds())
	}
	isStale := func(next *match) bool { return next.round == round && slices.Contains(firsts, next.First) }
	return list.Filter(w.matches, isStale), fresh
}

// reopen has a tournament run again, if it had finished, without those who have been banned or forgotten since.
func (t *tournament) reopen() {
	// Unless it ended early, or is a knockout, nobody else will be paired.
	if t.state == finished && (t.options.format().IsKnockout() || t.round() < t.totalRounds()) {
		for _, n := range t.markExpelled(t.entrantsWhere(`presence = ?`, present)) {
			t.saveEntrant(n)
		}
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

// markExpelled marks as gone, in memory alone, those who have been banned or forgotten since the tournament finished.
func (t *tournament) markExpelled(entrants []*entrant) (gone []*entrant) {
	for _, n := range entrants {
		switch {
		case n.presence != present || t.state != finished:
		case room.IsBanned(t.Tx, t.Now, t.room, n.person):
			n.presence, gone = banned, append(gone, n)
		case n.person == room.Former:
			n.presence, gone = withdrawn, append(gone, n)
		}
	}
	return gone
}
