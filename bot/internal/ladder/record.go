package ladder

import (
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// Result is a finished rated game, as Person saw it.
type Result struct {
	Room     room.ID
	Table    int64
	GameType gametype.Type
	At       time.Time

	Person, Opponent room.PersonID
	Score            ratings.Score
	// Tournament lifts the limit on a pair's games of a day.
	Tournament bool
}

// Change is what a game did to a rating.
type Change struct{ Before, By int }

// RecordGame rates a game between two people, from the ratings that they hold now.
func RecordGame(e env.Env, r Result) (person, opponent Change) {
	first := r.outcome(e)
	person.Before, opponent.Before = room.LoadMember(e.Tx, r.Room, r.Person).Elo, room.LoadMember(e.Tx, r.Room, r.Opponent).Elo
	person.By = ratings.EloChange(person.Before, opponent.Before, r.Score)
	opponent.By = -person.By

	second := first
	second.side, second.person, second.opponent, second.score = 1, r.Opponent, r.Person, r.Score.Other()
	first.gain, second.gain = person.By, opponent.By
	// Whoever is ahead is entered first, so that a draw between two who are level leaves their order.
	if points := (List{r.Room, first.month, ByPoints}); points.compare(e.Tx, first.person, second.person) > 0 {
		first, second = second, first
	}
	changeRankings(e, r.Room, first.month, func() {
		first.enter(e.Tx, forGame)
		second.enter(e.Tx, forGame)
	})
	return person, opponent
}

// RecordXobotGame adapts Xobot's power to a game, and gives the power that it has now.
func RecordXobotGame(e env.Env, r Result) (Change, ratings.Power) {
	o := r.outcome(e)
	before := room.LoadMember(e.Tx, r.Room, r.Person)
	o.opponent, o.gameType, o.xobotGame = room.Xobot, XobotTotals, before.XobotGames+1
	o.gain, o.rated = ratings.XobotEloChange(o.xobotGame, r.Score)
	changeRankings(e, r.Room, o.month, func() { o.enter(e.Tx, forXobotGame) })

	power := before.Power.After(o.xobotGame, r.Score, room.LoadSettings(e.Tx, r.Room).MaxPower)
	room.SetXobotPower(e.Tx, r.Room, r.Person, power, o.xobotGame)
	e.Tx.Exec(`INSERT INTO scores (room_id, person_id, month, ranking, score, games, seniority) VALUES (?, ?, ?, ?, ?, 1, ?)
		ON CONFLICT DO UPDATE SET score = excluded.score, games = games + 1,
		seniority = iif(score = excluded.score, seniority, excluded.seniority)`, r.Room, r.Person, o.month, ByXobot, power, o.id)
	return Change{Before: before.Elo, By: o.gain}, power
}

// outcome gives Person's side of the game. It first ends any month that is over, which may change ratings.
func (r Result) outcome(e env.Env) outcome {
	year, month, day := r.At.In(room.LoadSettings(e.Tx, r.Room).Zone()).Date()
	return outcome{
		member: member{r.Room, r.Person}, opponent: r.Opponent, table: r.Table, gameType: r.GameType, score: r.Score,
		at: r.At, month: EndDueMonths(e, r.Room, r.At), day: year*10000 + int(month)*100 + day, tournament: r.Tournament, rated: true,
	}
}

// Revise corrects a recorded game. r is the game as now on record, with Person and Opponent as when it
// was recorded, and was is what it now stands at for each. score is Person's new one, or nil to void it.
//
// Elo gets compensating rows, worked out from the ratings held before the game. Totals, rankings and badges become what they
// would have been, also in a month that has ended. Xobot's power, and decay already taken, are left alone.
func Revise(e env.Env, r Result, wasVoid bool, was [2]Change, score *ratings.Score) (now [2]Change) {
	if score == nil && wasVoid || score != nil && !wasVoid && *score == r.Score {
		return was
	}
	outcomes := store.All(e.Tx, scanOutcome, selectOutcomes+`WHERE table_id = ? ORDER BY side`, r.Table)
	now = [2]Change{{Before: was[0].Before}, {Before: was[1].Before}}
	switch {
	case score == nil:
	case r.Opponent != room.Xobot:
		now[0].By = ratings.EloChange(was[0].Before, was[1].Before, *score)
		now[1].By = -now[0].By
	case len(outcomes) > 0:
		now[0].By, _ = ratings.XobotEloChange(outcomes[0].xobotGame, *score)
	}
	if len(outcomes) == 0 {
		return now
	}
	in, month := outcomes[0].room, outcomes[0].month
	EndDueMonths(e, in, e.Now)
	for _, o := range outcomes {
		o.correct(e, score, now[o.side].By)
		o.recountDay(e.Tx)
	}
	// The game's day may be the 1st, whose later games belong to the next month.
	for _, month := range []ratings.Month{month, month + 1} {
		changeRankings(e, in, month, func() {
			for _, o := range outcomes {
				o.rescore(e.Tx, month)
			}
		})
	}
	return now
}

// correct gives the outcome the score of side 0, or none, and a new gain.
func (o *outcome) correct(e env.Env, score *ratings.Score, gain int) {
	if gain != o.gain && !o.superseded {
		o.rate(e.Tx, gain-o.gain, forCorrection, o.table, e.Now)
	}
	o.addToTotals(e.Tx, -1)
	o.gain, o.void = gain, score == nil
	if !o.void {
		o.score = [2]ratings.Score{*score, score.Other()}[o.side]
	}
	o.addToTotals(e.Tx, 1)
	e.Tx.Exec(`UPDATE results SET score = ?, gain = ?, void = ? WHERE id = ?`, o.score, o.gain, o.void, o.id)
}

// recountDay finds the pair's first games of the day again: a void one makes way for the next. Former
// players cannot be told apart, so games with them stay as they were counted.
func (o *outcome) recountDay(tx *store.Tx) {
	if !o.hasRival() && o.opponent != room.Xobot {
		return
	}
	played := 0
	for _, game := range store.All(tx, scanOutcome, selectOutcomes+`WHERE room_id = ? AND person_id = ? AND opponent_id = ?
		AND day = ? AND rated AND NOT tournament ORDER BY id`, o.room, o.person, o.opponent, o.day) {
		if counted := played < pairGamesADay; counted != game.counted {
			tx.Exec(`UPDATE results SET counted = ? WHERE id = ?`, counted, game.id)
		}
		if !game.void {
			played++
		}
	}
}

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
