package ladder

import (
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// Revise corrects a recorded game. r is the game as now on record, with Person and Opponent as when it
// was recorded, and was is what it now stands at for each. score is Person's new one, or nil to void it.
//
// Elo gets compensating rows, worked out from the ratings held before the game. Totals, rankings and
// badges become what they would have been, also in a month that has ended. Xobot's power, and decay
// already taken, are left alone.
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
