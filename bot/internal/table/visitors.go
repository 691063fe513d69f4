package table

import (
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// Visit is what someone who is not playing is to a table. The names are stored, so they never change.
type Visit string

// The kinds of visit.
const (
	Invited  Visit = "invited"
	Watching Visit = "watching"
	Kicked   Visit = "kicked"
)

// VisitOf gives what a person is to the table, or "".
func (t *Table) VisitOf(person room.PersonID) Visit {
	return store.Value[Visit](t.env.Tx, `SELECT standing FROM visitors WHERE table_id = ? AND person_id = ?`, t.ID, person)
}

// SetVisit records what a person is to the table. Only a watcher has a chat.
func (t *Table) SetVisit(person room.PersonID, as Visit, in room.ChatID) {
	t.env.Tx.Exec(`INSERT OR REPLACE INTO visitors (table_id, person_id, standing, chat_id) VALUES (?, ?, ?, nullif(?, 0))`,
		t.ID, person, as, in)
}

func (t *Table) removeVisitor(person room.PersonID) {
	t.env.Tx.Exec(`DELETE FROM visitors WHERE table_id = ? AND person_id = ?`, t.ID, person)
}

// Attendee is a player or a watcher, and where they are.
type Attendee struct {
	Person room.PersonID
	Chat   room.ChatID
}

// Attendees lists the host, the guest and the watchers, in that order.
func (t *Table) Attendees() []Attendee {
	return append([]Attendee{{t.Host.Person, t.Host.Chat}, {t.Guest.Person, t.Guest.Chat}},
		store.All(t.env.Tx, func(row store.Row, a *Attendee) { row.Scan(&a.Person, &a.Chat) },
			`SELECT person_id, chat_id FROM visitors WHERE table_id = ? AND chat_id NOTNULL ORDER BY person_id`, t.ID)...)
}

// DecidesFor reports whether an attendee's wishes hold for their chat. A watcher's do not where players are.
func (t *Table) DecidesFor(a Attendee) bool {
	return t.Seats(a.Person) || a.Chat != t.Host.Chat && a.Chat != t.Guest.Chat
}

func visitedBy(e env.Env, person room.PersonID) []*Table {
	return loadAll(e, `SELECT table_id FROM visitors WHERE person_id = ? AND chat_id NOTNULL`, person)
}

// WatchedBy gives the challenges and live games that a person watches.
func WatchedBy(e env.Env, person room.PersonID) []*Table {
	return loadAll(e, `SELECT table_id FROM visitors CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND standing = 'watching' AND state IN ('waiting', 'live') ORDER BY table_id`, person)
}
