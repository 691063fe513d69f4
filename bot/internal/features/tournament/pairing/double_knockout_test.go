package pairing

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// playDouble plays a double knockout to its end, with results whose signs are given. between is called after each round.
func playDouble(t *testing.T, players int, rng *rand.Rand, signs string, between func(e *Event, away *[]Seed)) Event {
	t.Helper()
	e, away := newTournament(DoubleKnockout, players), []Seed(nil)
	for round := mustPair(t, e, everyone(e)); round != nil; round = mustPair(t, e, everyone(e, away...)) {
		play(&e, round, rng, signs)
		if between != nil {
			between(&e, &away)
		}
		seen := map[Seed]bool{}
		for _, m := range e.Rounds[len(e.Rounds)-1] {
			if m.First == m.Second || seen[m.First] || seen[m.Second] || len(e.Rounds) > 4*players {
				t.Fatalf("%d players, round %d: %s", players, len(e.Rounds), write(round))
			}
			seen[m.First], seen[m.Second] = true, true
		}
	}
	return e
}

// defeats counts each player's, and says who was in a pairing that both forfeited.
func defeats(e Event) (lost map[Seed]int, bothAway map[Seed]bool) {
	lost, bothAway = map[Seed]int{}, map[Seed]bool{}
	for _, m := range slices.Concat(e.Rounds...) {
		if m.winner() == 0 {
			bothAway[m.First], bothAway[m.Second] = true, true
		} else {
			lost[m.First+m.Second-m.winner()]++
		}
	}
	return lost, bothAway
}

func TestDoubleKnockoutsEndWithEveryoneButTheWinnerBeatenTwice(t *testing.T) {
	places := []int{1, 2, 3, 4, 5, 7, 9, 13, 17, 25, 33, 49, 65, 97, 129, 193, 257, 385}
	sizes := []int{100, 257, 512}
	for players := 2; players <= 64; players++ {
		sizes = append(sizes, players)
	}
	for _, players := range sizes {
		most := newTournament(DoubleKnockout, players).TotalRounds()
		for seed := range seedCount(100) {
			e := playDouble(t, players, rand.New(rand.NewPCG(seed, uint64(players))), "><><fF", nil)
			lost, _ := defeats(e)
			for i, row := range e.Standings(nil) {
				above, _ := slices.BinarySearch(places, i+2)
				if row.Rank != places[above-1] || (i > 0) != (lost[row.Seed] == 2) || lost[row.Seed] > 2 {
					t.Fatalf("%d players, seed %d: row %d is %+v, with %d defeats", players, seed, i+1, row, lost[row.Seed])
				}
			}
			champion := e.DoubleBracket().Champion
			if champion != e.Standings(nil)[0].Seed || len(e.Rounds) != most-1+lost[champion] || e.TotalRounds() != len(e.Rounds) {
				t.Fatalf("%d players, seed %d: %d wins after %d of at most %d rounds", players, seed, champion, len(e.Rounds), most)
			}
		}
	}
}

func TestDoubleKnockoutsWithNoShowsAndWithdrawals(t *testing.T) {
	for players := 2; players <= 64; players++ {
		for seed := range seedCount(100) {
			rng := rand.New(rand.NewPCG(seed, uint64(players)))
			e := playDouble(t, players, rng, "><><><><fFx", func(_ *Event, away *[]Seed) {
				*away = append(*away, Seed(rng.IntN(2*players)))
			})
			lost, bothAway := defeats(e)
			champion := e.DoubleBracket().Champion
			for _, row := range e.Standings(nil) {
				if s := row.Seed; (row.Rank == 1) != (s == champion) || !bothAway[s] && (lost[s] == 2) == (s == champion) || lost[s] > 2 {
					t.Fatalf("%d players, seed %d: %+v has %d defeats, and %d won", players, seed, row, lost[s], champion)
				}
			}
		}
	}
}

func TestDoubleKnockoutsSurviveCorrections(t *testing.T) {
	for players := 2; players <= 24; players++ {
		for seed := range seedCount(300) {
			rng := rand.New(rand.NewPCG(seed, uint64(players)))
			e := playDouble(t, players, rng, "><><><x", func(e *Event, _ *[]Seed) {
				r, last := rng.IntN(len(e.Rounds)), len(e.Rounds)-1
				m, shape := &e.Rounds[r][rng.IntN(len(e.Rounds[r]))], notation()["><=x"[rng.IntN(4)]]
				m.Kind, m.Points = shape.Kind, shape.Points
				if r < last && rng.IntN(2) == 0 {
					stale, fresh := e.PairDoubleAgain(*m, everyone(*e))
					kept := slices.DeleteFunc(e.Rounds[last], func(m Match) bool { return slices.Contains(stale, m) })
					if e.Rounds = e.Rounds[:last]; len(kept)+len(fresh) > 0 {
						play(e, append(kept, fresh...), rng, "><")
					}
				}
			})
			rows, slots := e.Standings(nil), map[Slot]bool{}
			for _, m := range slices.Concat(e.Rounds...) {
				if slots[m.Slot] {
					t.Fatalf("%d players, seed %d: slot %d was paired twice", players, seed, m.Slot)
				}
				slots[m.Slot] = true
			}
			if rows[1].Rank == 1 || len(e.Prospects()) > 0 {
				t.Fatalf("%d players, seed %d: it ended with %v, and %v to play", players, seed, rows, e.Prospects())
			}
		}
	}
}

func TestNobodyMeetsAgainEarlyInTheLosersBracket(t *testing.T) {
	for players, levels := range map[int]int{8: 2, 16: 3, 32: 4, 64: 5} {
		for seed := range seedCount(500) {
			b := playDouble(t, players, rand.New(rand.NewPCG(seed, 1)), "><", nil).DoubleBracket()
			met := map[[2]Seed]bool{}
			for _, m := range slices.Concat(slices.Concat(b.Winners, b.Losers[:levels])...) {
				pair := [2]Seed{min(m.First, m.Second), max(m.First, m.Second)}
				if met[pair] {
					t.Fatalf("%d players, seed %d: %v meet again", players, seed, pair)
				}
				met[pair] = true
			}
		}
	}
}

func TestMostRoundsOfADoubleKnockout(t *testing.T) {
	for players, want := range map[int]int{0: 0, 1: 0, 2: 3, 3: 5, 4: 5, 5: 6, 8: 7, 16: 9, 64: 13, 512: 19} {
		if got := newTournament(DoubleKnockout, players).TotalRounds(); got != want {
			t.Errorf("%d players have at most %d rounds, want %d", players, got, want)
		}
	}
}
