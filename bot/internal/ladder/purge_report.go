package ladder

import (
	"cmp"
	"maps"
	"slices"

	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// PurgeReport is what a purge or its reversal changes. To make one takes long, so it is done off the writer.
type PurgeReport struct {
	// Games counts the games that it is about, and Flipped those of them that become void, or cease to be.
	Games, Flipped int
	// Elo has the changes to ratings.
	Elo map[room.PersonID]int
	// Podiums are those that change hands, the latest month first. Before is set only in a Forecast.
	Podiums []PodiumChange
}

// Report gives what the purge has done, or its reversal if that has begun. It is for the time before Conclude.
func (p Purge) Report(tx *store.Tx) PurgeReport {
	r := PurgeReport{Elo: map[room.PersonID]int{}}
	tx.First(`SELECT count(DISTINCT table_id), coalesce(sum(flipped), 0) FROM purged_games WHERE purge_id = ?`, p.ID).
		Scan(&r.Games, &r.Flipped)
	for row := range tx.Rows(`SELECT person_id, sum(iif(results.side, change_1, change_0))
		FROM purged_games CROSS JOIN results USING (table_id) WHERE purge_id = ? GROUP BY person_id`, p.ID) {
		var person room.PersonID
		var change int
		row.Scan(&person, &change)
		r.Elo[person] = change
	}
	r.Podiums = store.All(tx, func(row store.Row, c *PodiumChange) { row.Scan(&c.Room, &c.Month, &c.Ranking) },
		`SELECT ?, month, ranking FROM purged_podiums WHERE purge_id = ?`, p.Room, p.ID)
	for i, c := range r.Podiums {
		r.Podiums[i].After = c.Podium(tx)
	}
	return r.tidied()
}

func (r PurgeReport) tidied() PurgeReport {
	maps.DeleteFunc(r.Elo, func(_ room.PersonID, change int) bool { return change == 0 })
	slices.SortFunc(r.Podiums, func(a, b PodiumChange) int {
		return cmp.Or(cmp.Compare(b.Month, a.Month), slices.Index(Rankings(), a.Ranking)-slices.Index(Rankings(), b.Ranking))
	})
	return r
}

// forecast has the entries of lists as they would become. One without Games would be gone.
type forecast map[List]map[room.PersonID]Entry

func (f forecast) set(l List, e Entry) {
	if f[l] == nil {
		f[l] = map[room.PersonID]Entry{}
	}
	f[l][e.Person] = e
}

// Forecast gives the Report that a new purge would have, or the reversal of one that has an ID, without writing anything.
// tournaments has the half points that finished ones would then bring their players.
func (p Purge) Forecast(tx *store.Tx, tournaments map[int64]map[room.PersonID]int) PurgeReport {
	r, changed := PurgeReport{Elo: map[room.PersonID]int{}}, map[member]map[int64]outcome{}
	for table, m := range p.marksAfter(tx) {
		r.Games++
		g := loadGame(tx, table)
		for i, was := range g {
			o := was.given(g.unpurged(), m)
			if i == 0 && o.void != was.void {
				r.Flipped++
			}
			if changed[o.member] == nil {
				changed[o.member] = map[int64]outcome{}
			}
			changed[o.member][o.id] = o
			r.Elo[o.person] += o.refund(was)
		}
	}
	f := forecast{}
	for m, outcomes := range changed {
		f.addGames(tx, m, outcomes)
	}
	for tournament, halfPoints := range tournaments {
		f.addTournament(tx, p.Room, tournament, halfPoints)
	}
	for l, entries := range f {
		all := list.Filter(l.Leaders(tx, PodiumPlaces+len(entries)), func(e Entry) bool { return entries[e.Person].Person == 0 })
		all = list.Filter(slices.AppendSeq(all, maps.Values(entries)), func(e Entry) bool { return e.Score > 0 })
		slices.SortFunc(all, func(a, b Entry) int { return cmp.Or(compareEntries(a, b), cmp.Compare(a.Person, b.Person)) })
		if c := (PodiumChange{l, l.Podium(tx), list.UpTo(all, PodiumPlaces)}); c.changesHands() {
			r.Podiums = append(r.Podiums, c)
		}
	}
	return r.tidied()
}

// marksAfter gives the marks that each of the purge's games would have.
func (p Purge) marksAfter(tx *store.Tx) map[int64]marks {
	after := map[int64]marks{}
	if p.ID != 0 {
		for _, table := range store.Column[int64](tx, `SELECT table_id FROM purged_games WHERE purge_id = ?`, p.ID) {
			after[table] = marksWithout(tx, table, p.ID)
		}
		return after
	}
	first, last := p.months()
	for _, o := range (member{p.Room, p.Person}).outcomesIn(tx, first, last) {
		if o.at.Before(p.Since) || o.at.After(p.Until) {
			continue
		}
		m, seen := after[o.table]
		if !seen {
			m = marksOn(tx, o.table)
		}
		m.cheated[o.side], m.allGames = true, m.allGames || p.AllGames
		after[o.table] = m
	}
	return after
}

// addGames adds up a member's months again, with some of their outcomes replaced.
func (f forecast) addGames(tx *store.Tx, m member, changed map[int64]outcome) {
	months := list.Map(slices.Collect(maps.Values(changed)), func(o outcome) ratings.Month { return o.month })
	for _, o := range m.outcomesIn(tx, slices.Min(months), slices.Max(months)) {
		o = cmp.Or(changed[o.id], o)
		for _, r := range gameRankings {
			l := List{m.room, o.month, r}
			e := f[l][m.person]
			score, games := o.share(r)
			if score != 0 || games > 0 && e.Games == 0 {
				e.seniority = o.id * int64(cmp.Or(cmp.Compare(score, 0), 1))
			}
			e.Person, e.Score, e.Games = m.person, e.Score+float64(score), e.Games+games
			f.set(l, e)
		}
	}
}

func (f forecast) addTournament(tx *store.Tx, in room.ID, tournament int64, halfPoints map[room.PersonID]int) {
	l := List{in, store.Value[ratings.Month](tx, `SELECT month FROM event_months WHERE event_id = ?`, tournament), ByTournaments}
	for person, change := range l.pointsChanges(tx, tournament, halfPoints) {
		e, seen := f[l][person]
		if !seen {
			e = Entry{Person: person, seniority: lastAmongEquals}
			tx.First(`SELECT score, games, seniority FROM scores WHERE room_id = ? AND person_id = ? AND ranking = ? AND month = ?`,
				in, person, l.Ranking, l.Month).Scan(&e.Score, &e.Games, &e.seniority)
		}
		e.Score, e.Games = e.Score+float64(change.halfPoints), e.Games+change.tournaments
		f.set(l, e)
	}
}
