package pairing

import (
	"cmp"
	"slices"
)

// entrant is a player as a Swiss round sees them.
type entrant struct {
	seed       Seed
	points     Halves
	preference preference
	// unplayedWins counts byes and pairings won by forfeit.
	unplayedWins int
	// met is indexed by Seed.
	met []bool
}

func (e Event) pairSwiss(present []Seed) ([]Match, error) {
	cards := e.scorecards()
	field := e.swissField(cards, present)
	var byes []Match
	if len(field)%2 == 1 {
		i, ok := chooseBye(field)
		if !ok {
			return nil, ErrNoPairing
		}
		byes = append(byes, e.bye(field[i].seed))
		field = slices.Delete(field, i, i+1)
	}
	mates, ok := cheapestMatching(len(field), swissCost(field))
	if !ok {
		return nil, ErrNoPairing
	}
	var round []Match
	for i, j := range mates {
		if i < j {
			round = append(round, newMatch(cards, field[i].seed, field[j].seed, len(round)))
		}
	}
	return append(round, byes...), nil
}

// PairAround is Pair for a Swiss round of which some pairings and byes are fixed, all among the players who are present.
func (e Event) PairAround(present []Seed, fixed []Match) (round []Match, err error) {
	if len(fixed) == 0 || len(present) < 2 {
		return e.Pair(present)
	}
	rest := slices.DeleteFunc(slices.Clone(present), func(s Seed) bool {
		return slices.ContainsFunc(fixed, func(m Match) bool { return m.First == s || m.Second == s })
	})
	if len(rest) == 1 {
		round = []Match{e.bye(rest[0])}
	} else if len(rest) > 1 {
		if round, err = e.Pair(rest); err != nil {
			return nil, err
		}
	}
	place := map[Seed]int{}
	for i, p := range e.swissField(e.scorecards(), present) {
		place[p.seed] = i
	}
	board := func(m Match) int {
		if m.Second == 0 {
			return len(present) + place[m.First]
		}
		return min(place[m.First], place[m.Second])
	}
	round = append(round, fixed...)
	slices.SortFunc(round, func(a, b Match) int { return cmp.Compare(board(a), board(b)) })
	return round, nil
}

// swissField gives the players in order of points and then of seed.
func (e Event) swissField(cards []scorecard, present []Seed) []entrant {
	field := make([]entrant, len(present))
	for i, s := range present {
		p := entrant{seed: s, points: e.pointsOf(s, cards[s]), met: make([]bool, len(cards))}
		// Over an even number of games each player starts half of them, whoever goes first.
		if max(e.Games, 1)%2 == 1 {
			p.preference = cards[s].preference()
		}
		for _, r := range cards[s] {
			if r.kind == Played {
				p.met[r.opponent] = true
			} else if r.kind == Bye || r.kind == Forfeited && r.won() {
				p.unplayedWins++
			}
		}
		field[i] = p
	}
	slices.SortFunc(field, func(a, b entrant) int {
		return cmp.Or(cmp.Compare(b.points, a.points), cmp.Compare(a.seed, b.seed))
	})
	return field
}

// chooseBye finds, among those without whom the rest can be paired, the lowest player with the fewest
// unplayed wins. The bye joins the field as one more opponent, and the only one who costs anything.
func chooseBye(field []entrant) (int, bool) {
	n := len(field)
	mates, ok := cheapestMatching(n+1, func(i, j int) cost {
		switch {
		case j == n:
			return cost(field[i].unplayedWins*n + n - 1 - i)
		case field[i].met[field[j].seed]:
			return forbidden
		}
		return 0
	})
	if !ok {
		return 0, false
	}
	return mates[n], true
}

// swissCost prices a pair by the gap in points, then by starter preferences, then by how far it is from top
// half against bottom half. A unit of each outweighs a whole round's worth of the next.
func swissCost(field []entrant) func(i, j int) cost {
	n := cost(len(field))
	conflictUnit := n*n + 1
	gapUnit := conflictUnit * (cost(urgentPreference)*n/2 + 1)
	groups := scoreGroups(field)
	return func(i, j int) cost {
		a, b := &field[i], &field[j]
		if a.met[b.seed] {
			return forbidden
		}
		gap := cost(a.points - b.points)
		displacement := j - i - 1
		if gap == 0 {
			displacement = groups[i].displacement(i, j)
		}
		return gap*gap*gapUnit + cost(conflict(a.preference, b.preference))*conflictUnit + cost(displacement)
	}
}

// scoreGroup is a run of players on equal points, less those at either end who would meet a neighbouring
// group if nothing stood in the way. Its bottom half has half players and begins at middle.
type scoreGroup struct{ middle, half int }

// scoreGroups gives each player's group.
func scoreGroups(field []entrant) []scoreGroup {
	groups := make([]scoreGroup, 0, len(field))
	for start, end := 0, 0; start < len(field); start = end {
		for end < len(field) && field[end].points == field[start].points {
			end++
		}
		first := roundUpToEven(start)
		half := (end - first) / 2
		for range end - start {
			groups = append(groups, scoreGroup{middle: first + half, half: half})
		}
	}
	return groups
}

// displacement is 0 for players at the same position in opposite halves, and under twice the size of the field for any others.
func (g scoreGroup) displacement(i, j int) int {
	d := abs(j - i - g.half)
	if (i < g.middle) == (j < g.middle) {
		d += g.half
	}
	return d
}
