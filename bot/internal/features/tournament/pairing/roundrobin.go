package pairing

import "slices"

// Fixtures gives any round of a round robin, counted from 1, as it is if everyone is present.
func (e Event) Fixtures(round int) []Match {
	everyone := make([]Seed, len(e.Ratings))
	for i := range everyone {
		everyone[i] = Seed(i + 1)
	}
	e.Rounds = make([][]Match, round-1)
	return e.pairRoundRobin(everyone)
}

func (e Event) pairRoundRobin(present []Seed) []Match {
	size := roundUpToEven(len(e.Ratings))
	perCycle := size - 1
	cycle, r := len(e.Rounds)/perCycle, len(e.Rounds)%perCycle
	// Swapping the first cycle's last two rounds saves a player from starting three times running.
	if e.Cycles > 1 && cycle == 0 && perCycle > 1 && r >= perCycle-2 {
		r = 2*perCycle - 3 - r
	}
	var round, rests []Match
	for _, pair := range bergerRound(size, r) {
		if cycle%2 == 1 {
			pair[0], pair[1] = pair[1], pair[0]
		}
		if e.has(pair[0]) && e.has(pair[1]) {
			round = append(round, e.scheduledMatch(pair, present))
		} else if s := min(pair[0], pair[1]); slices.Contains(present, s) {
			rests = append(rests, Match{First: s, Kind: Rest, Done: true})
		}
	}
	return append(round, rests...)
}

// scheduledMatch is the match of two players, forfeited if either is not present.
func (e Event) scheduledMatch(pair [2]Seed, present []Seed) Match {
	m := Match{First: pair[0], Second: pair[1], Kind: Played}
	if slices.Contains(present, m.First) && slices.Contains(present, m.Second) {
		return m
	}
	m.Kind, m.Done = Forfeited, true
	for side, s := range pair {
		if slices.Contains(present, s) {
			m.Points[side] = e.fullPoints()
		}
	}
	return m
}

// bergerRound is round r, from 0, of the Berger table for an even number of players, starters first.
func bergerRound(size, r int) [][2]Seed {
	circle := size - 1
	pivot := r * size / 2
	at := func(offset int) Seed { return Seed((pivot+offset+circle)%circle + 1) }
	pairs := [][2]Seed{{at(0), Seed(size)}}
	if r%2 == 1 {
		pairs[0] = [2]Seed{Seed(size), at(0)}
	}
	for i := 1; i < size/2; i++ {
		pairs = append(pairs, [2]Seed{at(i), at(-i)})
	}
	return pairs
}
