package tournament

import (
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
)

// finish ends the tournament. why is for one that ends early. An arena's unfinished games do not count.
func (t *tournament) finish(why announcement) {
	t.state, t.endAt = finished, t.Now
	for _, m := range t.unfinishedMatches() {
		m.Done, m.playing, m.walkover = true, false, decided|cutOff
		t.saveMatch(m)
	}
	t.awardPoints()
	t.showCard(false)
	t.announcePodium(why)
	t.scheduleNextEdition()
}

// awardPoints brings the final points to the season's table and to the month's ranking.
func (t *tournament) awardPoints() {
	points := map[room.PersonID]int{}
	for _, s := range t.standings() {
		n := t.seeded(s.Seed)
		t.Tx.Exec(`UPDATE entrants SET points = ? WHERE id = ?`, s.Points, n.id)
		if n.person.IsReal() && n.presence != removed {
			points[n.person] += int(s.Points)
		}
	}
	if t.options.terms().Rated {
		ladder.SetTournamentPoints(t.Env, t.room, int64(t.id), t.endAt, points)
	}
}

func (t *tournament) callOff(why announcement) {
	t.state, t.endAt = cancelled, t.Now
	t.showCard(false)
	t.announce(why)
}

// scheduleNextEdition opens a weekly tournament again, at the same time on the room's clock.
func (t *tournament) scheduleNextEdition() {
	if !t.options.weekly() {
		return
	}
	next := newTournament(t.Scope, t.room, t.name, t.options)
	next.series, next.startAt = t.seriesID(), t.plannedAt.In(t.Zone(t.room)).AddDate(0, 0, 7)
	for !next.startAt.After(t.Now) {
		next.startAt = next.startAt.AddDate(0, 0, 7)
	}
	next.plannedAt = next.startAt
	if next.options[roundsByDefault] != "" {
		delete(next.options, "rounds")
		delete(next.options, roundsByDefault)
	}
	next.save()
	for _, in := range t.chats() {
		next.addCard(in)
	}
	next.showCard(true)
	t.Tx.Fail(next.proceed())
}
