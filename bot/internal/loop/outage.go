package loop

import (
	"fmt"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
)

// outage lasts from a failed commit until the next that succeeds. Nothing happens in any game meanwhile:
// tasks fail with ErrCannotSave, no deadline fires, and the time is given back at the end.
type outage struct{ since, loggedAt time.Time }

// OutageEnded is fired in the transaction that ends an outage, before any task.
const OutageEnded env.Hook[struct{}] = "outage ended"

const logOutageEvery = time.Minute

// transact runs the loop's transaction for a batch, and begins and ends outages.
func (l *Loop) transact(batch []Task, work func(*store.Tx) error) (err error) {
	began := time.Now()
	if l.outage == nil {
		err = l.DB.Transact(work)
	} else if err = l.DB.Transact(claimSpace); err == nil {
		err = l.DB.Transact(func(tx *store.Tx) error {
			l.endOutage(l.Env(tx, l.Now()), batch)
			return work(tx)
		})
	}
	l.metrics.Commit(time.Since(began), err)
	if err == nil {
		return nil
	}
	if l.outage == nil {
		// The time is given back once, and not as a stall too.
		l.outage, l.lastCommit = &outage{since: l.lastCommit}, time.Time{}
	}
	if began.Sub(l.outage.loggedAt) >= logOutageEvery {
		l.outage.loggedAt = began
		l.log.Error("cannot write the database, so moves are refused and clocks stand still: check the room on its disk", "error", err)
	}
	return fmt.Errorf("%w: %w", ErrCannotSave, err)
}

func (l *Loop) endOutage(e env.Env, batch []Task) {
	l.resumeOnline(e, l.outage.since)
	// What has waited the outage out, such as a move of Xobot's, happens at its end.
	for i := range batch {
		batch[i].at = e.Now
	}
	OutageEnded.Fire(e, struct{}{})
	e.Tx.AfterCommit(func() {
		l.outage = nil
		l.log.Info("the database takes writes again")
	})
}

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
