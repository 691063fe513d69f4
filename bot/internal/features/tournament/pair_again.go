package tournament

import (
	"errors"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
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
	stale, fresh := w.history.PairAgain(m.Match, w.presentSeeds())
	switch {
	case m.round == t.totalRounds() && m.Points[0] == m.Points[1]:
		r.Offer = r.Call.Text("ruling.level_final", t.nameArg())
	case m.round == round-1 && stale != 0:
		r.Offer = r.Call.Text("ruling.paired_on", t.nameArg(), text.Int("round", round))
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
	if m.round < round {
		err = t.strikeOut(list.Find(w.matches, func(next *match) bool { return next.round == round && next.First == stale }))
		t.publish(round, fresh)
		t.listedRound = m.round
	} else {
		t.awaitSignOfLife(m.Match)
	}
	t.showCard(false)
	t.save()
	// Taking in the ruling's result is what sets the tournament going.
	return err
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
