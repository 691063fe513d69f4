package ruling

import (
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// Life is how long a preview can be confirmed.
const Life = 10 * time.Minute

// stored is a row of the SQL table proposals.
type stored struct {
	kind          string
	about         room.PersonID
	table         table.ID
	reason, terms string
	byButtonOnly  bool
}

func (p stored) save(c *command.Call) (number int64) {
	c.Tx.Exec(`DELETE FROM proposals WHERE at <= ? OR table_id = nullif(?, 0)`, c.Now.Add(-Life), p.table)
	return store.Value[int64](c.Tx, `INSERT INTO proposals (room_id, by_id, table_id, ruling, winner, reason, terms, at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		c.Room, c.Person, p.table, p.kind, p.about, text.Tidy(p.reason, modlog.DetailLength), p.terms, c.Now)
}

// take removes the proposal that Confirm means and gives it, without a kind if there is none.
func take(c *command.Call, number int64) (p stored) {
	c.Tx.First(`DELETE FROM proposals WHERE id = (SELECT max(id) FROM proposals
		WHERE room_id = ? AND at > ? AND iif(?3, id = ?3, by_id = ?4))
		RETURNING ruling, winner, table_id, reason, terms, by_button_only`,
		c.Room, c.Now.Add(-Life), number, c.Person).Scan(&p.kind, &p.about, &p.table, &p.reason, &p.terms, &p.byButtonOnly)
	return p
}

// NoteRefusal keeps a bare /mod confirm from making a moderator's earlier proposals, since they may mean it for the command
// that was refused. It spares the kinds that are named after the given results of a game.
func NoteRefusal(s command.Scope, moderator room.PersonID, except []table.Ruling) {
	s.Tx.Exec(`UPDATE proposals SET by_button_only = 1 WHERE by_id = ? AND ruling NOT IN (SELECT value FROM json_each(?))`,
		moderator, store.List(except))
}

// ForgetReasons erases the reasons that may name a person: those that they gave, and those about them or one of their games.
func ForgetReasons(e env.Env, person room.PersonID, games []table.ID) {
	// A proposal can outlast its table, and is then of no use to anyone.
	e.Tx.Exec(`DELETE FROM proposals WHERE at <= ?`, e.Now.Add(-Life))
	e.Tx.Exec(`UPDATE proposals SET reason = '' WHERE ?1 IN (by_id, winner) OR table_id IN (SELECT value FROM json_each(?2))`,
		person, store.List(games))
}

// MergePeople has the proposals speak of one person as another, who may be room.Former.
func MergePeople(tx *store.Tx, from, into room.PersonID) {
	tx.Exec(`UPDATE proposals SET by_id = ? WHERE by_id = ?`, into, from)
	tx.Exec(`UPDATE proposals SET winner = ? WHERE winner = ?`, into, from)
}

// MergeRooms gives one room's proposals to another.
func MergeRooms(tx *store.Tx, from, into room.ID) {
	tx.Exec(`UPDATE proposals SET room_id = ? WHERE room_id = ?`, into, from)
}
