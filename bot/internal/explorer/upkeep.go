package explorer

import (
	"errors"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
)

// Upkeep is when the next few games are counted. Its only subject is 0, and OnUpkeep handles it.
const Upkeep schedule.Kind[int64] = "explorer"

// One step of the upkeep counts so many games, or erases so many rows, and then leaves the writer alone for a while.
const (
	gamesInStep = 4
	rowsInStep  = 500
	stepPause   = 20 * time.Millisecond
)

// Note is to hear of each change to a table, and of its erasure. A game that is counted already is put right at once, so that
// none is shown after it was hidden. Any other is only queued.
func Note(e env.Env, t *table.Table) {
	if !t.Recorded {
		return
	}
	if has := entriesOf(e.Tx, t.ID); len(has) > 0 {
		reconcile(e.Tx, has, entriesDue(table.State(e, t.ID)))
		return
	}
	e.Tx.Exec(`INSERT OR IGNORE INTO explorer_queue (table_id) VALUES (?)`, t.ID)
	Upkeep.SetIfUnset(e.Tx, 0, e.Now)
}

// IsBehind reports whether some games, of any room, have yet to be counted.
func IsBehind(tx *store.Tx) bool {
	return store.Value[bool](tx, `SELECT 1 FROM explorer_queue LIMIT 1`)
}

// Resume sets the Upkeep if there is work for it, as there is after the migration.
func Resume(e env.Env) { resumeAt(e.Tx, e.Now) }

func resumeAt(tx *store.Tx, due time.Time) {
	if IsBehind(tx) || abandonedBook(tx) != 0 {
		Upkeep.SetIfUnset(tx, 0, due)
	}
}

// OnUpkeep takes one step: it erases some of a forgotten person's book, or else counts the latest games in the queue. A game
// that cannot be counted is passed over, so the step stands whatever the error.
func OnUpkeep(e env.Env) (passedOver error) {
	if book := abandonedBook(e.Tx); book != 0 {
		book.eraseSome(e.Tx)
	} else {
		for _, id := range store.Column[table.ID](e.Tx, `SELECT table_id FROM explorer_queue ORDER BY 1 DESC LIMIT ?`, gamesInStep) {
			e.Tx.Exec(`DELETE FROM explorer_queue WHERE table_id = ?`, id)
			passedOver = errors.Join(passedOver, e.Tx.Try(func() error {
				reconcile(e.Tx, entriesOf(e.Tx, id), entriesDue(table.State(e, id)))
				return nil
			}))
		}
	}
	resumeAt(e.Tx, e.Now.Add(stepPause))
	return passedOver
}

func abandonedBook(tx *store.Tx) bookID {
	return store.Value[bookID](tx, `SELECT id FROM explorer_books WHERE room_id ISNULL LIMIT 1`)
}

func (b bookID) eraseSome(tx *store.Tx) {
	left := rowsInStep
	left -= tx.Exec(`DELETE FROM explorer_entries WHERE book_id = ?1
		AND table_id IN (SELECT table_id FROM explorer_entries WHERE book_id = ?1 LIMIT ?2)`, b, left)
	left -= tx.Exec(`DELETE FROM explorer_positions WHERE book_id = ?1
		AND position IN (SELECT position FROM explorer_positions WHERE book_id = ?1 LIMIT ?2)`, b, left)
	if left > 0 {
		tx.Exec(`DELETE FROM explorer_books WHERE id = ?`, b)
	}
}

// MergePeople gives one person's books to another. If that is room.Former they are nobody's at once, and erased by the Upkeep.
func MergePeople(e env.Env, from, into room.PersonID) {
	if into.IsReal() {
		// A game between the two is in the books of both.
		e.Tx.Exec(`INSERT OR IGNORE INTO explorer_queue (table_id)
			SELECT table_id FROM explorer_books CROSS JOIN explorer_entries ON book_id = id WHERE person_id IN (?, ?)
			GROUP BY table_id HAVING count(*) > 1`, from, into)
		e.Tx.Exec(`UPDATE explorer_books SET person_id = ? WHERE person_id = ?`, into, from)
	} else {
		e.Tx.Exec(`UPDATE explorer_books SET person_id = NULL, room_id = NULL WHERE person_id = ?`, from)
	}
	Resume(e)
}

// MergeRooms gives one room's books to another.
func MergeRooms(tx *store.Tx, from, into room.ID) {
	tx.Exec(`UPDATE explorer_books SET room_id = ? WHERE room_id = ?`, into, from)
}
