// Package savedrecord keeps the games that /show has drawn, for the buttons under them. Their SQL table, their
// deadline and the buttons' parameter are called "exhibit".
package savedrecord

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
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
	// Game is played to the end.
	Game *game.Game
}

// Expiry is when the games of a file are deleted. Its subject is the first of them.
const Expiry schedule.Kind[ID] = "exhibit"

const life = 7 * 24 * time.Hour

// MostInFile is how many games of one file are kept.
const MostInFile = 50

// Save stores games in SGF, and gives the id of the first.
func Save(e env.Env, in room.ChatID, games []string) (first ID) {
	for i, sgf := range games {
		first = cmp.Or(first, store.Value[ID](e.Tx,
			`INSERT INTO exhibits (chat_id, number, total, sgf) VALUES (?, ?, ?, ?) RETURNING id`,
			in, i+1, len(games), sgf))
	}
	Expiry.Set(e.Tx, first, e.Now.Add(life))
	return first
}

// Delete deletes the games of a file, even if ForgetName has taken some.
func Delete(tx *store.Tx, first ID) {
	tx.Exec(`DELETE FROM exhibits WHERE id >= ?1 AND id < ?1 + ?2 AND id - number + 1 = ?1`, first, MostInFile)
}

// ForgetName deletes the games that name a player.
func ForgetName(tx *store.Tx, name string) {
	escaped := strings.NewReplacer(`\`, `\\`, `]`, `\]`).Replace(name)
	tx.Exec(`DELETE FROM exhibits WHERE instr(sgf, ?) OR instr(sgf, ?)`, "PB["+escaped+"]", "PW["+escaped+"]")
}

// Param is the parameter by which a button names a saved record.
func Param() command.Param { return command.Param{Name: "exhibit", Kind: command.FreeText} }

// Reference gives the argument for Param.
func (id ID) Reference() string { return fmt.Sprintf("exhibit=%d", id) }

// Named is Load for the record that a call names.
func Named(c *command.Call) (Saved, error) { return Load(c, command.NumberArg[ID](c, "exhibit")) }

// Load gives a game that has been drawn in the call's chat.
func Load(c *command.Call, id ID) (s Saved, err error) {
	var sgf string
	if !c.Tx.First(`SELECT id, number, total, sgf FROM exhibits WHERE id = ? AND chat_id = ?`, id, c.Chat.ID).
		Scan(&s.ID, &s.Number, &s.Total, &sgf) {
		return s, c.Refuse("exhibit_gone")
	}
	for s.Record, err = range record.Read(strings.NewReader(sgf)) {
		if err != nil {
			return s, err
		}
	}
	s.Game, err = s.Replay(game.Classic)
	return s, err
}
