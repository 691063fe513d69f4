package tournament

import (
	"errors"
	"slices"
	"time"

	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// pairable gives the players for the next pairings.
func (w whole) pairable() []pairing.Seed {
	if w.options.format() != pairing.Arena {
		return w.presentSeeds()
	}
	playing := map[pairing.Seed]bool{}
	for _, m := range w.matches {
		if !m.Done {
			playing[m.First], playing[m.Second] = true, true
		}
	}
	return slices.DeleteFunc(w.presentSeeds(),
		func(s pairing.Seed) bool { return playing[s] || table.IsBusy(w.Tx, w.seeded(s).person) })
}

func (w whole) preparePairings() func(*tournament) error {
	if w.options.boards() > 0 {
		return w.prepareTeamPairings()
	}
	seeds := w.pairable()
	matches, lapsed, err := w.pairAsRuled(seeds, w.advanceRulings(w.round()+1))
	switch {
	case w.options.format() == pairing.Arena:
		return func(t *tournament) error {
			gone := list.Map(t.entrantsWhere(`presence != ?`, present), func(n *entrant) pairing.Seed { return n.seed })
			t.publish(t.round()+1, slices.DeleteFunc(matches,
				func(m *match) bool { return slices.Contains(gone, m.First) || slices.Contains(gone, m.Second) })...)
			t.nextAt = t.Now.Add(arenaPace)
			return nil
		}
	case err != nil && !errors.Is(err, pairing.ErrNoPairing):
		return func(*tournament) error { return err }
	case err != nil && len(seeds) < 2:
		return w.prepareFinish(announcementOf("event.ended_deserted"))
	case err != nil:
		return w.prepareFinish(announcementOf("event.ended_unpairable", text.Int("round", w.round()+1)))
	case len(matches) == 0:
		return w.prepareFinish(nil)
	}
	tellWaiting := w.prepareWaiting(list.Map(matches, func(m *match) pairing.Match { return m.Match }))
	return func(t *tournament) error {
		t.publishRound(matches)
		if lapsed {
			t.announce(announcementOf("director.lapsed", text.Int("round", t.round())))
		}
		tellWaiting(t)
		return nil
	}
}

// publishRound begins the next round.
func (t *tournament) publishRound(matches []*match) {
	round := t.round() + 1
	t.publish(round, matches...)
	t.Tx.Exec(`DELETE FROM advance_rulings WHERE tournament_id = ? AND round = ?`, t.id, round)
	t.nextAt, t.endAt, t.reminded = time.Time{}, t.Now.Add(t.options.roundLength()), false
}

// publish adds some pairings to a round.
func (t *tournament) publish(round int, matches ...*match) {
	for _, m := range matches {
		m.round, m.lookAt = round, t.Now
		t.saveMatch(m)
	}
	t.awaitSignOfLife(matches...)
}

func asMatches(paired []pairing.Match) []*match {
	return list.Map(paired, func(m pairing.Match) *match { return &match{Match: m} })
}

// prepareInterval begins the pause after a round, with its standings.
func (w whole) prepareInterval() func(*tournament) error {
	if w.isDecided() {
		return w.prepareFinish(nil)
	}
	w.tournament = w.inLanguageOf(w.InRoom(w.room))
	nextAt := w.Now.Add(w.options.pause())
	heading := w.Text("event.interval", w.nameArg(), text.Int("round", w.round()), w.whenArg(nextAt))
	message := w.mainStandingsReply(heading, w.standings())
	busy := w.busyAmong(list.Map(w.presentSeeds(), w.seeded))
	return func(t *tournament) error {
		t.nextAt = nextAt
		t.post(message.Outgoing)
		t.warnBusy(busy, "event.busy_soon")
		return nil
	}
}
