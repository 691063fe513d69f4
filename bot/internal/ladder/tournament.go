package ladder

import (
	"maps"
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// SetTournamentPoints enters a tournament in the ranking "tournaments", in the month that was running at a
// time. Calling it again for a tournament replaces its points, in the month of the first call. Anyone who is
// not a member of the room is left out.
func SetTournamentPoints(e env.Env, in room.ID, tournament int64, at time.Time, halfPoints map[room.PersonID]int) {
	l := List{in, tournamentMonth(e, in, tournament, at), ByTournaments}
	changes := map[room.PersonID]pointsChange{}
	for row := range e.Tx.Rows(`SELECT person_id, half_points FROM event_points WHERE event_id = ?`, tournament) {
		var person room.PersonID
		var had int
		row.Scan(&person, &had)
		changes[person] = pointsChange{halfPoints: -had, tournaments: -1}
	}
	e.Tx.Exec(`DELETE FROM event_points WHERE event_id = ?`, tournament)
	for person, has := range halfPoints {
		if room.IsMember(e.Tx, in, person) {
			e.Tx.Exec(`INSERT INTO event_points (room_id, person_id, event_id, half_points) VALUES (?, ?, ?, ?)`,
				in, person, tournament, has)
			changes[person] = pointsChange{halfPoints: changes[person].halfPoints + has, tournaments: changes[person].tournaments + 1}
		}
	}
	changeRankings(e, in, l.Month, func() { l.addTogether(e.Tx, changes) })
}

type pointsChange struct{ halfPoints, tournaments int }

func tournamentMonth(e env.Env, in room.ID, tournament int64, at time.Time) ratings.Month {
	if at.Before(e.Now) {
		EndDueMonths(e, in, at)
	}
	running := EndDueMonths(e, in, e.Now)
	e.Tx.Exec(`INSERT OR IGNORE INTO event_months (event_id, month)
		SELECT ?, coalesce(min(month), ?) FROM months WHERE room_id = ? AND ends_at > ?`, tournament, running, in, at)
	return store.Value[ratings.Month](e.Tx, `SELECT month FROM event_months WHERE event_id = ?`, tournament)
}

// addTogether moves several scores at once. Those who end up level keep the order that they had.
func (l List) addTogether(tx *store.Tx, changes map[room.PersonID]pointsChange) {
	people := slices.SortedFunc(maps.Keys(changes), func(a, b room.PersonID) int { return l.compare(tx, a, b) })
	last := store.Value[int64](tx, `SELECT coalesce(max(abs(seniority)), 0) FROM scores
		WHERE room_id = ? AND month = ? AND ranking = ?`, l.Room, l.Month, l.Ranking)
	for i, person := range people {
		change, step := changes[person], i+1
		if change.halfPoints < 0 {
			step = len(people) - i
		}
		l.add(tx, person, change.halfPoints, change.tournaments, last+int64(step))
	}
	tx.Exec(`DELETE FROM scores WHERE room_id = ? AND month = ? AND ranking = ? AND games = 0`, l.Room, l.Month, l.Ranking)
}
