package ladder

import (
	"xobot/bot/internal/env"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// Verdict is how a recorded game stands for its Result's Person. For a person opposite them it is the reverse.
type Verdict struct {
	score ratings.Score
	Gain  int
	Void  bool
	// Purged is set if the game is Void only by a purge.
	Purged bool
}

// marks is what the purges in force say of one game.
type marks struct {
	cheated  [2]bool
	allGames bool
}

func marksOn(tx *store.Tx, table int64) marks { return marksWithout(tx, table, 0) }

func marksWithout(tx *store.Tx, table int64, left PurgeID) (m marks) {
	tx.First(`SELECT total(side = 0) > 0, total(side = 1) > 0, total(all_games) > 0
		FROM purged_games CROSS JOIN purges ON id = purge_id WHERE table_id = ? AND applied AND id != ?`, table, left).
		Scan(&m.cheated[0], &m.cheated[1], &m.allGames)
	return m
}

// under gives what purges make of a verdict. A cheat's win is void. Their loss stands, and so does their draw, but without Elo
// that it brought them. It depends on nothing else, so purges can be made and reversed in any order.
func (v Verdict) under(m marks) Verdict {
	switch {
	case v.Void:
	case m.allGames || m.cheated[0] && v.score == ratings.Win || m.cheated[1] && v.score == ratings.Loss:
		v.Gain, v.Void, v.Purged = 0, true, true
	case m.cheated[0] && v.Gain > 0 || m.cheated[1] && v.Gain < 0:
		v.Gain = 0
	}
	return v
}

// recordedGame is a game's outcomes, less that of a player who has been forgotten.
type recordedGame []outcome

func loadGame(tx *store.Tx, table int64) recordedGame {
	return store.All(tx, scanOutcome, selectOutcomes+`WHERE table_id = ? ORDER BY side`, table)
}

// unpurged gives the verdict of the players or of a moderator. The game must have an outcome.
func (g recordedGame) unpurged() Verdict {
	o := g[0]
	v := Verdict{score: o.score, Gain: o.gain + o.withheld, Void: o.isVoided()}
	if o.side == 1 {
		v.score, v.Gain = v.score.Other(), -v.Gain
	}
	return v
}

// IsPurged reports whether a game is void only by a purge.
func IsPurged(tx *store.Tx, table int64) bool {
	return store.Value[bool](tx, `SELECT 1 FROM results WHERE table_id = ? AND purged`, table)
}

// given gives the outcome as a verdict and some purges would have it, but for its limits.
func (o outcome) given(unpurged Verdict, m marks) outcome {
	v := unpurged.under(m)
	o.gain, o.withheld, o.void, o.purged, o.cheated = v.Gain, unpurged.Gain-v.Gain, v.Void, v.Purged, m.cheated[o.side]
	if !unpurged.Void {
		o.score = [2]ratings.Score{v.score, v.score.Other()}[o.side]
	}
	if o.side == 1 {
		o.gain, o.withheld = -o.gain, -o.withheld
	}
	return o
}

// refund is how much a change to the outcome moves its person's rating.
func (o *outcome) refund(was outcome) int {
	if o.superseded {
		return 0
	}
	return o.gain - was.gain
}

// restate changes the game, with all that follows from it, and gives the podiums that have changed.
func (g recordedGame) restate(e env.Env, unpurged Verdict, m marks, why reason) (moved []PodiumChange) {
	in, month := g[0].room, g[0].month
	running := EndDueMonths(e, in, e.Now)
	// The game's day may be the 1st, whose later games belong to the next month.
	return moveBadges(e.Tx, in, month, min(month+1, running), gameRankings, func() {
		for i, was := range g {
			o := was.given(unpurged, m)
			if g[i] = o; o == was {
				continue
			}
			if by := o.refund(was); by != 0 {
				o.rate(e.Tx, by, why, o.table, e.Now)
			}
			if o.void != was.void || o.score != was.score {
				was.addToTotals(e.Tx, -1)
				o.addToTotals(e.Tx, 1)
			}
			if o.isVoided() != was.isVoided() || o.score != was.score {
				o.findLimits(e.Tx, o.id)
			}
			o.save(e.Tx, was)
			o.passAllowances(e.Tx, was)
		}
	})
}
