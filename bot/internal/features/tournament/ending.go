package tournament

import (
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
)

// finish ends the event. why is for one that ends early. An arena's unfinished games do not count.
func (e *event) finish(why news) {
	e.state, e.endAt = finished, e.Now
	for _, m := range e.unfinishedMatches() {
		m.Done, m.playing, m.walkover = true, false, decided|cutOff
		e.saveMatch(m)
	}
	e.awardPoints()
	e.showCard(false)
	e.announcePodium(why)
	e.scheduleNextEdition()
}

// awardPoints brings the final points to the season's table and to the month's ranking.
func (e *event) awardPoints() {
	points := map[room.PersonID]int{}
	for _, s := range e.standings() {
		n := e.seeded(s.Seed)
		e.Tx.Exec(`UPDATE entrants SET points = ? WHERE id = ?`, s.Points, n.id)
		if n.person.IsReal() && n.presence != removed {
			points[n.person] += int(s.Points)
		}
	}
	if e.options.terms().Rated {
		ladder.SetEventPoints(e.Scope, e.room, e.id, e.endAt, points)
	}
}

func (e *event) callOff(why news) {
	e.state, e.endAt = cancelled, e.Now
	e.showCard(false)
	e.announce(why)
}

// scheduleNextEdition opens a weekly event again, at the same time on the room's clock.
func (e *event) scheduleNextEdition() {
	if !e.options.weekly() {
		return
	}
	next := newEvent(e.Scope, e.room, e.name, e.options)
	next.series, next.startAt = e.seriesID(), e.plannedAt.In(e.Zone(e.room)).AddDate(0, 0, 7)
	for !next.startAt.After(e.Now) {
		next.startAt = next.startAt.AddDate(0, 0, 7)
	}
	next.plannedAt = next.startAt
	if next.options[roundsByDefault] != "" {
		delete(next.options, "rounds")
		delete(next.options, roundsByDefault)
	}
	next.save()
	for _, in := range e.chats() {
		next.addCard(in)
	}
	next.showCard(true)
	e.Tx.Fail(next.proceed())
}
