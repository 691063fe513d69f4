package pairing

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// referee judges a Swiss round by trying every way to pair it.
type referee struct {
	points, gifts map[Seed]int
	met           map[[2]Seed]bool
	records       []record
}

// flaws are a round's squared gaps in points and its refused starter claims.
type flaws struct{ gaps, clashes int }

func newReferee(e Event) referee {
	r := referee{map[Seed]int{}, map[Seed]int{}, map[[2]Seed]bool{}, e.records()}
	for _, m := range slices.Concat(e.Rounds...) {
		pair := [2]Seed{m.First, m.Second}
		for side, s := range pair {
			r.points[s] += int(m.Points[side])
			if m.Kind == Played {
				r.met[[2]Seed{s, pair[1-side]}] = true
			} else if m.Points[side] == 2 {
				r.gifts[s]++
			}
		}
	}
	return r
}

func (r referee) add(f flaws, a, b Seed) flaws {
	gap := r.points[a] - r.points[b]
	return flaws{f.gaps + gap*gap, f.clashes + int(clash(r.records[a].claim(), r.records[b].claim()))}
}

func (r referee) leastFlaws(players []Seed) (best flaws, found bool) {
	for i := 1; i < len(players); i++ {
		if r.met[[2]Seed{players[0], players[i]}] {
			continue
		}
		f, ok := r.leastFlaws(slices.Concat(players[1:i], players[i+1:]))
		f = r.add(f, players[0], players[i])
		if ok && (!found || cmp.Or(f.gaps-best.gaps, f.clashes-best.clashes) < 0) {
			best, found = f, true
		}
	}
	return best, found || len(players) == 0
}

func (r referee) bestRound(present []Seed) (bye Seed, best flaws, found bool) {
	if len(present)%2 == 0 {
		best, found = r.leastFlaws(present)
		return 0, best, found
	}
	queue := slices.SortedFunc(slices.Values(present), func(a, b Seed) int {
		return cmp.Or(r.gifts[a]-r.gifts[b], r.points[a]-r.points[b], int(b-a))
	})
	for i, s := range queue {
		if best, found = r.leastFlaws(slices.Concat(queue[:i], queue[i+1:])); found {
			return s, best, true
		}
	}
	return 0, flaws{}, false
}

// judge reports how a round differs from the best there is.
func (r referee) judge(present []Seed, round []Match, err error) error {
	wantBye, want, possible := r.bestRound(present)
	if !possible && errors.Is(err, ErrNoPairing) {
		return nil
	}
	if !possible || err != nil {
		return fmt.Errorf("error %w where possible is %t", err, possible)
	}
	var bye Seed
	var got flaws
	var seated []Seed
	for i, m := range round {
		switch {
		case m.Kind == Bye && i == len(round)-1:
			bye, seated = m.First, append(seated, m.First)
		case r.met[[2]Seed{m.First, m.Second}]:
			return errors.New("a repeat")
		default:
			got, seated = r.add(got, m.First, m.Second), append(seated, m.First, m.Second)
		}
	}
	if slices.Sort(seated); bye != wantBye || got != want || !slices.Equal(seated, present) {
		return fmt.Errorf("bye %d, %+v; want bye %d, %+v for %v", bye, got, wantBye, want, present)
	}
	return nil
}

func TestSwissAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(3000) {
		rng := rand.New(rand.NewPCG(seed, 3))
		e := newEvent(Swiss, 2+rng.IntN(9))
		absence := 0.2 * float64(rng.IntN(2))
		for range len(e.Ratings) + 2 {
			present := slices.DeleteFunc(everyone(e), func(Seed) bool { return rng.Float64() < absence })
			if len(present) < 2 {
				continue
			}
			round, err := e.Pair(present)
			if fault := newReferee(e).judge(present, round, err); fault != nil {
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
	e := newEvent(Swiss, players)
	for range rounds {
		play(&e, mustPair(t, e, everyone(e)), rng, ">>>><<<<=")
	}
	return e
}

func TestSafeRoundsCanBePaired(t *testing.T) {
	for seed := range uint64(300) {
		players := 2 + int(seed%15)
		e := swissAfter(t, players, SafeRounds(players), seed)
		if got := len(e.Rounds[len(e.Rounds)-1]); got != (players+1)/2 {
			t.Fatalf("seed %d: %d matches for %d players", seed, got, players)
		}
	}
}

func TestStarterClaims(t *testing.T) {
	for history, want := range map[string]claim{
		"": 0, "f": 0, "1": -strongClaim, "2": strongClaim, "12": mildClaim, "21": -mildClaim, "2f1": -mildClaim,
		"11": -urgentClaim, "1122": urgentClaim, "2212": urgentClaim, "222": urgentClaim + 1, "121": -strongClaim,
	} {
		var rounds []string
		for _, side := range history {
			rounds = append(rounds, map[rune]string{'1': "1>2", '2': "2>1", 'f': "1f2"}[side])
		}
		if got := newEvent(Swiss, 2, rounds...).records()[1].claim(); got != want {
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
