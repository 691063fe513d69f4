package tournament

import (
	"context"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/job"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
)

// A purge disqualifies its person from the tournaments of its period. It changes no stored match: what their opponents get is
// derived whenever the whole tournament is loaded, so a reversal has only the entrant's presence to put back.

// purging is set on a tournament that is being worked out for a purge, which announces the outcome itself.
type purging struct {
	ladder.Purge
	// forecast has it loaded as it would be after the purge or, if that has an ID, after its reversal.
	forecast bool
}

// disqualification is a row of the SQL table disqualifications.
type disqualification struct {
	purge      ladder.PurgeID
	entrant    int64
	tournament ID
	// presence is the entrant's before any purge.
	presence presence
}

func disqualificationsWhere(tx *store.Tx, condition string, args ...any) []disqualification {
	return store.All(tx, func(row store.Row, d *disqualification) { row.Scan(&d.purge, &d.entrant, &d.tournament, &d.presence) },
		`SELECT purge_id, entrant_id, tournament_id, disqualifications.presence
		FROM disqualifications JOIN entrants ON entrants.id = entrant_id WHERE `+condition, args...)
}

// inPeriod finds a person's entries for the tournaments that were being played at some time of a purge's period.
const inPeriod = ` FROM entrants CROSS JOIN tournaments ON tournaments.id = tournament_id WHERE person_id = ?1 AND room_id = ?2
	AND start_at <= ?4 AND (state = 'running' OR state = 'finished' AND end_at >= coalesce(?3, end_at))`

func listDisqualifications(s command.Scope, p ladder.Purge) {
	s.Tx.Exec(`INSERT INTO disqualifications (purge_id, entrant_id) SELECT ?5, entrants.id`+inPeriod,
		p.Person, p.Room, p.Since, p.Until, p.ID)
}

// continuePurge deals with one entry: first its presence, and then its tournament's points.
func continuePurge(s command.Scope, step *feature.PurgeStep) error {
	due := disqualificationsWhere(s.Tx, `purge_id = ? AND applied = ? LIMIT 1`, step.ID, step.IsReversal())
	if step.Taken = len(due) > 0; step.Taken {
		return load(s, due[0].tournament).setDisqualified(due[0], !step.IsReversal())
	}
	due = disqualificationsWhere(s.Tx, `purge_id = ? AND NOT settled LIMIT 1`, step.ID)
	if step.Waits = len(due) > 0; step.Waits {
		return load(s, due[0].tournament).awardAgain(due[0], step)
	}
	return nil
}

func (t *tournament) setDisqualified(d disqualification, applied bool) error {
	n := t.entrantsWhere(`id = ?`, d.entrant)[0]
	others := disqualificationsWhere(t.Tx, `entrant_id = ? AND applied AND purge_id != ?`, d.entrant, d.purge)
	switch {
	case len(others) > 0:
		d.presence = others[0].presence
	case applied:
		d.presence = n.presence
	}
	t.Tx.Exec(`UPDATE disqualifications SET applied = ?, presence = ?, settled = ? WHERE purge_id = ? AND entrant_id = ?`,
		applied, d.presence, t.state != finished, d.purge, d.entrant)
	if n.presence = removed; !applied && len(others) == 0 {
		n.presence = t.reinstated(n, d.presence)
	}
	if t.state != running {
		t.saveEntrant(n)
		t.save()
		return nil
	}
	if applied {
		for _, m := range t.unfinishedOf(n) {
			t.Tx.Fail(table.EndInMatch(t.Env, m.id, n.person))
		}
	}
	return t.withdraw(n, n.presence)
}

// reinstated gives the presence that an entrant gets back, unless they have been banned or have left while it is still running.
func (t *tournament) reinstated(n *entrant, was presence) presence {
	switch {
	case t.state != running || was == removed:
		return was
	case room.IsBanned(t.Tx, t.Now, t.room, n.person):
		return banned
	case was == present && (!n.person.IsReal() || room.LoadMember(t.Tx, t.room, n.person).Gone):
		return withdrawn
	default:
		return was
	}
}

// awardAgain works a finished tournament out off the writer, and takes the outcome if it has not changed meanwhile.
func (t *tournament) awardAgain(d disqualification, step *feature.PurgeStep) error {
	asked := t.Scope
	var award func(*tournament)
	return job.Go(t.Scope, job.Spec{Reads: true}, func(_ context.Context, w job.Worker) {
		asked.Tx, asked.Listeners = w.Snapshot, nil
		award = load(asked, t.id).loadWhole().prepareAward(nil)
	}, func(s command.Scope) error {
		step.Resume(s.Env)
		now := load(s, t.id)
		if now.revision != t.revision {
			return nil
		}
		s.Tx.Exec(`UPDATE disqualifications SET settled = 1 WHERE purge_id = ? AND entrant_id = ?`, d.purge, d.entrant)
		if now.state == finished {
			now.purging = &purging{Purge: step.Purge}
			award(now)
		}
		return nil
	})
}

// dropDisqualifications follows the end of a reversal.
func dropDisqualifications(s command.Scope, p ladder.Purge) {
	s.Tx.Exec(`DELETE FROM disqualifications WHERE purge_id = ?`, p.ID)
}

// enterPoints brings a finished tournament's points to the monthly ranking.
func (t *tournament) enterPoints(halfPoints map[room.PersonID]int) {
	if t.purging != nil {
		t.purging.ID.RestateTournament(t.Env, t.room, int64(t.id), t.endAt, halfPoints)
	} else {
		ladder.SetTournamentPoints(t.Env, t.room, int64(t.id), t.endAt, halfPoints)
	}
}

// forfeitDisqualified gives each pairing with a disqualified player to their opponent, in memory alone. Those who beat them get
// the forfeit too, or their tie-breaks would count a player without points. A knockout stays as it was played.
func (w whole) forfeitDisqualified() (out map[pairing.Seed]bool) {
	if out = w.disqualified(); len(out) == 0 || w.options.format().IsKnockout() {
		return out
	}
	for _, m := range w.matches {
		isOut := [2]bool{out[m.First], out[m.Second]}
		if !m.Done || m.Kind != pairing.Played || m.Points == [2]pairing.Halves{} || isOut == [2]bool{} {
			continue
		}
		m.Kind, m.Short, m.Long = pairing.Forfeited, false, false
		for side := range m.Points {
			if m.Points[side] = 0; !isOut[side] {
				m.Points[side] = pairing.Halves(2 * w.options.games())
			}
		}
	}
	return out
}

// disqualified gives those whom a purge has put out. For a forecast it also sets their presence, in memory alone.
func (w whole) disqualified() map[pairing.Seed]bool {
	rows := disqualificationsWhere(w.Tx, `tournament_id = ? AND applied`, w.id)
	forecast, out := w.purging != nil && w.purging.forecast, map[pairing.Seed]bool{}
	for _, n := range w.entrants {
		own := list.Filter(rows, func(d disqualification) bool { return d.entrant == n.id })
		switch {
		case forecast && len(own) == 1 && own[0].purge == w.purging.ID:
			n.presence = w.reinstated(n, own[0].presence)
		case len(own) > 0:
			out[n.seed] = true
		case forecast && w.purging.ID == 0 && n.person == w.purging.Person:
			n.presence, out[n.seed] = removed, true
		}
	}
	return out
}

// reportPurge names each tournament of a purge, with its podium afterwards.
func reportPurge(s command.Scope, r *feature.PurgeReport) {
	ids := list.Map(disqualificationsWhere(s.Tx, `purge_id = ?`, r.ID), func(d disqualification) ID { return d.tournament })
	if r.ID == 0 {
		ids = store.Column[ID](s.Tx, `SELECT tournament_id`+inPeriod, r.Person, r.Room, r.Since, r.Until)
	}
	slices.Sort(ids)
	for _, id := range slices.Backward(slices.Compact(ids)) {
		t := load(s, id)
		t.purging = &purging{r.Purge, r.Forecast}
		w := t.loadWhole()
		standings := w.standings()
		if r.Forecast && t.state == finished && t.options.terms().Rated {
			r.HalfPoints[int64(id)] = w.rankingPoints(standings)
		}
		r.Tournaments = append(r.Tournaments, w.podiumLine(standings))
	}
}

// podiumLine gives a tournament and its podium in one line. What it returns reads nothing, so it outlasts the snapshot.
func (w whole) podiumLine(standings []pairing.Standing) func(*text.Printer) chat.Text {
	placed := list.Filter(list.UpTo(standings, mostOnPodium),
		func(s pairing.Standing) bool { return s.Rank != unranked && s.Rank <= len(medals) })
	names := list.Map(placed, func(s pairing.Standing) string { return w.nameOf(w.seeded(s.Seed)) })
	if w.options.boards() > 0 {
		placed, names = w.teamResults().medallists()
	}
	return func(p *text.Printer) chat.Text {
		id := text.ID("purge.event")
		if w.state != finished {
			id = "purge.event_unfinished"
		}
		holders := []chat.Text{p.Text("purge.nobody")}
		if len(placed) > 0 {
			holders = nil
		}
		for i, s := range placed {
			holders = append(holders, text.Join(" ", badge.Medal(command.Scope{Printer: p}, s.Rank), text.Quote(names[i])))
		}
		return p.Text(id, text.Word("number", w.number()), w.nameArg(), text.Part("podium", text.Join(" ", holders...)))
	}
}
