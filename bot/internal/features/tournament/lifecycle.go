package tournament

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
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
	switch {
	case t.lacksTeams():
		t.callOff(announcementOf("team.too_few"))
		t.scheduleNextEdition()
	case t.countEntrants() < 2:
		t.callOff(announcementOf("event.too_few"))
		t.scheduleNextEdition()
	default:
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
	unchecked := t.entrantsWhere(`NOT checked_in ORDER BY id`)
	t.Tx.Exec(`DELETE FROM entrants WHERE tournament_id = ? AND NOT checked_in`, t.id)
	t.call(unchecked, announcementOf("event.not_checked_in"))
}

// begin seeds the players by their ratings now.
func (t *tournament) begin() {
	players := t.firstEntrants(mostPlayers)
	for i, elo := range room.ElosOf(t.Tx, t.room, list.Map(players, func(n *entrant) room.PersonID { return n.person })) {
		players[i].elo = elo
	}
	slices.SortStableFunc(players, func(a, b *entrant) int { return cmp.Compare(b.elo, a.elo) })
	t.saveSeeds(players)
	switch t.options.format() {
	case pairing.Swiss:
		if t.options["rounds"] == "" {
			t.options["rounds"] = strconv.Itoa(pairing.DefaultRounds(t.countEntrants()))
			t.options[roundsByDefault] = room.On
		}
	case pairing.Boards:
		t.beginTeamMatches()
	case pairing.Arena:
		t.endAt = t.Now.Add(t.options.arenaLength())
	case pairing.RoundRobin, pairing.Knockout, pairing.DoubleKnockout:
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

// cutOffGames ends an arena's play. Its unfinished games do not count.
func (t *tournament) cutOffGames() {
	t.revision += t.Tx.Exec(`UPDATE matches SET done = 1, playing = 0, walkover = ? WHERE id IN (SELECT id FROM `+unfinished+`)`,
		decided|cutOff, t.id)
}

// prepareFinish ends the tournament. why is for one that ends early.
func (w whole) prepareFinish(why announcement) func(*tournament) error {
	award := w.prepareAward(why)
	return func(t *tournament) error {
		t.state, t.endAt = finished, t.Now
		award(t)
		t.scheduleNextEdition()
		return nil
	}
}

func (w whole) prepareCorrection() func(*tournament) error {
	award := w.prepareAward(announcementOf("event.corrected"))
	return func(t *tournament) error {
		t.corrected = false
		t.revision++
		award(t)
		return nil
	}
}

// prepareAward saves the final points and places, brings the points to the month's ranking, and announces the podium, under a
// note if there is one.
func (w whole) prepareAward(note announcement) func(*tournament) {
	w.tournament = w.inLanguageOf(w.InRoom(w.room))
	// On this copy alone, so that the standings are the final ones.
	w.state = finished
	standings := w.standings()
	podium, bySeed, byPerson := w.podium(note, standings), make([]int64, len(standings)), w.rankingPoints(standings)
	for _, s := range standings {
		bySeed[s.Seed-1] = int64(s.Points)
	}
	return func(t *tournament) {
		t.savePoints(bySeed)
		t.savePlaces(placesBySeed(standings))
		if t.options.terms().Rated {
			t.enterPoints(byPerson)
		}
		t.showCard(false)
		if t.purging == nil {
			t.post(podium)
		}
	}
}

// rankingPoints gives the half points that the final standings bring people in the month's ranking.
func (w whole) rankingPoints(standings []pairing.Standing) map[room.PersonID]int {
	byPerson := map[room.PersonID]int{}
	for _, s := range standings {
		if n := w.seeded(s.Seed); n.person.IsReal() && n.isRanked() {
			byPerson[n.person] += max(0, int(s.Points))
		}
	}
	return byPerson
}

func (t *tournament) callOff(why announcement) {
	t.state, t.endAt = cancelled, t.Now
	t.showCard(false)
	t.announce(why)
}

// scheduleNextEdition opens a weekly tournament again, at the same time on the room's clock.
func (t *tournament) scheduleNextEdition() {
	// One that was paired again ends a second time.
	if !t.options.weekly() || store.Value[bool](t.Tx, `SELECT 1 FROM tournaments WHERE room_id = ? AND series = ? AND id > ?`,
		t.room, t.seriesID(), t.id) {
		return
	}
	next := newTournament(t.Scope, t.room, t.name, t.options)
	next.series, next.startAt = t.seriesID(), t.plannedAt.In(t.zone()).AddDate(0, 0, 7)
	for !next.startAt.After(t.Now) {
		next.startAt = next.startAt.AddDate(0, 0, 7)
	}
	next.plannedAt = next.startAt
	if next.options[roundsByDefault] != "" {
		delete(next.options, "rounds")
		delete(next.options, roundsByDefault)
	}
	next.save()
	next.joinSeasonOf(t)
	next.copyTeams(t)
	for _, in := range t.chats() {
		next.addCard(in)
	}
	next.showCard(true)
	t.Tx.Fail(next.proceed())
}
