package explorer

import (
	"slices"

	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/game"
)

type bookID int64

// subject says which games a book is for. person is 0 in a room's.
type subject struct {
	room   room.ID
	person room.PersonID
	rule   game.Rule
	hidden bool
}

// entry is a game as one book counts it. book is 0 until it is counted.
type entry struct {
	subject
	book   bookID
	table  table.ID
	line   line
	winner game.Colour
}

func (e entry) isLike(other entry) bool {
	return e.subject == other.subject && e.winner == other.winner && slices.Equal(e.line, other.line)
}

// entriesDue gives the entries that a table should have. It may be nil.
func entriesDue(t *table.Table) (due []entry) {
	if t == nil || !t.Recorded || t.Outcome().Result() == game.NoResult || t.Settings.Setup != nil {
		return nil
	}
	moves := lineOf(t.Game.Moves())
	if len(moves) == 0 {
		return nil
	}
	// After /link both players can be one person.
	for _, person := range slices.Compact([]room.PersonID{0, t.Host.Person, t.Guest.Person}) {
		if person.IsReal() || person == 0 && !t.Hidden {
			due = append(due, entry{
				subject: subject{t.Room, person, t.Settings.Rule, t.Hidden}, table: t.ID, line: moves, winner: t.Outcome().Winner,
			})
		}
	}
	return due
}

// entriesOf gives the entries that a table has, but for those in books that are being erased.
func entriesOf(tx *store.Tx, id table.ID) []entry {
	return store.All(tx, func(row store.Row, e *entry) {
		row.Scan(&e.room, &e.person, &e.rule, &e.hidden, &e.book, &e.table, (*[]byte)(&e.line), &e.winner)
	}, `SELECT room_id, coalesce(person_id, 0), rule, hidden, id, table_id, line, won_by
		FROM explorer_entries CROSS JOIN explorer_books ON id = book_id WHERE table_id = ? AND room_id NOTNULL`, id)
}

// reconcile turns the entries that a game has into those that are due.
func reconcile(tx *store.Tx, has, due []entry) {
	for _, e := range has {
		if i := slices.IndexFunc(due, e.isLike); i >= 0 {
			due = slices.Delete(due, i, i+1)
		} else {
			e.remove(tx)
		}
	}
	for _, e := range due {
		e.insert(tx)
	}
}

func (e entry) insert(tx *store.Tx) {
	e.book = e.findBook(tx)
	tx.Exec(`INSERT INTO explorer_entries (table_id, book_id, line, won_by) VALUES (?, ?, ?, ?)`,
		e.table, e.book, []byte(e.line), e.winner)
	for _, v := range e.line.visits() {
		f := e.book.load(tx, v.key)
		f.merge(e.findings(v, 1))
		e.book.save(tx, v.key, f)
	}
}

func (e entry) remove(tx *store.Tx) {
	tx.Exec(`DELETE FROM explorer_entries WHERE table_id = ? AND book_id = ?`, e.table, e.book)
	for moves, v := range e.line.visits() {
		f := e.book.load(tx, v.key)
		f.merge(e.findings(v, -1))
		f.Examples = slices.DeleteFunc(f.Examples, func(id table.ID) bool { return id == e.table })
		if len(f.Examples) < min(f.Games(), mostExamples) {
			f.addExamples(e.book.beginningWith(tx, e.line[:moves]))
		}
		e.book.save(tx, v.key, f)
	}
	tx.Exec(`DELETE FROM explorer_books WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM explorer_entries WHERE book_id = ?1)`, e.book)
}

// findings gives what the game adds to a position, so many times over.
func (e entry) findings(v visit, times int) Findings {
	f := Findings{Examples: []table.ID{e.table}}
	f.Results[e.winner] = times
	if v.next != noMove {
		f.Moves = []Move{{v.next, f.Results}}
	}
	return f
}

// findBook makes one if there is none.
func (s subject) findBook(tx *store.Tx) bookID {
	if found := store.Value[bookID](tx, `SELECT id FROM explorer_books WHERE room_id = ? AND person_id IS nullif(?, 0) AND rule = ?
		AND hidden = ?`, s.room, s.person, s.rule, s.hidden); found != 0 {
		return found
	}
	return store.Value[bookID](tx, `INSERT INTO explorer_books (room_id, person_id, rule, hidden) VALUES (?, nullif(?, 0), ?, ?)
		RETURNING id`, s.room, s.person, s.rule, s.hidden)
}

func (b bookID) load(tx *store.Tx, key []byte) Findings {
	return Findings(store.Value[tally](tx, `SELECT tally FROM explorer_positions WHERE book_id = ? AND position = ?`, b, key))
}

func (b bookID) save(tx *store.Tx, key []byte, f Findings) {
	if f.Games() == 0 {
		tx.Exec(`DELETE FROM explorer_positions WHERE book_id = ? AND position = ?`, b, key)
		return
	}
	tx.Exec(`INSERT INTO explorer_positions (book_id, position, tally) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET tally = excluded.tally`, b, key, tally(f).encode())
}

// beginningWith gives a few games that begin with some moves, to take the place of an example that has gone.
func (b bookID) beginningWith(tx *store.Tx, moves line) []table.ID {
	return store.Column[table.ID](tx, `SELECT table_id FROM explorer_entries WHERE book_id = ? AND line >= coalesce(?, x'')
		AND line < ? LIMIT ?`, b, []byte(moves), append(slices.Clone([]byte(moves)), byte(noMove)), mostExamples)
}
