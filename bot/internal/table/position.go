package table

import (
	"xobot/bot/internal/env"
	"xobot/bot/internal/fairplay/shape"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// The live games that forbid help are indexed by their positions, so a search costs the same however many there are.

// findPosition sets the table's position, and reports whether that has changed.
func (t *Table) findPosition() (halves [6]shape.Key, changed bool) {
	var key shape.Key
	if t.IsLiveWithoutHelp() {
		stones := shape.Stones(t.Game)
		s := shape.Of(stones)
		if len(stones) >= shape.KnownFrom {
			key = s.Key()
		}
		if len(stones) >= shape.ChangeableFrom {
			halves = s.Halves()
		}
	}
	changed, t.position = key != t.position, key
	return halves, changed
}

func (t *Table) saveHalves(halves [6]shape.Key) {
	if halves == [6]shape.Key{} {
		t.env.Tx.Exec(`DELETE FROM halves WHERE table_id = ?`, t.ID)
		return
	}
	t.env.Tx.Exec(`INSERT INTO halves (table_id, number, key)
		VALUES (?1, 0, ?2), (?1, 1, ?3), (?1, 2, ?4), (?1, 3, ?5), (?1, 4, ?6), (?1, 5, ?7)
		ON CONFLICT DO UPDATE SET key = excluded.key WHERE key != excluded.key`,
		t.ID, halves[0], halves[1], halves[2], halves[3], halves[4], halves[5])
}

// RenewPositions indexes the live games that a release with other keys has left.
func RenewPositions(e env.Env) {
	for _, id := range store.Column[ID](e.Tx, `SELECT id FROM tables INDEXED BY tables_in_progress
		WHERE state IN ('waiting', 'live') AND position != 0 AND id NOT IN (SELECT table_id FROM halves)`) {
		// A game that does not load is reported by whatever needs it.
		_ = e.Tx.Try(func() error {
			if t := State(e, id); t != nil {
				halves, _ := t.findPosition()
				e.Tx.Exec(`UPDATE tables SET position = ? WHERE id = ?`, t.position, t.ID)
				t.saveHalves(halves)
			}
			return nil
		})
	}
}

// Search is a search among the live games that forbid help.
type Search struct {
	// Room, unless 0, is the only room that is searched, and Except is a table that is left out.
	Room   room.ID
	Except ID
	// BetweenPeople leaves out the games with Xobot.
	BetweenPeople bool
}

const searched = `(?2 = 0 OR room_id = ?2) AND tables.id != ?3 AND NOT (?4 AND xobot_power > 0)`

// StandsAt reports whether a game stands at any of some positions.
func (s Search) StandsAt(e env.Env, keys []shape.Key) bool {
	return len(keys) > 0 && store.Value[bool](e.Tx, `SELECT 1 FROM json_each(?1) CROSS JOIN tables ON position = value
		WHERE position != 0 AND `+searched+` LIMIT 1`, store.List(keys), s.Room, s.Except, s.BetweenPeople)
}

// mostAlike bounds the games that one search loads.
const mostAlike = 8

// Sharing gives the games that have any of some halves, those with the most first.
func (s Search) Sharing(e env.Env, halves []shape.Key) []*Table {
	if len(halves) == 0 {
		return nil
	}
	return loadAll(e, `SELECT table_id FROM json_each(?1) CROSS JOIN halves ON halves.key = value
		CROSS JOIN tables ON tables.id = table_id WHERE halves.key != 0 AND `+searched+`
		GROUP BY table_id ORDER BY count(*) DESC LIMIT ?5`, store.List(halves), s.Room, s.Except, s.BetweenPeople, mostAlike)
}
