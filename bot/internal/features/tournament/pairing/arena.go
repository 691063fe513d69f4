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

// scoreAsArena replaces each result's score with the arena's own.
func (c scorecard) scoreAsArena() {
	streak, inDrawRun := 0, false
	for i, r := range c {
		c[i].score = 0
		if !r.done || r.opponent == 0 || r.void() {
			continue
		}
		factor := Halves(1)
		if streak >= arenaStreak {
			factor = 2
		}
		if r.won() {
			c[i].score = factor * arenaWin
			streak, inDrawRun = streak+1, false
			continue
		}
		streak = 0
		if r.kind == Played && r.own == r.conceded {
			if !r.short && (!inDrawRun || r.long) {
				c[i].score = factor * arenaDraw
			}
			inDrawRun = true
		}
	}
}

// pairArena makes as many pairs as it can, leaves out whoever has waited least if it must leave out
// one, and then keeps ranks close.
func (e Event) pairArena(free []Seed) []Match {
	if len(free) < 2 {
		return nil
	}
	cards := e.scorecards()
	position := make([]int, len(cards))
	for i, row := range e.Standings(Arena.DefaultTieBreaks()) {
		position[row.Seed] = i
	}
	slices.SortFunc(free, func(a, b Seed) int { return cmp.Compare(position[a], position[b]) })

	// Two players with nobody else to wait for may meet again.
	alone := len(free) == 2 && !slices.ContainsFunc(e.Rounds, func(round []Match) bool {
		return slices.ContainsFunc(round, Match.inPlay)
	})
	rematch := func(a, b Seed) bool {
		return !alone && (cards[a].last().opponent == b || cards[b].last().opponent == a)
	}
	players := cost(len(e.Ratings))
	waitUnit := players * players * players
	rematchUnit := waitUnit * cost(len(e.Rounds)+1)
	// No pair is forbidden, so there is always a matching. Players whom it gives a rematch go on waiting.
	mates, _ := cheapestMatching(roundUpToEven(len(free)), func(i, j int) cost {
		switch {
		case j == len(free):
			return waitUnit * cost(len(e.Rounds)-cards[free[i]].last().round)
		case rematch(free[i], free[j]):
			return rematchUnit
		}
		gap := cost(position[free[j]] - position[free[i]])
		return gap * gap
	})
	var round []Match
	for i, j := range mates {
		if i < j && j < len(free) && !rematch(free[i], free[j]) {
			round = append(round, newMatch(cards, free[i], free[j], len(round)))
		}
	}
	return round
}
