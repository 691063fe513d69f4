package tournament

import (
	"errors"
	"slices"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// reviewRuling offers to pair a knockout again, or does so, where a ruling has taken away the ground for its last round or left
// its final level. In the other formats nobody's place in a round hangs on one result.
func reviewRuling(s command.Scope, r *feature.Ruling) error {
	t, m := loadMatch(s, r.Table.Match.ID)
	if t == nil || !t.options.format().IsKnockout() || t.state == cancelled || !m.Done {
		return nil
	}
	round := t.round()
	if m.round == round && t.state == running {
		// takeResult has a level pairing play on.
		return nil
	}
	t.tally(m, table.InMatch(t.Env, m.id))
	w := t.loadWhole()
	gone := w.markExpelled()
	stale, fresh := w.pairAgain(m)
	switch {
	case w.isLastFinal(m) && m.Points[0] == m.Points[1]:
		r.Offer = r.Call.Text("ruling.level_final", t.nameArg())
	case len(stale)+len(fresh) > 0 && t.isDoubleKnockout():
		r.Offer = r.Call.Text("double.ruling_paired_on", t.nameArg(), text.Int("round", round))
	case len(stale) > 0:
		r.Offer = r.Call.Text("ruling.paired_on", t.nameArg(), text.Int("round", round))
	case t.isDoubleKnockout() && t.state == finished && !w.isDecided():
		r.Offer = r.Call.Text("double.ruling_plays_on", t.nameArg())
	default:
		return nil
	}
	if !r.PairAgain {
		return nil
	}
	if t.state == finished || t.roundIsOverdue() {
		t.endAt, t.reminded = t.Now.Add(t.options.roundLength()), false
	}
	t.state, t.corrected, t.nextAt = running, false, time.Time{}
	for _, n := range gone {
		t.saveEntrant(n)
	}
	var err error
	if len(stale)+len(fresh) > 0 {
		for _, next := range stale {
			err = errors.Join(err, t.strikeOut(next))
		}
		t.publish(round, fresh)
		t.listedRound = round - 1
	} else {
		t.awaitSignOfLife(m.Match)
	}
	t.showCard(false)
	t.save()
	// Taking in the ruling's result is what sets the tournament going.
	return err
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
	return list.Filter(w.matches, func(next *match) bool { return next.round == round && slices.Contains(firsts, next.First) }), fresh
}

// strikeOut takes a pairing out of the tournament. A game that is going on is void, and those that are over keep their Elo.
func (t *tournament) strikeOut(m *match) (err error) {
	t.Tx.Exec(`DELETE FROM matches WHERE id = ?`, m.id)
	for _, game := range table.InMatch(t.Env, m.id) {
		if game.Stage == table.Live {
			err = errors.Join(err, game.Rule(table.Voided))
		}
	}
	return err
}

// markExpelled marks as gone, in memory alone, those who have been banned or forgotten since the tournament finished.
func (w whole) markExpelled() (gone []*entrant) {
	for _, n := range w.entrants {
		switch {
		case n.presence != present:
		case room.IsBanned(w.Tx, w.Now, w.room, n.person):
			n.presence, gone = banned, append(gone, n)
		case n.person == room.Former:
			n.presence, gone = withdrawn, append(gone, n)
		}
	}
	return gone
}
