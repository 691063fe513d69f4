package pairing

import (
	"cmp"
	"slices"
	"sort"
)

// DefaultTieBreaks is the order that a tournament uses unless its moderator names another.
func (f Format) DefaultTieBreaks() []TieBreak {
	switch f {
	case Swiss:
		return []TieBreak{Median, Buchholz, Berger, Progressive}
	case RoundRobin:
		return []TieBreak{Direct, Berger, Wins}
	case Arena, Boards:
		return []TieBreak{Performance}
	default:
		return nil
	}
}

// Standings ranks every player by points (in a knockout, by the round reached) and then by the tie-breaks in order. It counts
// only Done matches, so it can be shown in mid-round. Players who share a rank are listed by seed.
func (e Event) Standings(order []TieBreak) []Standing {
	if e.Format == DoubleKnockout {
		return e.doubleStandings()
	}
	rows := make([]Standing, 0, len(e.Ratings))
	t := e.crosstable()
	for _, tied := range t.ties(order) {
		rank := max(len(rows)+1, t.bestPlace(tied))
		for _, row := range tied {
			row.Rank = rank
			rows = append(rows, row)
		}
	}
	return rows
}

// Explain gives the terms of a player's tie-break; those that are not Dropped add up to its value in
// Standings(order). It gives nil for Performance, which is no sum, and for Direct where it does not
// apply. The order matters only to Direct, which is among those whom the earlier tie-breaks left level.
func (e Event) Explain(s Seed, t TieBreak, order []TieBreak) []Term {
	if !e.has(s) {
		return nil
	}
	tb := e.crosstable()
	if t != Direct {
		return tb.terms(s, t)
	}
	if i := slices.Index(order, Direct); i >= 0 {
		order = order[:i]
	}
	for _, tied := range tb.ties(order) {
		if slices.ContainsFunc(tied, func(row Standing) bool { return row.Seed == s }) {
			return tb.direct(tied)[s]
		}
	}
	return nil
}

// ties gives the groups of players whom the order cannot tell apart, best first, without their ranks.
func (t crosstable) ties(order []TieBreak) [][]Standing {
	rows := make([]Standing, len(t.Ratings))
	for i := range rows {
		rows[i] = Standing{Seed: Seed(i + 1), Points: t.pointsOf(Seed(i+1), t.cards[i+1])}
	}
	groups := split(rows, func(row Standing) int {
		if t.Format == Knockout {
			steps, _ := t.progress(row.Seed)
			return steps
		}
		return int(row.Points)
	})
	groups = t.splitFirst(groups)
	for i, tieBreak := range order {
		var finer [][]Standing
		for _, tied := range groups {
			t.appendValues(tied, tieBreak)
			finer = append(finer, split(tied, func(row Standing) int { return int(row.TieBreaks[i]) })...)
		}
		groups = finer
	}
	return groups
}

// appendValues adds one more tie-break to the rows of players who are level so far.
func (t crosstable) appendValues(tied []Standing, tieBreak TieBreak) {
	value := func(s Seed) Quarters { return total(t.terms(s, tieBreak)) }
	if tieBreak == Performance {
		value = t.performance
	}
	if tieBreak == Direct {
		terms := t.direct(tied)
		value = func(s Seed) Quarters { return total(terms[s]) }
	}
	for i, row := range tied {
		tied[i].TieBreaks = append(tied[i].TieBreaks, value(row.Seed))
	}
}

// split sorts rows by key, highest first, and cuts them into runs of equal keys.
func split(rows []Standing, key func(Standing) int) [][]Standing {
	slices.SortStableFunc(rows, func(a, b Standing) int { return cmp.Compare(key(b), key(a)) })
	var runs [][]Standing
	for len(rows) > 0 {
		end := sort.Search(len(rows), func(i int) bool { return key(rows[i]) < key(rows[0]) })
		runs, rows = append(runs, rows[:end]), rows[end:]
	}
	return runs
}
