package movein

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/movein/ratinglist"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

type listedID int64

// listedName is a name from a room's list, with its latest figure. person is whose it is, or 0.
type listedName struct {
	id     listedID
	name   string
	elo    int
	person room.PersonID
}

func (l listedName) waits() bool { return l.id != 0 && l.person == 0 }

func loadListed(tx *store.Tx, in room.ID, where string, args ...any) []listedName {
	return store.All(tx, func(row store.Row, l *listedName) { row.Scan(&l.id, &l.name, &l.elo, &l.person) },
		`SELECT id, name, elo, coalesce(person_id, 0) FROM listed_names WHERE room_id = ? AND `+where, append([]any{in}, args...)...)
}

// findListed gives the zero listedName if there is none, as does listedByID.
func findListed(tx *store.Tx, in room.ID, name string) listedName {
	return append(loadListed(tx, in, `key = ?`, ratinglist.Key(text.Tidy(name, text.NameLength))), listedName{})[0]
}

func listedByID(tx *store.Tx, in room.ID, id listedID) listedName {
	return append(loadListed(tx, in, `id = ?`, id), listedName{})[0]
}

func countWaiting(tx *store.Tx, in room.ID) int {
	return store.Value[int](tx, `SELECT count(*) FROM listed_names WHERE person_id ISNULL AND room_id = ?`, in)
}

// saveListed adds or changes a name. One that is somebody's never goes back to waiting in this way.
func saveListed(tx *store.Tx, in room.ID, l listedName) {
	tx.Exec(`INSERT INTO listed_names (room_id, key, name, elo, person_id) VALUES (?, ?, ?, ?, nullif(?, 0))
		ON CONFLICT DO UPDATE SET elo = excluded.elo, person_id = coalesce(excluded.person_id, person_id)`,
		in, ratinglist.Key(l.name), l.name, l.elo, l.person)
}

// dropDue is when more of a room's waiting names are dropped.
const dropDue schedule.Kind[room.ID] = "drop listed names"

const namesDroppedInStep = 50

// dropWaiting erases some of a room's waiting names or, with -1, all.
func dropWaiting(tx *store.Tx, in room.ID, most int) (dropped int) {
	return tx.Exec(`DELETE FROM listed_names
		WHERE id IN (SELECT id FROM listed_names WHERE person_id ISNULL AND room_id = ? LIMIT ?)`, in, most)
}

func continueDrop(s command.Scope, in room.ID) error {
	if dropWaiting(s.Tx, in, namesDroppedInStep) == namesDroppedInStep {
		dropDue.Set(s.Tx, in, s.Now.Add(stepPause))
	}
	return nil
}

// finishDrop does at once what is left of a drop, if one is under way.
func finishDrop(tx *store.Tx, in room.ID) {
	if dropDue.Clear(tx, in) {
		dropWaiting(tx, in, -1)
	}
}
