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
