// Package schedule keeps deadlines as rows, and the heartbeat that tells how long a platform was away.
package schedule

import (
	"cmp"
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/store"
)

// Kind says which handler a deadline is for, and S is the id of what it is about. A kind has one deadline at most for
// each subject. The names are stored, so they never change.
type Kind[S ~int64] string

// Set adds or moves a deadline.
func (k Kind[S]) Set(tx *store.Tx, subject S, due time.Time) { k.SetOn(tx, subject, due, "") }

// SetOn is Set for a deadline that is held back while a network is offline.
func (k Kind[S]) SetOn(tx *store.Tx, subject S, due time.Time, network chat.Network) {
	tx.Exec(`INSERT OR REPLACE INTO deadlines (kind, subject, due, network) VALUES (?, ?, ?, ?)`, k, subject, due, network)
}

// SetNoLaterOn is SetOn, but leaves a deadline alone that is earlier and on the same network, which spares the disk.
func (k Kind[S]) SetNoLaterOn(tx *store.Tx, subject S, due time.Time, network chat.Network) {
	tx.Exec(`INSERT INTO deadlines (kind, subject, due, network) VALUES (?1, ?2, ?3, ?4)
		ON CONFLICT DO UPDATE SET due = ?3, network = ?4 WHERE due > ?3 OR network != ?4`, k, subject, due, network)
}

// SetIfUnset is Set, unless the subject has a deadline of this kind already.
func (k Kind[S]) SetIfUnset(tx *store.Tx, subject S, due time.Time) {
	tx.Exec(`INSERT OR IGNORE INTO deadlines (kind, subject, due, network) VALUES (?, ?, ?, '')`, k, subject, due)
}

// BringForward has every deadline of this kind fall due by a time.
func (k Kind[S]) BringForward(tx *store.Tx, due time.Time) {
	tx.Exec(`UPDATE deadlines SET due = ?1 WHERE kind = ?2 AND due > ?1`, due, k)
}

// SkipWait has the deadlines of this kind that are due within a while fall due now, and reports whether there are any.
func (k Kind[S]) SkipWait(tx *store.Tx, now time.Time, within time.Duration) bool {
	return tx.Exec(`UPDATE deadlines SET due = ? WHERE kind = ? AND +due <= ?`, now, k, now.Add(within)) > 0
}

// IsSet reports whether a subject has a deadline of this kind.
func (k Kind[S]) IsSet(tx *store.Tx, subject S) bool {
	return store.Value[bool](tx, `SELECT 1 FROM deadlines WHERE kind = ? AND subject = ?`, k, subject)
}

// Clear removes a deadline, and reports whether it was there.
func (k Kind[S]) Clear(tx *store.Tx, subject S) bool {
	return tx.Exec(`DELETE FROM deadlines WHERE kind = ? AND subject = ?`, k, subject) > 0
}

// Subjects lists those that have a deadline on a network.
func (k Kind[S]) Subjects(tx *store.Tx, network chat.Network) []S {
	return store.Column[S](tx, `SELECT subject FROM deadlines WHERE kind = ? AND network = ? AND network != '' ORDER BY subject`,
		k, network)
}

// Deadline is a row of any kind, as the event loop sees it.
type Deadline struct {
	Kind    Kind[int64]
	Subject int64
	Due     time.Time
	Network chat.Network
}

// Next gives the earliest deadline that is not held back.
func Next(tx *store.Tx) (Deadline, bool) {
	earliest := store.All(tx, func(row store.Row, d *Deadline) { row.Scan(&d.Kind, &d.Subject, &d.Due, &d.Network) },
		`SELECT kind, subject, due, network FROM (SELECT name FROM networks WHERE online UNION ALL SELECT '') CROSS JOIN deadlines
		ON (kind, subject) = (SELECT kind, subject FROM deadlines WHERE network = name ORDER BY due, kind, subject LIMIT 1)`)
	if len(earliest) == 0 {
		return Deadline{}, false
	}
	return slices.MinFunc(earliest, func(a, b Deadline) int {
		return cmp.Or(a.Due.Compare(b.Due), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Subject, b.Subject))
	}), true
}

// AllOffline marks every network as offline since its last heartbeat, as is so when the bot starts.
func AllOffline(tx *store.Tx) { tx.Exec(`UPDATE networks SET online = 0`) }

// Beat records that the online networks are so at this time. Where nothing waits on a network, nobody
// could be owed time, and the disk is left alone.
func Beat(tx *store.Tx, now time.Time) {
	tx.Exec(`UPDATE networks SET alive_at = ? WHERE online
		AND EXISTS (SELECT 1 FROM deadlines WHERE network = name AND network != '')`, now)
}

// SetOnline records that a network is online from this time.
func SetOnline(tx *store.Tx, network chat.Network, now time.Time) {
	tx.Exec(`INSERT OR REPLACE INTO networks (name, online, alive_at) VALUES (?, 1, ?)`, network, now)
}

// SetOffline records that a network has been offline since a time.
func SetOffline(tx *store.Tx, network chat.Network, since time.Time) {
	tx.Exec(`UPDATE networks SET online = 0, alive_at = ? WHERE name = ? AND online`, since, network)
}

// Status says whether a network is online, and when it was last known to be.
func Status(tx *store.Tx, network chat.Network) (online bool, aliveAt time.Time) {
	tx.First(`SELECT online, alive_at FROM networks WHERE name = ?`, network).Scan(&online, &aliveAt)
	return online, aliveAt
}

// LastAlive gives the latest heartbeat of any network, or the zero time.
func LastAlive(tx *store.Tx) time.Time {
	return store.Value[time.Time](tx, `SELECT max(alive_at) FROM networks`)
}

// Networks lists the platforms that the database has served.
func Networks(tx *store.Tx) []chat.Network {
	return store.Column[chat.Network](tx, `SELECT name FROM networks`)
}
