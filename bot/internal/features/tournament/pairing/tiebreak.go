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

// table is an event made ready for ranking. Its slices are indexed by Seed.
type table struct {
	Event
	records []record
	// adjusted is what each player is worth as an opponent.
	adjusted []Halves
}

func (e Event) table() table {
	t := table{Event: e, records: e.records(), adjusted: make([]Halves, len(e.Ratings)+1)}
	for s, r := range t.records {
		t.adjusted[s] = r.points()
		// The rounds after a withdrawal count as draws, so that it costs earlier opponents little.
		for i := len(r) - 1; i >= 0 && r[i].missed(); i-- {
			if r[i].kind == absent {
				t.adjusted[s] += e.fullPoints() / 2
			}
		}
	}
	return t
}

// met reports whether an outing counts as a meeting with its opponent. Only a Swiss tells a forfeit
// from a game: where pairings are fixed, forfeiting would otherwise be a way to harm a rival.
func (t table) met(o outing) bool {
	return o.done && (o.kind == Played || o.kind == Forfeited && t.Format != Swiss)
}

// counted gives the rounds that have a term: all that are done, but outside a Swiss only the meetings.
func (t table) counted(s Seed) record {
	return slices.DeleteFunc(slices.Clone(t.records[s]), func(o outing) bool {
		return !o.done || t.Format != Swiss && !t.met(o)
	})
}

// terms explains the tie-breaks that are sums and do not depend on who else is level.
func (t table) terms(s Seed, tieBreak TieBreak) []Term {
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
func (t table) opposition(s Seed, tieBreak TieBreak) []Term {
	rounds := t.counted(s)
	var terms []Term
	for _, o := range rounds {
		weight := Quarters(quartersPerHalf)
		if tieBreak == Berger {
			weight = Quarters(o.own)
		}
		term := o.term(weight * Quarters(t.roundValue(s, o)))
		term.Unplayed = !t.met(o)
		terms = append(terms, term)
	}
	if tieBreak == CutOne || tieBreak == Median {
		anyMissed := slices.ContainsFunc(rounds, func(o outing) bool { return o.missed() && !t.met(o) })
		drop(terms, lowest, func(i int) bool { return !anyMissed || rounds[i].missed() })
	}
	if tieBreak == Median {
		drop(terms, highest, func(int) bool { return true })
	}
	return terms
}

// roundValue is the opponent's adjusted score or, for an unplayed round, the player's own score, capped.
func (t table) roundValue(s Seed, o outing) Halves {
	switch {
	case t.met(o):
		return t.adjusted[o.opponent]
	case o.kind == Forfeited:
		return min(t.records[s].points(), t.adjusted[o.opponent])
	}
	return min(t.records[s].points(), Halves(len(t.Rounds))*t.fullPoints()/2)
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

func (t table) progressive(s Seed) []Term {
	var terms []Term
	var running Halves
	for _, o := range t.records[s] {
		if o.done {
			running += o.score
			terms = append(terms, o.term(quartersPerHalf*Quarters(running)))
		}
	}
	return terms
}

// wins counts pairings won, by forfeit too, but not byes.
func (t table) wins(s Seed) []Term {
	var terms []Term
	for _, o := range t.records[s] {
		if o.won() && o.opponent != 0 {
			terms = append(terms, o.term(quartersPerWhole))
		}
	}
	return terms
}

// direct gives each tied player's points against the others, or nothing unless they have all met.
func (t table) direct(tied []Standing) map[Seed][]Term {
	terms := make(map[Seed][]Term, len(tied))
	for _, row := range tied {
		terms[row.Seed] = nil
	}
	for _, row := range tied {
		rivals := map[Seed]bool{}
		for _, o := range t.records[row.Seed] {
			if _, isTied := terms[o.opponent]; isTied && t.met(o) {
				rivals[o.opponent] = true
				terms[row.Seed] = append(terms[row.Seed], o.term(quartersPerHalf*Quarters(o.own)))
			}
		}
		if len(rivals) < len(tied)-1 {
			return nil
		}
	}
	return terms
}

// performance is the linear performance rating over the pairings played, or 0 if there are none.
func (t table) performance(s Seed) Quarters {
	var sum, pairings float64
	for _, o := range t.records[s] {
		if o.done && o.kind == Played && !o.void() {
			margin := float64(performanceSpread*(o.own-o.conceded)) / float64(o.own+o.conceded)
			sum += float64(t.Ratings[o.opponent-1]) + margin
			pairings++
		}
	}
	if pairings == 0 {
		return 0
	}
	return quartersPerWhole * Quarters(math.Round(sum/pairings))
}

func (o outing) term(value Quarters) Term {
	return Term{Round: o.round, Opponent: o.opponent, Value: value}
}

func total(terms []Term) Quarters {
	var sum Quarters
	for _, term := range terms {
		if !term.Dropped {
			sum += term.Value
		}
	}
	return sum
}
