// Package ladder keeps each room's ratings and their ledger, and its monthly rankings and badges. It has no words:
// what is worth announcing is fired as a hook.
package ladder

import (
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// member is a person in one room.
type member struct {
	room   room.ID
	person room.PersonID
}

// Tally counts rated games by their result.
type Tally struct{ Wins, Draws, Losses int }

// Total is a member's Tally in one game type, or with XobotTotals in all their games with Xobot.
type Total struct {
	Game gametype.Type
	Tally
}

// XobotTotals stands for the game type in the totals of games with Xobot.
const XobotTotals gametype.Type = "xobot"

// Totals lists a member's, the most played first and that against Xobot last.
func Totals(tx *store.Tx, m room.Member) []Total {
	return store.All(tx, func(row store.Row, t *Total) { row.Scan(&t.Game, &t.Wins, &t.Draws, &t.Losses) },
		`SELECT game, wins, draws, losses FROM totals WHERE room_id = ? AND person_id = ? AND wins + draws + losses > 0
		ORDER BY game = ?, wins + draws + losses DESC`, m.Room, m.Person, XobotTotals)
}

// Against gives a member's Tally against one opponent.
func Against(tx *store.Tx, m room.Member, opponent room.PersonID) (t Tally) {
	tx.First(`SELECT wins, draws, losses FROM rivals WHERE room_id = ? AND person_id = ? AND opponent_id = ?`,
		m.Room, m.Person, opponent).Scan(&t.Wins, &t.Draws, &t.Losses)
	return t
}
