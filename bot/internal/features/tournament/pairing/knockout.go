package pairing

import (
	"cmp"
	"slices"
)

// Bracket gives a knockout's whole tree, round by round in bracket order, with 0 for places that are empty or not yet known.
// Published pairings stand even if a result is corrected later. They appear as published; in a round still to come, First is from
// the upper of the two matches that lead to it. Other formats have no bracket.
func (e Event) Bracket() [][]Match {
	if e.Format != Knockout {
		return nil
	}
	seeds := e.bracketOrder()
	position := make(map[Seed]int, len(seeds))
	for i, s := range seeds {
		position[s] = i
	}
	tree := make([][]Match, e.TotalRounds())
	for r := range tree {
		tree[r] = make([]Match, len(seeds)/2)
		if r < len(e.Rounds) {
			for _, m := range e.Rounds[r] {
				tree[r][position[m.First]>>(r+1)] = m
			}
		} else {
			for i := range tree[r] {
				tree[r][i] = Match{First: seeds[2*i], Second: seeds[2*i+1], Kind: Played}
				if r == 0 && seeds[2*i+1] == 0 {
					tree[r][i].Kind = Bye
				}
			}
		}
		seeds = seeds[:len(tree[r])]
		for i, m := range tree[r] {
			seeds[i] = m.winner()
		}
	}
	return tree
}

// bracketOrder lists the seeds down the bracket, so that the best meet as late as they can, with 0 for the
// places that fill it to a power of two.
func (e Event) bracketOrder() []Seed {
	seeds := []Seed{1}
	for range knockoutRounds(len(e.Ratings)) {
		wider := make([]Seed, 0, 2*len(seeds))
		for _, s := range seeds {
			wider = append(wider, s, Seed(2*len(seeds)+1)-s)
		}
		seeds = wider
	}
	for i, s := range seeds {
		if !e.has(s) {
			seeds[i] = 0
		}
	}
	return seeds
}

// winner is who goes on from a match, or 0 if nobody does yet.
func (m Match) winner() Seed {
	switch {
	case !m.Done || m.Points[0] == m.Points[1]:
		return 0
	case m.Points[0] > m.Points[1]:
		return m.First
	}
	return m.Second
}

func (e Event) pairKnockout(present []Seed) []Match {
	if len(e.Rounds) >= e.TotalRounds() {
		return nil
	}
	var pairs [][]Seed
	var byes []Seed
	remaining := 0
	for _, m := range e.Bracket()[len(e.Rounds)] {
		due := slices.DeleteFunc([]Seed{m.First, m.Second}, func(s Seed) bool { return s == 0 })
		remaining += len(due)
		due = slices.DeleteFunc(due, func(s Seed) bool { return !slices.Contains(present, s) })
		if len(due) == 2 {
			slices.Sort(due)
			pairs = append(pairs, due)
		} else {
			byes = append(byes, due...)
		}
	}
	if remaining < 2 {
		return nil
	}
	slices.SortFunc(pairs, func(a, b []Seed) int { return cmp.Compare(a[0], b[0]) })
	slices.Sort(byes)
	cards := e.scorecards()
	var round []Match
	for board, pair := range pairs {
		round = append(round, newMatch(cards, pair[0], pair[1], board))
	}
	for _, s := range byes {
		round = append(round, e.bye(s))
	}
	return round
}

// PairAgain is for a knockout's match of the round before the last, whose result has been corrected. If it now sends someone
// else on, or nobody, PairAgain gives the First of the last round's match that it led to, and what takes that one's place, which
// is nothing if no final is left to play. Otherwise it gives 0.
func (e Event) PairAgain(corrected Match, present []Seed) (stale Seed, fresh []Match) {
	last, order := len(e.Rounds)-1, e.bracketOrder()
	place := func(m Match) int { return slices.Index(order, m.First) >> (last + 1) }
	elsewhere := func(m Match) bool { return place(m) != place(corrected) }
	i := slices.IndexFunc(e.Rounds[last], func(m Match) bool { return !elsewhere(m) })
	if i < 0 {
		return 0, nil
	}
	published, due := e.Rounds[last][i], corrected.winner()
	if !slices.Contains(present, due) {
		due = 0
	}
	var went Seed
	for _, s := range []Seed{corrected.First, corrected.Second} {
		if s == published.First || s == published.Second {
			went = s
		}
	}
	if went == due || went == corrected.winner() && went != 0 {
		return 0, nil
	}
	e.Rounds = e.Rounds[:last]
	return published.First, slices.DeleteFunc(e.pairKnockout(present), elsewhere)
}

// progress orders a knockout's players: two steps for each round got through, and one for a pairing that is still in play.
// out is set for those who go no further.
func (t crosstable) progress(s Seed) (steps int, out bool) {
	r := t.cards[s].last()
	// A win that came by a correction takes nobody on whose opponent has been paired in their place.
	replaced := t.cards[r.opponent].last().round > r.round
	// A final that a correction has left level has no more deciders to play.
	bySeed := r.round == t.TotalRounds() && r.kind == Played && r.own == r.conceded && s < r.opponent
	switch {
	case r.round == 0:
		return 0, false
	case !r.done:
		return 2*r.round - 1, false
	case r.won() && !replaced || bySeed:
		return 2 * r.round, false
	default:
		return 2*r.round - 2, true
	}
}

// bestPlace is the highest rank that some level players can have. Losing a knockout's semi-final is third at best, even if
// nobody comes second.
func (t crosstable) bestPlace(tied []Standing) int {
	if t.Format != Knockout {
		return 1
	}
	for _, row := range tied {
		if steps, out := t.progress(row.Seed); out {
			return 1<<(t.TotalRounds()-steps/2-1) + 1
		}
	}
	return 1
}
