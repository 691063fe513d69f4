package evidence

import (
	"encoding/json"
	"slices"

	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/game/engine/agreement"
)

// recallTally gives nil unless the side has been measured by this method.
func recallTally(tx *store.Tx, method uint32, s *side) *agreement.Tally {
	var tally agreement.Tally
	if !tx.First(`SELECT choices, matches FROM engine_matches WHERE table_id = ? AND seat = ? AND method = ?`,
		s.Table, s.seat, method).Scan(&tally.Choices, &tally.Matches) {
		return nil
	}
	return &tally
}

// keepTallies writes in one statement, to spare the writer. It passes over a side whose game or player has gone meanwhile.
func keepTallies(tx *store.Tx, method uint32, measured []*side) {
	kept := table.StillSeated(tx, list.Map(measured, func(s *side) table.Seating { return s.Seating }))
	rows := [][4]int64{}
	for _, s := range measured {
		if slices.Contains(kept, s.Seating) {
			rows = append(rows, [4]int64{int64(s.Table), int64(s.seat), int64(s.tally.Choices), int64(s.tally.Matches)})
		}
	}
	encoded, err := json.Marshal(rows)
	tx.Fail(err)
	tx.Exec(`INSERT OR REPLACE INTO engine_matches (table_id, seat, choices, matches, method)
		SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, ? FROM json_each(?)`, method, string(encoded))
}

// forgetTallies erases both sides of a person's games. The opponent's is measured again if it is wanted.
func forgetTallies(s command.Scope, person room.PersonID) {
	s.Tx.Exec(`DELETE FROM engine_matches WHERE table_id IN (SELECT value FROM json_each(?))`, store.List(table.AllOf(s.Tx, person)))
}
