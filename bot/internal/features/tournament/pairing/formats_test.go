package pairing

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// schedule plays an event out and writes each round as it was paired.
func schedule(t *testing.T, e *Event) string {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 5))
	var rounds []string
	for round := mustPair(t, *e, everyone(*e)); round != nil; round = mustPair(t, *e, everyone(*e)) {
		rounds = append(rounds, write(round))
		play(e, round, rng, "><")
	}
	return strings.Join(rounds, " / ")
}

func TestBergerTables(t *testing.T) {
	for _, c := range []struct {
		players, cycles int
		want            string
	}{
		{2, 2, "1-2 / 2-1"},
		{3, 1, "2-3 1r / 1-2 3r / 3-1 2r"},
		{4, 1, "1-4 2-3 / 4-3 1-2 / 2-4 3-1"},
		{4, 2, "1-4 2-3 / 2-4 3-1 / 4-3 1-2 / 4-1 3-2 / 3-4 2-1 / 4-2 1-3"},
		{5, 1, "2-5 3-4 1r / 5-3 1-2 4r / 3-1 4-5 2r / 1-4 2-3 5r / 4-2 5-1 3r"},
		{6, 1, "1-6 2-5 3-4 / 6-4 5-3 1-2 / 2-6 3-1 4-5 / 6-5 1-4 2-3 / 3-6 4-2 5-1"},
		{6, 2, "1-6 2-5 3-4 / 6-4 5-3 1-2 / 2-6 3-1 4-5 / 3-6 4-2 5-1 / 6-5 1-4 2-3 / " +
			"6-1 5-2 4-3 / 4-6 3-5 2-1 / 6-2 1-3 5-4 / 5-6 4-1 3-2 / 6-3 2-4 1-5"},
		{8, 1, "1-8 2-7 3-6 4-5 / 8-5 6-4 7-3 1-2 / 2-8 3-1 4-7 5-6 / 8-6 7-5 1-4 2-3 / " +
			"3-8 4-2 5-1 6-7 / 8-7 1-6 2-5 3-4 / 4-8 5-3 6-2 7-1"},
	} {
		e := newEvent(RoundRobin, c.players)
		e.Cycles = c.cycles
		if got := schedule(t, &e); got != c.want {
			t.Errorf("%d players, %d cycles:\n got %s\nwant %s", c.players, c.cycles, got, c.want)
		}
	}
}

func TestDoubleRoundRobinIsFair(t *testing.T) {
	for players := 2; players <= 20; players++ {
		e := newEvent(RoundRobin, players)
		e.Cycles = 2
		schedule(t, &e)
		starts := map[[2]Seed]int{}
		sides := map[Seed]string{}
		for _, m := range slices.Concat(e.Rounds...) {
			if m.Kind == Rest {
				sides[m.First] += "r"
				continue
			}
			starts[[2]Seed{m.First, m.Second}]++
			sides[m.First] += "1"
			sides[m.Second] += "2"
		}
		if len(starts) != players*(players-1) {
			t.Errorf("%d players: %d ordered pairs", players, len(starts))
		}
		for s, side := range sides {
			if len(side) != e.TotalRounds() || strings.Contains(side, "111") || strings.Contains(side, "222") {
				t.Errorf("%d players: seed %d has %s", players, s, side)
			}
		}
	}
}

func TestBracket(t *testing.T) {
	for name, c := range map[string]struct {
		event Event
		want  string
	}{
		"before the start": {newEvent(Knockout, 8), "1-8 4-5 2-7 3-6 / 0-0 0-0 / 0-0"},
		"in mid-round":     {newEvent(Knockout, 6, "3<6 5-4 1b 2b"), "1b 5-4 2b 3<6 / 1-0 2-6 / 0-0"},
		"an empty match":   {newEvent(Knockout, 4, "2>3"), "0? 2>3 / 0-2"},
		"a correction leaves the next round as published": {
			newEvent(Knockout, 4, "1<4 2>3", "2-1"), "1<4 2>3 / 2-1"},
		"no bracket": {newEvent(Swiss, 4), ""},
	} {
		var rounds []string
		for _, round := range c.event.Bracket() {
			rounds = append(rounds, write(round))
		}
		if got := strings.Join(rounds, " / "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestKnockoutLeavesOneUnbeaten(t *testing.T) {
	for players := 2; players <= 40; players++ {
		e := newEvent(Knockout, players)
		schedule(t, &e)
		played := slices.DeleteFunc(slices.Concat(e.Rounds...), func(m Match) bool { return m.Kind == Bye })
		rows := e.Standings(nil)
		if len(played) != players-1 || rows[0].Seed != played[len(played)-1].winner() || rows[1].Rank != 2 {
			t.Errorf("%d players: %s gives %v", players, write(played), rows)
		}
	}
}

func TestArenaScoring(t *testing.T) {
	for results, want := range map[string]Halves{
		">": 2, "=": 1, "<": 0, ">>=": 6, ">>>>": 12, ">><>": 6, ">>=>": 8, "ff>": 8, ">>x>": 6, ">>v>": 8, ">>-": 4,
		"s": 0, ">>s>": 6, "===": 1, "=<=": 1, "=>=": 4, "=l=": 2,
	} {
		var rounds []string
		for _, sign := range results {
			rounds = append(rounds, "1"+string(sign)+"2", "3>4")
		}
		if got := rowOf(newEvent(Arena, 4, rounds...).Standings(nil), 1).Points; got != 2*want {
			t.Errorf("%s makes %d halves, want %d", results, got, 2*want)
		}
	}
}

func TestArenaKeepsPlayersBusyWithoutRematches(t *testing.T) {
	for players := 3; players <= 12; players++ {
		rng := rand.New(rand.NewPCG(uint64(players), 6))
		e := newEvent(Arena, players)
		var playing []*Match
		last, games := map[Seed]Seed{}, map[Seed]int{}
		for range 20 * players {
			var busy []Seed
			for _, m := range playing {
				busy = append(busy, m.First, m.Second)
			}
			round := mustPair(t, e, everyone(e, busy...))
			for i, m := range round {
				if last[m.First] == m.Second || last[m.Second] == m.First {
					t.Fatalf("%d players: a rematch in %s", players, write(round))
				}
				last[m.First], last[m.Second] = m.Second, m.First
				games[m.First]++
				games[m.Second]++
				playing = append(playing, &round[i])
			}
			if round != nil {
				e.Rounds = append(e.Rounds, round)
			}
			if idle := players - 2*len(playing); idle > 2 {
				t.Fatalf("%d players: %d are left waiting", players, idle)
			}
			i := rng.IntN(len(playing))
			playing[i].Done, playing[i].Points[rng.IntN(2)] = true, 2
			playing = slices.Delete(playing, i, i+1)
		}
		for _, s := range everyone(e) {
			if games[s] < 20 {
				t.Errorf("%d players: seed %d had %d games, where the average is 40", players, s, games[s])
			}
		}
	}
}
