// Package ladder keeps each room's ratings and their ledger, and its monthly rankings and badges. It has no words:
// what is worth announcing is fired as a hook.
package ladder

import (
	"slices"
	"time"

	"xobot/bot/internal/gametype"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/render"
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

// reason is why a rating changed. The names are stored, so they never change.
type reason string

const (
	forGame       reason = "game"
	forXobotGame  reason = "xobot"
	forDecay      reason = "decay"
	forCorrection reason = "correction"
	forMerge      reason = "merge"
	forPurge      reason = "purge"
	forUnpurge    reason = "unpurge"
)

// rate is the one way in which a rating changes. table is 0 where no game is the cause.
func (m member) rate(tx *store.Tx, by int, why reason, table int64, at time.Time) {
	tx.Exec(`INSERT INTO ledger (room_id, person_id, change, reason, table_id, at) VALUES (?, ?, ?, ?, nullif(?, 0), ?)`,
		m.room, m.person, by, why, table, at)
	room.AddToRating(tx, m.room, m.person, by, 0)
}

const graphChanges = 200

// History gives a rating's latest values, oldest first. It skips a rating that gave way in a merge, whose
// rows add up to nothing with the merge's own.
func History(tx *store.Tx, m room.Member) (points []render.GraphPoint) {
	zone := room.LoadSettings(tx, m.Room).Zone()
	point := render.GraphPoint{Value: m.Elo}
	for row := range tx.Rows(`SELECT change, at FROM ledger WHERE room_id = ? AND person_id = ? AND NOT superseded AND reason != ?
		ORDER BY id DESC LIMIT ?`, m.Room, m.Person, forMerge, graphChanges) {
		var change int
		row.Scan(&change, &point.Time)
		point.Time = point.Time.In(zone)
		points = append(points, point)
		point.Value -= change
	}
	points = append(points, point)
	slices.Reverse(points)
	return points
}

// Audit counts the ratings, and those of them that differ from the sum of their ledger.
func Audit(tx *store.Tx) (all, wrong int) {
	members := room.AllMembers(tx)
	for _, m := range members {
		const sum = `SELECT coalesce(sum(change), 0) FROM ledger WHERE room_id = ? AND person_id = ?`
		if m.Elo != room.StartingElo+store.Value[int](tx, sum, m.Room, m.Person) {
			wrong++
		}
	}
	return len(members), wrong
}
