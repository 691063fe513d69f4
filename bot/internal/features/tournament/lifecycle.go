package tournament

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
)

func (t *tournament) awaitStart() (wake time.Time) {
	notice := cmp.Or(t.options.checkIn(), startReminder)
	switch {
	case t.startAt.IsZero():
		return time.Time{}
	case !t.reminded && t.Now.Before(t.startAt.Add(-notice)):
		return t.startAt.Add(-notice)
	case !t.reminded || t.Now.Sub(t.startAt) > time.Minute:
		// After downtime or a pause, people get their notice and their time to check in all the same.
		t.reminded = true
		if t.startAt.Sub(t.Now) < time.Minute {
			t.startAt = t.Now.Add(max(notice/2, time.Minute))
		}
		t.remindOfStart()
		return t.startAt
	case t.Now.Before(t.startAt):
		return t.startAt
	}
	t.dropUnchecked()
	if len(t.entrants) < 2 {
		t.callOff(announcementOf("event.too_few"))
		t.scheduleNextEdition()
	} else {
		t.begin()
	}
	return time.Time{}
}

func (t *tournament) isCheckingIn() bool {
	return t.state == open && t.reminded && t.options.checkIn() > 0
}

func (t *tournament) dropUnchecked() {
	if !t.isCheckingIn() {
		return
	}
	unchecked := slices.DeleteFunc(slices.Clone(t.entrants), func(n *entrant) bool { return n.checkedIn })
	for _, n := range unchecked {
		t.deleteEntrant(n)
	}
	t.call(unchecked, announcementOf("event.not_checked_in"))
}

// begin seeds the players by their ratings now.
func (t *tournament) begin() {
	for _, n := range t.entrants {
		n.elo = room.LoadMember(t.Tx, t.room, n.person).Elo
	}
	slices.SortStableFunc(t.entrants, func(a, b *entrant) int { return cmp.Compare(b.elo, a.elo) })
	for i, n := range t.entrants {
		n.seed = pairing.Seed(i + 1)
		t.saveEntrant(n)
	}
	switch t.options.format() {
	case pairing.Swiss:
		if t.options["rounds"] == "" {
			t.options["rounds"] = strconv.Itoa(pairing.DefaultRounds(len(t.entrants)))
			t.options[roundsByDefault] = room.On
		}
	case pairing.Arena:
		t.endAt = t.Now.Add(t.options.arenaLength())
	case pairing.RoundRobin, pairing.Knockout:
	}
	t.startAt = t.Now
	if t.plannedAt.IsZero() {
		t.plannedAt = t.Now
	}
	t.state, t.nextAt, t.pausedAt = running, t.Now, time.Time{}
	if t.options.format() == pairing.Arena {
		t.showCard(false)
	}
}

// roundsByDefault marks a number of rounds that the size of the field gave, and no moderator.
const roundsByDefault = "rounds_by_default"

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
