package ladder

import (
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/room"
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
	// Tournament lifts the limits on what the monthly rankings take.
	Tournament bool
}

// Change is what a game did to a rating.
type Change struct{ Before, By int }

// RecordGame rates a game between two people, from the ratings that they hold now.
func RecordGame(e env.Env, r Result) (person, opponent Change) {
	first := r.outcome(e)
	own, other := room.LoadMember(e.Tx, r.Room, r.Person), room.LoadMember(e.Tx, r.Room, r.Opponent)
	person.Before, opponent.Before = own.Elo, other.Elo
	person.By = ratings.EloChange(person.Before, opponent.Before, r.Score)
	opponent.By = -person.By

	second := first
	second.side, second.person, second.opponent, second.score = 1, r.Opponent, r.Person, r.Score.Other()
	first.gain, second.gain = person.By, opponent.By
	first.newcomer, second.newcomer = other.RatedGames < newcomerGames, own.RatedGames < newcomerGames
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
		monthLimits: true,
	}
}

// Revise corrects a recorded game. r is the game as now on record, with Person and Opponent as when it was recorded, and was is
// what it now stands at for each. score is Person's new one, or nil to void it. r, wasVoid and score leave purges aside, and
// those go on applying to the new result.
//
// Elo gets compensating rows, worked out from the ratings held before the game. Totals, rankings and badges become what they
// would have been, also in a month that has ended. Xobot's power, and decay already taken, are left alone.
func Revise(e env.Env, r Result, wasVoid bool, was [2]Change, score *ratings.Score) (now [2]Change) {
	if score == nil && wasVoid || score != nil && !wasVoid && *score == r.Score {
		return was
	}
	g := loadGame(e.Tx, r.Table)
	v := Verdict{Void: score == nil}
	switch {
	case v.Void:
	case r.Opponent != room.Xobot:
		v.score, v.Gain = *score, ratings.EloChange(was[0].Before, was[1].Before, *score)
	case len(g) > 0:
		v.score = *score
		v.Gain, _ = ratings.XobotEloChange(g[0].xobotGame, *score)
	}
	if len(g) > 0 {
		marks := marksOn(e.Tx, r.Table)
		announce(e, g.restate(e, v, marks, forCorrection))
		v = v.under(marks)
	}
	now = [2]Change{{Before: was[0].Before, By: v.Gain}, {Before: was[1].Before}}
	if r.Opponent != room.Xobot {
		now[1].By = -v.Gain
	}
	return now
}
