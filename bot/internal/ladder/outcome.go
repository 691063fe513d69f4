package ladder

import (
	"time"

	"xobot/bot/internal/gametype"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// outcome is one person's side of a recorded game: a row of results, which the schema describes.
// Totals and rankings are sums of these, kept up as they come.
type outcome struct {
	id    int64
	table int64
	// side is 0 for a Result's Person, and 1 for its Opponent.
	side int
	member
	opponent  room.PersonID
	gameType  gametype.Type
	at        time.Time
	month     ratings.Month
	day       int
	score     ratings.Score
	gain      int
	xobotGame int

	tournament, rated, counted, void, superseded bool
}

const selectOutcomes = `SELECT id, table_id, side, room_id, person_id, opponent_id, game, at, month, day, score, gain,
	xobot_game, tournament, rated, counted, void, superseded FROM results `

func scanOutcome(row store.Row, o *outcome) {
	row.Scan(&o.id, &o.table, &o.side, &o.room, &o.person, &o.opponent, &o.gameType, &o.at, &o.month, &o.day, &o.score, &o.gain,
		&o.xobotGame, &o.tournament, &o.rated, &o.counted, &o.void, &o.superseded)
}

// pairGamesADay is how many of a pair's games of a day the monthly rankings take, outside tournaments.
const pairGamesADay = 3

// enter records a new outcome, and all that follows from it.
func (o *outcome) enter(tx *store.Tx, why reason) {
	o.counted = o.rated && (o.tournament || pairGamesADay > store.Value[int](tx, `SELECT count(*) FROM (SELECT 1 FROM results
		WHERE room_id = ? AND person_id = ? AND opponent_id = ? AND day = ? AND rated AND NOT tournament AND NOT void LIMIT ?)`,
		o.room, o.person, o.opponent, o.day, pairGamesADay))
	o.id = store.Value[int64](tx, `INSERT INTO results (table_id, side, room_id, person_id, opponent_id, game, at, month, day,
		score, gain, xobot_game, tournament, rated, counted) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		o.table, o.side, o.room, o.person, o.opponent, o.gameType, o.at, o.month, o.day, o.score, o.gain,
		o.xobotGame, o.tournament, o.rated, o.counted)
	if o.rated {
		o.rate(tx, o.gain, why, o.table, o.at)
	}
	o.addToTotals(tx, 1)
	o.addToRankings(tx)
}

// addToTotals adds the outcome so many times: -1 takes it out again.
func (o *outcome) addToTotals(tx *store.Tx, times int) {
	if o.void {
		return
	}
	var n [ratings.Win + 1]int
	n[o.score] = times
	tx.Exec(`INSERT INTO totals (room_id, person_id, game, wins, draws, losses) VALUES (?, ?, ?, ?, ?, ?)`+addingResults,
		o.room, o.person, o.gameType, n[ratings.Win], n[ratings.Draw], n[ratings.Loss])
	if o.hasRival() {
		tx.Exec(`INSERT INTO rivals (room_id, person_id, opponent_id, wins, draws, losses) VALUES (?, ?, ?, ?, ?, ?)`+addingResults,
			o.room, o.person, o.opponent, n[ratings.Win], n[ratings.Draw], n[ratings.Loss])
	}
	if o.rated {
		room.AddToRating(tx, o.room, o.person, 0, times)
	}
}

const addingResults = ` ON CONFLICT DO UPDATE SET
	wins = wins + excluded.wins, draws = draws + excluded.draws, losses = losses + excluded.losses`

// hasRival is false for a game with Xobot, with a former player, or between two accounts since linked.
func (o *outcome) hasRival() bool { return o.opponent.IsReal() && o.opponent != o.person }

func (o *outcome) addToRankings(tx *store.Tx) {
	if !o.counted || o.void {
		return
	}
	List{o.room, o.month, ByGain}.add(tx, o.person, o.gain, 1, o.id)
	if o.opponent != room.Xobot {
		List{o.room, o.month, ByPoints}.add(tx, o.person, int(o.score), 1, o.id)
	}
}

// rescore works out a member's points and gain of a month again, as if its games had always stood so.
func (m member) rescore(tx *store.Tx, month ratings.Month) {
	tx.Exec(`DELETE FROM scores WHERE room_id = ? AND person_id = ? AND ranking IN (?, ?) AND month = ?`,
		m.room, m.person, ByPoints, ByGain, month)
	const ofMonth = selectOutcomes + `WHERE room_id = ? AND person_id = ? AND month = ? ORDER BY id`
	for _, o := range store.All(tx, scanOutcome, ofMonth, m.room, m.person, month) {
		o.addToRankings(tx)
	}
}
