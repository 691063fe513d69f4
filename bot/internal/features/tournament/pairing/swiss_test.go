package pairing

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// bruteForce judges a Swiss round by trying every way to pair it.
type bruteForce struct {
	points, unplayedWins map[Seed]int
	met                  map[[2]Seed]bool
	cards                []scorecard
}

// penalties are a round's squared gaps in points and its refused starter preferences.
type penalties struct{ gaps, conflicts int }

func newBruteForce(e Event) bruteForce {
	bf := bruteForce{map[Seed]int{}, map[Seed]int{}, map[[2]Seed]bool{}, e.scorecards()}
	for _, m := range slices.Concat(e.Rounds...) {
		pair := [2]Seed{m.First, m.Second}
		for side, s := range pair {
			bf.points[s] += int(m.Points[side])
			if m.Kind == Played {
				bf.met[[2]Seed{s, pair[1-side]}] = true
			} else if m.Points[side] == 2 {
				bf.unplayedWins[s]++
			}
		}
	}
	return bf
}

func (bf bruteForce) add(p penalties, a, b Seed) penalties {
	gap := bf.points[a] - bf.points[b]
	return penalties{p.gaps + gap*gap, p.conflicts + int(conflict(bf.cards[a].preference(), bf.cards[b].preference()))}
}

func (bf bruteForce) leastPenalties(players []Seed) (best penalties, found bool) {
	for i := 1; i < len(players); i++ {
		if bf.met[[2]Seed{players[0], players[i]}] {
			continue
		}
		p, ok := bf.leastPenalties(slices.Concat(players[1:i], players[i+1:]))
		p = bf.add(p, players[0], players[i])
		if ok && (!found || cmp.Or(p.gaps-best.gaps, p.conflicts-best.conflicts) < 0) {
			best, found = p, true
		}
	}
	return best, found || len(players) == 0
}

func (bf bruteForce) bestRound(present []Seed) (bye Seed, best penalties, found bool) {
	if len(present)%2 == 0 {
		best, found = bf.leastPenalties(present)
		return 0, best, found
	}
	queue := slices.SortedFunc(slices.Values(present), func(a, b Seed) int {
		return cmp.Or(bf.unplayedWins[a]-bf.unplayedWins[b], bf.points[a]-bf.points[b], int(b-a))
	})
	for i, s := range queue {
		best, found = bf.leastPenalties(slices.Concat(queue[:i], queue[i+1:]))
		if found {
			return s, best, true
		}
	}
	return 0, penalties{}, false
}

// judge reports how a round differs from the best there is.
func (bf bruteForce) judge(present []Seed, round []Match, err error) error {
	wantBye, want, possible := bf.bestRound(present)
	if !possible && errors.Is(err, ErrNoPairing) {
		return nil
	}
	if !possible || err != nil {
		return fmt.Errorf("error %w where possible is %t", err, possible)
	}
	var bye Seed
	var got penalties
	var seated []Seed
	for i, m := range round {
		switch {
		case m.Kind == Bye && i == len(round)-1:
			bye, seated = m.First, append(seated, m.First)
		case bf.met[[2]Seed{m.First, m.Second}]:
			return errors.New("a repeat")
		default:
			got, seated = bf.add(got, m.First, m.Second), append(seated, m.First, m.Second)
		}
	}
	slices.Sort(seated)
	if bye != wantBye || got != want || !slices.Equal(seated, present) {
		return fmt.Errorf("bye %d, %+v; want bye %d, %+v for %v", bye, got, wantBye, want, present)
	}
	return nil
}

func TestSwissAgreesWithBruteForce(t *testing.T) {
	for seed := range seedCount(3000) {
		rng := rand.New(rand.NewPCG(seed, 3))
		e := newTournament(Swiss, 2+rng.IntN(9))
		absence := 0.2 * float64(rng.IntN(2))
		for range len(e.Ratings) + 2 {
			present := slices.DeleteFunc(everyone(e), func(Seed) bool { return rng.Float64() < absence })
			if len(present) < 2 {
				continue
			}
			round, err := e.Pair(present)
			if fault := newBruteForce(e).judge(present, round, err); fault != nil {
				t.Fatalf("seed %d, round %d, %q: %v", seed, len(e.Rounds)+1, write(round), fault)
			}
			if err != nil {
				break
			}
			play(&e, round, rng, ">>>>>><<<<<<===fFx")
		}
	}
}

// swissAfter is a Swiss with random results in which everyone has been present.
func swissAfter(t testing.TB, players, rounds int, seed uint64) Event {
	rng := rand.New(rand.NewPCG(seed, 4))
	e := newTournament(Swiss, players)
	for range rounds {
		play(&e, mustPair(t, e, everyone(e)), rng, ">>>><<<<=")
	}
	return e
}

func TestSafeRoundsCanBePaired(t *testing.T) {
	for seed := range seedCount(300) {
		players := 2 + int(seed%15)
		e := swissAfter(t, players, SafeRounds(players), seed)
		if got := len(e.Rounds[len(e.Rounds)-1]); got != (players+1)/2 {
			t.Fatalf("seed %d: %d matches for %d players", seed, got, players)
		}
	}
}

func TestStarterPreferences(t *testing.T) {
	for history, want := range map[string]preference{
		"": 0, "f": 0, "1": -strongPreference, "2": strongPreference,
		"12": mildPreference, "21": -mildPreference, "2f1": -mildPreference,
		"11": -urgentPreference, "1122": urgentPreference, "2212": urgentPreference,
		"222": urgentPreference + 1, "121": -strongPreference,
	} {
		var rounds []string
		for _, side := range history {
			rounds = append(rounds, map[rune]string{'1': "1>2", '2': "2>1", 'f': "1f2"}[side])
		}
		if got := newTournament(Swiss, 2, rounds...).scorecards()[1].preference(); got != want {
			t.Errorf("after %q: %d, want %d", history, got, want)
		}
	}
}

func BenchmarkSwissLateRound(b *testing.B) {
	for _, c := range []struct{ players, round int }{{32, 5}, {500, 9}, {501, 9}, {500, 20}} {
		b.Run(fmt.Sprintf("players=%d/round=%d", c.players, c.round), func(b *testing.B) {
			e := swissAfter(b, c.players, c.round-1, 1)
			present := everyone(e)
			b.ReportAllocs()
			for b.Loop() {
				mustPair(b, e, present)
			}
		})
	}
}
