package loop

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
)

// A platform may deliver an event twice, so the SQL table events has the ids of those that have been dealt with.
const (
	// OldEvents is when ForgetOldEvents is due. It has no subject.
	OldEvents schedule.Kind[int64] = "events.forget"
	// eventMemory is longer than the day for which Telegram redelivers, and twice it is shorter than
	// the week after which its ids may start again.
	eventMemory = 48 * time.Hour
)

// RecordEvent records an event, and reports whether this is its first delivery.
func RecordEvent(e env.Env, network chat.Network, id chat.EventID) bool {
	return id == "" || e.Tx.Exec(`INSERT OR IGNORE INTO events (network, id, at) VALUES (?, ?, ?)`, network, id, e.Now) == 1
}

// IsRecorded reports whether RecordEvent has had an event.
func IsRecorded(tx *store.Tx, network chat.Network, id chat.EventID) bool {
	return store.Value[bool](tx, `SELECT 1 FROM events WHERE network = ? AND id = ?`, network, id)
}

// ForgetOldEvents drops the events that can no longer come again, and sets OldEvents.
func ForgetOldEvents(e env.Env) error {
	e.Tx.Exec(`DELETE FROM events WHERE at < ?`, e.Now.Add(-eventMemory))
	OldEvents.Set(e.Tx, 0, e.Now.Add(eventMemory))
	return nil
}

// TestWrite writes a row that means nothing, so that the commit proves that the disk takes writes.
func TestWrite(e env.Env) {
	e.Tx.Exec(`INSERT OR REPLACE INTO events (network, id, at) VALUES ('', 'check-up', ?)`, e.Now)
}

// claimSpace writes a megabyte and frees it for later commits. An outage ends only when that succeeds: a nearly full
// disk takes a small commit now and then, and would otherwise run the clocks while it refused the moves.
func claimSpace(tx *store.Tx) error {
	// Each byte makes two digits, which stand in the table and in its index.
	tx.Exec(`INSERT OR REPLACE INTO events (network, id, at) VALUES ('ballast', hex(zeroblob(?)), 0)`, 1<<20/4)
	tx.Exec(`DELETE FROM events WHERE network = 'ballast'`)
	return nil
}
