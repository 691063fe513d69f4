package pairing

import (
	"math"
	"slices"
)

// The tie-breaks follow FIDE's regulations (C.07), with unplayed rounds as from March 2026. Left out:
// direct encounter among players who have not all met, and its reapplication to those it leaves level.

const (
	quartersPerHalf  = 2
	quartersPerWhole = 4
	// performanceSpread is how far above an opponent's rating a win performs.
	performanceSpread = 400
)

// crosstable is a tournament made ready for ranking. Its slices are indexed by Seed.
type crosstable struct {
	Event
	cards []scorecard
	// adjusted is what each player is worth as an opponent.
	adjusted []Halves
}

func (e Event) crosstable() crosstable {
	t := crosstable{Event: e, cards: e.scorecards(), adjusted: make([]Halves, len(e.Ratings)+1)}
	for s, card := range t.cards {
		t.adjusted[s] = card.points()
		// The rounds after a withdrawal count as draws, so that it costs earlier opponents little.
		for i := len(card) - 1; i >= 0 && card[i].missed(); i-- {
			if card[i].kind == absent || card[i].kind == Rest && e.Format == Swiss {
				t.adjusted[s] += e.fullPoints() / 2
			}
		}
	}
	return t
}

// met reports whether a result counts as a meeting with its opponent. Only a Swiss tells a forfeit
// from a game: where pairings are fixed, forfeiting would otherwise be a way to harm a rival.
func (t crosstable) met(r result) bool {
	return r.done && (r.kind == Played || r.kind == Forfeited && t.Format != Swiss)
}

// counted gives the rounds that have a term: all that are done, but outside a Swiss only the meetings.
func (t crosstable) counted(s Seed) scorecard {
	return slices.DeleteFunc(slices.Clone(t.cards[s]), func(r result) bool {
		return !r.done || t.Format != Swiss && !t.met(r)
	})
}

// terms explains the tie-breaks that are sums and do not depend on who else is level.
func (t crosstable) terms(s Seed, tieBreak TieBreak) []Term {
	switch tieBreak {
	case Buchholz, CutOne, Median, Berger:
		return t.opposition(s, tieBreak)
	case Progressive:
		return t.progressive(s)
	case Wins:
		return t.wins(s)
	default:
		return nil
	}
}

// opposition gives the terms of the tie-breaks that are made of opponents' scores.
func (t crosstable) opposition(s Seed, tieBreak TieBreak) []Term {
	rounds := t.counted(s)
	var terms []Term
	for _, r := range rounds {
		weight := Quarters(quartersPerHalf)
		if tieBreak == Berger {
			weight = Quarters(r.own)
		}
		term := r.term(weight * Quarters(t.roundValue(s, r)))
		term.Unplayed = !t.met(r)
		terms = append(terms, term)
	}
	if tieBreak == CutOne || tieBreak == Median {
		anyMissed := slices.ContainsFunc(rounds, func(r result) bool { return r.missed() && !t.met(r) })
		drop(terms, lowest, func(i int) bool { return !anyMissed || rounds[i].missed() })
	}
	if tieBreak == Median {
		drop(terms, highest, func(int) bool { return true })
	}
	return terms
}

// roundValue is the opponent's adjusted score or, for an unplayed round, the player's own score, capped.
func (t crosstable) roundValue(s Seed, r result) Halves {
	switch {
	case t.met(r):
		return t.adjusted[r.opponent]
	case r.kind == Forfeited:
		return min(t.cards[s].points(), t.adjusted[r.opponent])
	}
	return min(t.cards[s].points(), Halves(len(t.Rounds))*t.fullPoints()/2)
}

func lowest(a, b Quarters) bool  { return a < b }
func highest(a, b Quarters) bool { return a > b }

// drop leaves out the most extreme of the eligible terms that still count.
func drop(terms []Term, beats func(a, b Quarters) bool, eligible func(i int) bool) {
	var pick *Term
	for i, term := range terms {
		if !term.Dropped && eligible(i) && (pick == nil || beats(term.Value, pick.Value)) {
			pick = &terms[i]
		}
	}
	if pick != nil {
		pick.Dropped = true
	}
}

func (t crosstable) progressive(s Seed) (terms []Term) {
	var running Halves
	for _, r := range t.cards[s] {
		if r.done {
			running += r.score
			terms = append(terms, r.term(quartersPerHalf*Quarters(running)))
		}
	}
	return terms
}

// wins counts pairings won, by forfeit too, but not byes.
func (t crosstable) wins(s Seed) (terms []Term) {
	for _, r := range t.cards[s] {
		if r.won() && r.opponent != 0 {
			terms = append(terms, r.term(quartersPerWhole))
		}
	}
	return terms
}

// direct gives each tied player's points against the others, or nothing unless they have all met.
func (t crosstable) direct(tied []Standing) map[Seed][]Term {
	terms := make(map[Seed][]Term, len(tied))
	for _, row := range tied {
		terms[row.Seed] = nil
	}
	for _, row := range tied {
		rivals := map[Seed]bool{}
		for _, r := range t.cards[row.Seed] {
			if _, isTied := terms[r.opponent]; isTied && t.met(r) {
				rivals[r.opponent] = true
				terms[row.Seed] = append(terms[row.Seed], r.term(quartersPerHalf*Quarters(r.own)))
			}
		}
		if len(rivals) < len(tied)-1 {
			return nil
		}
	}
	return terms
}

// performance is the linear performance rating over the pairings played, or 0 if there are none.
func (t crosstable) performance(s Seed) Quarters {
	var sum, pairings float64
	for _, r := range t.cards[s] {
		if r.done && r.kind == Played && !r.void() {
			margin := float64(performanceSpread*(r.own-r.conceded)) / float64(r.own+r.conceded)
			sum += float64(t.Ratings[r.opponent-1]) + margin
			pairings++
		}
	}
	if pairings == 0 {
		return 0
	}
	return quartersPerWhole * Quarters(math.Round(sum/pairings))
}

func (r result) term(value Quarters) Term {
	return Term{Round: r.round, Opponent: r.opponent, Value: value}
}

func total(terms []Term) (sum Quarters) {
	for _, term := range terms {
		if !term.Dropped {
			sum += term.Value
		}
	}
	return sum
}
