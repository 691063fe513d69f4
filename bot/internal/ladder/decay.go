package ladder

import (
	"time"

	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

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
func DecayAfter(tx *store.Tx, m room.Member, month ratings.Month, zone *time.Location) (loss, gamesShort int) {
	before := month - ratings.ActiveMonths
	first := store.Value[time.Time](tx, `SELECT at FROM results WHERE room_id = ? AND person_id = ? AND rated AND NOT void
		ORDER BY month, id LIMIT 1`, m.Room, m.Person)
	if first.IsZero() || first.After(before.End(zone)) {
		return 0, 0
	}
	games := store.Value[int](tx, `SELECT count(*) FROM (SELECT 1 FROM results
		WHERE room_id = ? AND person_id = ? AND month > ? AND rated AND NOT void LIMIT ?)`,
		m.Room, m.Person, before, ratings.ActiveGames)
	return ratings.Decay(m.Elo, games), ratings.ActiveGames - games
}
