package ladder

import (
	"time"

	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// LedgerRow is one change of a rating, as it is exported. Table is 0 where no game is the cause.
type LedgerRow struct {
	At     time.Time
	Person room.PersonID
	Change int
	Reason string
	Table  int64
}

// CountLedger counts the changes of a room's ratings.
func CountLedger(tx *store.Tx, in room.ID) int {
	return store.Value[int](tx, `SELECT count(*) FROM ledger WHERE room_id = ?`, in)
}

// Ledger gives some of the changes of a room's ratings, the oldest first. It reads them all, so it is not for the writer.
func Ledger(tx *store.Tx, in room.ID, skip, most int) []LedgerRow {
	return store.All(tx, func(row store.Row, r *LedgerRow) { row.Scan(&r.At, &r.Person, &r.Change, &r.Reason, &r.Table) },
		`SELECT at, person_id, change, reason, coalesce(table_id, 0) FROM ledger WHERE id IN
		(SELECT id FROM ledger WHERE room_id = ? ORDER BY id LIMIT ? OFFSET ?) ORDER BY id`, in, most, skip)
}
