package pairing

import (
	"cmp"
	"slices"
)

// An arena gives 2 points for a win and 1 for a draw, doubled after a streak of wins.
const (
	arenaWin    Halves = 4
	arenaDraw   Halves = 2
	arenaStreak        = 2
)

// scoreAsArena replaces each outing's score with the arena's own.
func (r record) scoreAsArena() {
	streak, drawing := 0, false
	for i, o := range r {
		r[i].score = 0
		if !o.done || o.opponent == 0 || o.void() {
			continue
		}
		factor := Halves(1)
		if streak >= arenaStreak {
			factor = 2
		}
		if o.won() {
			r[i].score = factor * arenaWin
			streak, drawing = streak+1, false
			continue
		}
		streak = 0
		if o.kind == Played && o.own == o.conceded {
			if !o.short && (!drawing || o.long) {
				r[i].score = factor * arenaDraw
			}
			drawing = true
		}
	}
}

// pairArena makes as many pairs as it can, leaves out whoever has waited least if it must leave out
// one, and then keeps ranks close.
func (e Event) pairArena(free []Seed) []Match {
	if len(free) < 2 {
		return nil
	}
	t := e.table()
	place := make([]int, len(t.records))
	for i, row := range t.standings(Arena.DefaultTieBreaks()) {
		place[row.Seed] = i
	}
	slices.SortFunc(free, func(a, b Seed) int { return cmp.Compare(place[a], place[b]) })

	// Two players with nobody else to wait for may meet again.
	alone := len(free) == 2 && !slices.ContainsFunc(e.Rounds, func(round []Match) bool {
		return slices.ContainsFunc(round, Match.inPlay)
	})
	rematch := func(a, b Seed) bool {
		return !alone && (t.records[a].last().opponent == b || t.records[b].last().opponent == a)
	}
	players := cost(len(e.Ratings))
	waitUnit := players * players * players
	rematchUnit := waitUnit * cost(len(e.Rounds)+1)
	// No pair is forbidden, so there is always a matching. Its rematches, if any, go on waiting.
	mates, _ := cheapestMatching(roundUpToEven(len(free)), func(i, j int) cost {
		switch {
		case j == len(free):
			return waitUnit * cost(len(e.Rounds)-t.records[free[i]].last().round)
		case rematch(free[i], free[j]):
			return rematchUnit
		}
		gap := cost(place[free[j]] - place[free[i]])
		return gap * gap
	})
	var round []Match
	for i, j := range mates {
		if i < j && j < len(free) && !rematch(free[i], free[j]) {
			round = append(round, seat(t.records, free[i], free[j], len(round)))
		}
	}
	return round
}
