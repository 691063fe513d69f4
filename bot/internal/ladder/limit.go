package ladder

import (
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/ratings"
)

// Limit is a set of reasons why the monthly rankings do not take a person's game, a bit each. The numbers are stored.
type Limit uint8

// The limits against farming. Each counts the games outside tournaments that no moderator has voided, whether or not another
// limit has kept them out. It counts purged games too, or a purge could let the cheat's later wins into the rankings.
const (
	PairInDay Limit = 1 << iota
	PairInMonth
	NewcomerWins
	// samePerson is a game between two accounts that were linked in its month.
	samePerson
)

// newcomerGames is how many rated games make a person no longer a newcomer.
const newcomerGames = 5

// allowance is how many games of one kind a Limit lets a person have counted.
type allowance struct {
	limit Limit
	most  int
	// games is the SQL for the games of a kind, whose values are the first arguments.
	games string
}

const (
	ofKind = ` WHERE room_id = ?1 AND person_id = ?2 AND person_group = ?3 AND NOT tournament AND (purged OR NOT void)`
	ofPair = ofKind + ` AND opponent_id = ?4 AND opponent_group = ?5 AND rated`
)

var allowances = []allowance{
	{PairInDay, 3, `results INDEXED BY results_by_pair` + ofPair + ` AND day = ?6`},
	{PairInMonth, 10, `results INDEXED BY results_of_pair_in_month` + ofPair + ` AND month = ?6`},
	{NewcomerWins, 5, `results INDEXED BY results_won_over_newcomers` + ofKind + ` AND newcomer AND score = 2 AND month = ?6`},
}

// kind is what the games that share an allowance have in common. period is a day or a month.
type kind struct {
	member
	personGroup   int64
	opponent      room.PersonID
	opponentGroup int64
	period        int
}

// kindOf gives the kind whose allowance an outcome takes from, or the zero kind.
func (a allowance) kindOf(o *outcome) kind {
	switch {
	case !o.rated || o.tournament || o.isVoided() || a.isFixedFor(o):
		return kind{}
	case a.limit == PairInDay:
		return kind{o.member, o.personGroup, o.opponent, o.opponentGroup, o.day}
	case a.limit == PairInMonth:
		return kind{o.member, o.personGroup, o.opponent, o.opponentGroup, int(o.month)}
	case o.newcomer && o.score == ratings.Win:
		return kind{member: o.member, personGroup: o.personGroup, period: int(o.month)}
	default:
		return kind{}
	}
}

// isFixedFor is true where a former player cannot be told from the others, so that the game stays as it was counted.
func (a allowance) isFixedFor(o *outcome) bool {
	return a.limit != NewcomerWins && o.opponent == room.Former && o.opponentGroup == 0
}

func (k kind) with(more ...any) []any {
	return append([]any{k.room, k.person, k.personGroup, k.opponent, k.opponentGroup, k.period}, more...)
}

// judge marks an outcome that comes after so many of its kind.
func (a allowance) judge(o *outcome, earlier int) {
	switch {
	case a.isFixedFor(o):
	case earlier >= a.most && (o.monthLimits || a.limit == PairInDay):
		o.over |= a.limit
	default:
		o.over &^= a.limit
	}
}

// findLimits judges the outcome by those that were recorded before an id.
func (o *outcome) findLimits(tx *store.Tx, before int64) {
	for _, a := range allowances {
		earlier := 0
		if k := a.kindOf(o); k != (kind{}) {
			earlier = store.Value[int](tx, `SELECT count(*) FROM (SELECT 1 FROM `+a.games+` AND id < ?7 LIMIT ?8)`,
				k.with(before, a.most)...)
		}
		a.judge(o, earlier)
	}
}

// passAllowances follows the saving of a change to an outcome. One that has left its kind makes way for the next, and one that
// has joined it pushes the last out.
func (o *outcome) passAllowances(tx *store.Tx, was outcome) {
	for _, a := range allowances {
		k, place := a.kindOf(o), a.most
		if k == a.kindOf(&was) {
			continue
		}
		if k == (kind{}) {
			k, place = a.kindOf(&was), a.most-1
		}
		for _, next := range store.All(tx, scanOutcome,
			selectOutcomes+`WHERE id = (SELECT id FROM `+a.games+` ORDER BY id LIMIT 1 OFFSET ?7)`, k.with(place)...) {
			before := next
			if a.judge(&next, place); next.over != before.over {
				next.save(tx, before)
			}
		}
	}
}

// LimitsOn gives what keeps a game out of the monthly rankings of a Result's Person, and of its Opponent.
func LimitsOn(tx *store.Tx, table int64) (over [2]Limit) {
	for row := range tx.Rows(`SELECT side, over_limits FROM results WHERE table_id = ? AND NOT void`, table) {
		var side int
		var limits Limit
		row.Scan(&side, &limits)
		over[side] = limits
	}
	return over
}
