// Package savedrecord keeps the games that /show has drawn, for the buttons under them. Their SQL table, their
// deadline and the buttons' parameter are called "exhibit".
package savedrecord

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/game/record"
)

// ID is a saved record's number. The games of one file have consecutive ones.
type ID int64

// Saved is a game that one chat can step through.
type Saved struct {
	record.Record
	ID ID
	// Number counts from 1 among the Total games of its file.
	Number, Total int
	// Private is set if it is its owner's alone, in a chat that others read.
	Private bool
	// Game is played to the end.
	Game *game.Game
}

// Expiry is when the games of a file are deleted. Its subject is the first of them.
const Expiry schedule.Kind[ID] = "exhibit"

const life = 7 * 24 * time.Hour

// MostInFile is how many games of one file are kept.
const MostInFile = 50

// Packed is a record as it is stored, which is small however large its texts were.
type Packed struct {
	sgf string
	// table is the game of this bot that the record's title names, or 0.
	table table.ID
	// tree is the SGF of all its variations and comments, or "" if it has none.
	tree    string
	private bool
}

// Private gives the record as one that only its owner can load, and only for an answer that can be private.
func (p Packed) Private() Packed {
	p.private = true
	return p
}

const (
	// textLength is more than is ever shown of a name or title.
	textLength = 200
	// mostBytes is more than the longest game takes once it is packed.
	mostBytes = 8 << 10
)

// Pack prepares a record for Save. It takes time with the record's size, and needs no transaction.
func Pack(r record.Record) (Packed, error) {
	for _, field := range []*string{&r.Black, &r.White, &r.Title} {
		if len(*field) > textLength {
			*field = text.Tidy((*field)[:min(len(*field), 8*textLength)], textLength)
		}
	}
	var sgf strings.Builder
	err := r.Write(&sgf, record.SGF)
	return Packed{sgf: sgf.String(), table: tableui.TableOf(r)}, err
}

// Save stores the games that a call has given, and gives the id of the first.
func Save(c *command.Call, games []Packed) (first ID) {
	for i, g := range games {
		players := table.PlayersOf(c.Tx, g.table)
		first = cmp.Or(first, store.Value[ID](c.Tx, `INSERT INTO exhibits (chat_id, number, total, sgf, private, owner_id, host_id,
			guest_id) VALUES (?, ?, ?, ?, ?, ?, nullif(?, 0), nullif(?, 0)) RETURNING id`,
			c.Chat.ID, i+1, len(games), g.sgf, g.private, c.Person, players[0], players[1]))
	}
	saveTrees(c, first, games)
	Expiry.Set(c.Tx, first, c.Now.Add(life))
	return first
}

// Delete deletes the games of a file, even if Forget has taken some.
func Delete(tx *store.Tx, first ID) {
	tx.Exec(`DELETE FROM exhibits WHERE id >= ?1 AND id < ?1 + ?2 AND id - number + 1 = ?1`, first, MostInFile)
}

// Forget deletes the records that a person gave, and those of their games. One that has no owner goes by the players' names.
func Forget(tx *store.Tx, person room.PersonID) {
	tx.Exec(`DELETE FROM exhibits WHERE owner_id = ?1 OR host_id = ?1 OR guest_id = ?1`, person)
	for _, m := range room.Memberships(tx, person) {
		escaped := strings.NewReplacer(`\`, `\\`, `]`, `\]`).Replace(m.Name)
		tx.Exec(`DELETE FROM exhibits WHERE owner_id ISNULL AND (instr(sgf, ?) OR instr(sgf, ?))`, "PB["+escaped+"]", "PW["+escaped+"]")
	}
}

// MergePeople gives one person's records to another.
func MergePeople(tx *store.Tx, from, into room.PersonID) {
	tx.Exec(`UPDATE exhibits SET owner_id = ? WHERE owner_id = ?`, into, from)
	tx.Exec(`UPDATE exhibits SET host_id = ? WHERE host_id = ?`, into, from)
	tx.Exec(`UPDATE exhibits SET guest_id = ? WHERE guest_id = ?`, into, from)
}

// Param is the parameter by which a button names a saved record.
func Param() command.Param { return command.Param{Name: "exhibit", Kind: command.FreeText} }

// Reference gives the argument for Param.
func (id ID) Reference() string { return fmt.Sprintf("exhibit=%d", id) }

// Named is Load for the record that a call names.
func Named(c *command.Call) (Saved, error) { return Load(c, command.NumberArg[ID](c, "exhibit")) }

// isKnown reports whether a call may have a record: one that has been drawn in its chat, or any of the speaker's own where nobody
// else sees the answer. A shared chat's answers arrive in the private chat, or are each a chat of their own.
func isKnown(c *command.Call, id ID) bool {
	var isHere, isOwn, private bool
	c.Tx.First(`SELECT chat_id = ?, owner_id IS ?, private FROM exhibits WHERE id = ?`, c.Chat.ID, c.Person, id).
		Scan(&isHere, &isOwn, &private)
	return isOwn && c.IsUnseen() || isHere && (!private || isOwn && c.AnswersPrivately())
}

// Load gives a game that is known to the call.
func Load(c *command.Call, id ID) (s Saved, err error) {
	var sgf string
	if !isKnown(c, id) || !c.Tx.First(`SELECT id, number, total, private, sgf FROM exhibits WHERE id = ?`, id).
		Scan(&s.ID, &s.Number, &s.Total, &s.Private, &sgf) {
		return s, c.Refuse("exhibit_gone")
	}
	for s.Record, err = range record.Read(strings.NewReader(sgf)) {
		if err != nil {
			return s, err
		}
	}
	// An older release stored texts whole.
	if len(sgf) > mostBytes {
		packed, err := Pack(s.Record)
		if err != nil {
			return s, err
		}
		c.Tx.Exec(`UPDATE exhibits SET sgf = ? WHERE id = ?`, packed.sgf, id)
	}
	s.Game, err = s.Replay(game.Classic)
	return s, err
}
