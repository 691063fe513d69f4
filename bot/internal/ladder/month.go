package ladder

import (
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// MonthDeadline is when a room's running month ends. Its handler is to call EndDueMonths.
const MonthDeadline schedule.Kind[room.ID] = "month.turn"

// MonthEnded is fired once a month's scores and badges are final.
const MonthEnded env.Hook[EndedMonth] = "month ended"

// EndedMonth says whether anyone played Xobot in a month, and how many ratings decayed at its end.
type EndedMonth struct {
	Room        room.ID
	Month       ratings.Month
	XobotPlayed bool
	Decayed     int
}

// MonthSpan gives a room's first month and its running one.
func MonthSpan(e env.Env, in room.ID) (first, running ratings.Month) {
	now := ratings.MonthAt(e.Now.In(room.LoadSettings(e.Tx, in).Zone()))
	e.Tx.First(`SELECT coalesce(min(month), ?1), coalesce(max(month), ?1) FROM months WHERE room_id = ?2`, now, in).
		Scan(&first, &running)
	return first, running
}

// ZoneChanged moves a room's end of month to its new time zone. If the month is over there, it ends now;
// a month that has ended never runs again.
func ZoneChanged(e env.Env, in room.ID) {
	if month, ends := runningMonth(e.Tx, in); ends.After(e.Now) {
		ends = month.End(room.LoadSettings(e.Tx, in).Zone())
		if ends.Before(e.Now) {
			ends = e.Now
		}
		setEnd(e.Tx, in, month, ends)
	}
}

// runningMonth gives the zero time for a room that has had no rated game yet.
func runningMonth(tx *store.Tx, in room.ID) (month ratings.Month, ends time.Time) {
	tx.First(`SELECT month, ends_at FROM months WHERE room_id = ? ORDER BY month DESC LIMIT 1`, in).Scan(&month, &ends)
	return month, ends
}

func setEnd(tx *store.Tx, in room.ID, month ratings.Month, ends time.Time) {
	tx.Exec(`INSERT INTO months (room_id, month, ends_at) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET ends_at = excluded.ends_at`, in, month, ends)
	MonthDeadline.Set(tx, in, ends)
}

// EndDueMonths ends every month that is over by a time, in order, and gives the month that is then running.
// Whatever changes a ranking calls it first, since a flag can fall between a month's end and its deadline.
func EndDueMonths(e env.Env, in room.ID, now time.Time) ratings.Month {
	month, ends := runningMonth(e.Tx, in)
	if ends.IsZero() {
		zone := room.LoadSettings(e.Tx, in).Zone()
		month = ratings.MonthAt(now.In(zone))
		setEnd(e.Tx, in, month, month.End(zone))
		return month
	}
	for ; !ends.After(now); month++ {
		ends = endMonth(e, in, month, ends)
	}
	return month
}

// endMonth ends the running month at a time, and gives the end of the next. The badges stay where they are,
// and are final from now on.
func endMonth(e env.Env, in room.ID, month ratings.Month, at time.Time) time.Time {
	zone := room.LoadSettings(e.Tx, in).Zone()
	rated := room.RatedMembers(e.Tx, in, -1)
	for _, m := range rated {
		List{in, month, ByElo}.add(e.Tx, m.Person, m.Elo, m.RatedGames, -int64(m.RatedGames))
	}
	stayers := e.Tx.Exec(`INSERT INTO scores (room_id, person_id, month, ranking, score, games, seniority)
		SELECT room_id, person_id, month + 1, ranking, score, 0, seniority FROM scores
		WHERE room_id = ? AND month = ? AND ranking = ? AND games > 0`, in, month, ByXobot)
	MonthEnded.Fire(e, EndedMonth{in, month, stayers > 0, decay(e.Tx, rated, month, zone, at)})
	ends := (month + 1).End(zone)
	setEnd(e.Tx, in, month+1, ends)
	return ends
}

// decay takes what is due at the end of a month, and gives from how many people.
func decay(tx *store.Tx, rated []room.Member, month ratings.Month, zone *time.Location, at time.Time) (people int) {
	for _, m := range rated {
		if loss, _ := DecayAfter(tx, m, month, zone); loss > 0 {
			member{m.Room, m.Person}.rate(tx, -loss, forDecay, 0, at)
			people++
		}
	}
	return people
}

// DecayAfter gives what the end of a month takes as things stand, and how many more games would spare it.
// A purged game is still a game played, or a purge could cost its victims Elo.
func DecayAfter(tx *store.Tx, m room.Member, month ratings.Month, zone *time.Location) (loss, gamesShort int) {
	before := month - ratings.ActiveMonths
	first := store.Value[time.Time](tx, `SELECT at FROM results WHERE room_id = ? AND person_id = ? AND rated
		AND (purged OR NOT void) ORDER BY month, id LIMIT 1`, m.Room, m.Person)
	if first.IsZero() || first.After(before.End(zone)) {
		return 0, 0
	}
	games := store.Value[int](tx, `SELECT count(*) FROM (SELECT 1 FROM results
		WHERE room_id = ? AND person_id = ? AND month > ? AND rated AND (purged OR NOT void) LIMIT ?)`,
		m.Room, m.Person, before, ratings.ActiveGames)
	return ratings.Decay(m.Elo, games), ratings.ActiveGames - games
}
