package ladder

import (
	"math"
	"time"

	"xobot/bot/internal/gametype"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// outcome is one person's side of a recorded game: a row of results, which the schema describes.
// Totals and rankings are sums of these, kept up as they come and change.
type outcome struct {
	id    int64
	table int64
	// side is 0 for a Result's Person, and 1 for its Opponent.
	side int
	member
	opponent                   room.PersonID
	personGroup, opponentGroup int64
	gameType                   gametype.Type
	at                         time.Time
	month                      ratings.Month
	day                        int
	score                      ratings.Score
	gain, withheld             int
	xobotGame                  int
	over                       Limit

	tournament, rated, void, superseded, monthLimits, newcomer, purged, cheated bool
}

const selectOutcomes = `SELECT id, table_id, side, room_id, person_id, opponent_id, person_group, opponent_group, game, at, month,
	day, score, gain, withheld, xobot_game, over_limits, tournament, rated, void, superseded, month_limits, newcomer, purged, cheated
	FROM results `

func scanOutcome(row store.Row, o *outcome) {
	row.Scan(&o.id, &o.table, &o.side, &o.room, &o.person, &o.opponent, &o.personGroup, &o.opponentGroup, &o.gameType, &o.at,
		&o.month, &o.day, &o.score, &o.gain, &o.withheld, &o.xobotGame, &o.over, &o.tournament, &o.rated, &o.void, &o.superseded,
		&o.monthLimits, &o.newcomer, &o.purged, &o.cheated)
}

// enter records a new outcome, and all that follows from it.
func (o *outcome) enter(tx *store.Tx, why reason) {
	o.findLimits(tx, math.MaxInt64)
	o.id = store.Value[int64](tx, `INSERT INTO results (table_id, side, room_id, person_id, opponent_id, game, at, month, day,
		score, gain, xobot_game, tournament, rated, counted, over_limits, month_limits, newcomer)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		o.table, o.side, o.room, o.person, o.opponent, o.gameType, o.at, o.month, o.day, o.score, o.gain,
		o.xobotGame, o.tournament, o.rated, o.counts(), o.over, o.monthLimits, o.newcomer)
	if o.rated {
		o.rate(tx, o.gain, why, o.table, o.at)
	}
	o.addToTotals(tx, 1)
	o.addToRankings(tx)
}

// counts reports whether the monthly rankings take the outcome.
func (o *outcome) counts() bool { return o.rated && !o.void && !o.cheated && o.over == 0 }

// isVoided reports whether the game is void whatever purges say.
func (o *outcome) isVoided() bool { return o.void && !o.purged }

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

// gameRankings are the monthly rankings that are sums of outcomes.
var gameRankings = []Ranking{ByGain, ByPoints}

// share gives what the outcome adds to its person's score in one of the gameRankings, and to their games there.
func (o *outcome) share(r Ranking) (score, games int) {
	switch {
	case !o.counts() || r == ByPoints && o.opponent == room.Xobot:
		return 0, 0
	case r == ByPoints:
		return int(o.score), 1
	default:
		return o.gain, 1
	}
}

// addToRankings is for an outcome that is later than all those which they have of its person.
func (o *outcome) addToRankings(tx *store.Tx) {
	for _, r := range gameRankings {
		if score, games := o.share(r); games > 0 {
			List{o.room, o.month, r}.add(tx, o.person, score, games, o.id)
		}
	}
}

// save stores a change to an outcome, and makes its person's rankings what they would be had it always stood so. It reads none of
// their other games but the one that decides their place among equals, so a busy month costs no more.
func (o *outcome) save(tx *store.Tx, was outcome) {
	tx.Exec(`UPDATE results SET score = ?, gain = ?, withheld = ?, void = ?, purged = ?, cheated = ?, over_limits = ?, counted = ?
		WHERE id = ?`, o.score, o.gain, o.withheld, o.void, o.purged, o.cheated, o.over, o.counts(), o.id)
	for _, r := range gameRankings {
		score, games := o.share(r)
		scoreWas, gamesWas := was.share(r)
		if score == scoreWas && games == gamesWas {
			continue
		}
		seniority := store.Value[int64](tx, seniorityIn[r], o.room, o.person, o.month)
		if seniority == 0 {
			tx.Exec(`DELETE FROM scores WHERE room_id = ? AND person_id = ? AND ranking = ? AND month = ?`, o.room, o.person, r, o.month)
			continue
		}
		tx.Exec(`INSERT INTO scores (room_id, person_id, month, ranking, score, games, seniority) VALUES (?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET score = score + excluded.score, games = games + excluded.games, seniority = excluded.seniority`,
			o.room, o.person, o.month, r, score-scoreWas, games-gamesWas, seniority)
	}
}

// seniorityIn has the queries for the seniority that List.add leaves after a member's games of a month, or 0 if none counts.
var seniorityIn = map[Ranking]string{ByGain: seniorityQuery("gain", "true"), ByPoints: seniorityQuery("score", "xobot_game = 0")}

func seniorityQuery(column, condition string) string {
	counted := ` FROM results INDEXED BY results_counted
		WHERE room_id = ?1 AND person_id = ?2 AND month = ?3 AND counted AND NOT void AND ` + condition
	return `SELECT coalesce((SELECT sign(` + column + `) * id` + counted + ` AND ` + column + ` != 0 ORDER BY id DESC LIMIT 1),
		(SELECT id` + counted + ` ORDER BY id LIMIT 1), 0)`
}

// rescore works out a member's points and gain of a month again from all its games.
func (m member) rescore(tx *store.Tx, month ratings.Month) {
	tx.Exec(`DELETE FROM scores WHERE room_id = ? AND person_id = ? AND ranking IN (?, ?) AND month = ?`,
		m.room, m.person, ByPoints, ByGain, month)
	for _, o := range m.outcomesIn(tx, month, month) {
		o.addToRankings(tx)
	}
}

// outcomesIn gives the member's outcomes of some months, in the order in which they were recorded.
func (m member) outcomesIn(tx *store.Tx, first, last ratings.Month) []outcome {
	return store.All(tx, scanOutcome, selectOutcomes+`WHERE room_id = ? AND person_id = ? AND month BETWEEN ? AND ? ORDER BY id`,
		m.room, m.person, first, last)
}
