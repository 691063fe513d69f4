package table

import (
	"slices"
	"time"

	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/game"
)

// Summary is what is known of a finished game without replaying it.
type Summary struct {
	ID ID
	// People are the host and the guest.
	People [2]room.PersonID
	Rule   game.Rule
	Clock  game.Clock
}

// FinishedContests gives a room's latest finished games that forbade help, the newest first: a person's or, with 0, everyone's.
// It is too slow for the writer.
func FinishedContests(tx *store.Tx, in room.ID, person room.PersonID, most int) []Summary {
	among := `?2 = 0`
	if person != 0 {
		among = `id IN (SELECT table_id FROM players WHERE person_id = ?2)`
	}
	return store.All(tx, func(row store.Row, s *Summary) {
		var clock string
		row.Scan(&s.ID, &s.People[0], &s.People[1], &s.Rule, &clock)
		var err error
		s.Clock, err = game.ParseClock(clock)
		tx.Fail(err)
	}, `SELECT id, host.person_id, guest.person_id, rule, clock FROM tables
		CROSS JOIN players host ON host.table_id = id AND host.role = 0
		CROSS JOIN players guest ON guest.table_id = id AND guest.role = 1
		WHERE `+among+` AND room_id = ?1 AND state = 'over' AND (rated OR match_id != 0) ORDER BY id DESC LIMIT ?3`, in, person, most)
}

// Seating is a person at a table.
type Seating struct {
	Table  ID
	Person room.PersonID
}

// StillSeated gives, in one query, those of some seatings whose game is still kept, and whose person has been neither forgotten
// nor merged into another.
func StillSeated(tx *store.Tx, seatings []Seating) []Seating {
	kept := store.All(tx, func(row store.Row, s *Seating) { row.Scan(&s.Table, &s.Person) },
		`SELECT table_id, person_id FROM players WHERE table_id IN (SELECT value FROM json_each(?))`,
		store.List(list.Map(seatings, func(s Seating) ID { return s.Table })))
	return list.Filter(seatings, func(s Seating) bool { return slices.Contains(kept, s) })
}

// MoveTimes gives what each of a seat's stones took by the game's clock, so without time that was given back. It leaves out
// the opening rule's stones, the game's first few moves, and turns that a pause or a take-back has broken up.
func (t *Table) MoveTimes(seat game.Seat, firstFew int) (times []time.Duration) {
	actions, err := loadActions(t.env.Tx, t.ID)
	t.env.Tx.Fail(err)
	// These settings and actions have made the table's game.
	g, _ := game.New(t.Settings)
	isWhole := true
	for _, a := range actions {
		moves := len(g.Moves())
		if a.Kind == game.Place && a.Seat == seat && isWhole && !g.Turn().InOpening && moves >= firstFew {
			times = append(times, max(0, a.At-g.TurnStart()))
		}
		_ = g.Apply(a)
		if len(g.Moves()) != moves || g.Paused() {
			isWhole = len(g.Moves()) > moves
		}
	}
	return times
}
