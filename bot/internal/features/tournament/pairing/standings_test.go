package pairing

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"xobot/game/sharedtest"
)

func rowOf(rows []Standing, s Seed) Standing {
	return rows[slices.IndexFunc(rows, func(row Standing) bool { return row.Seed == s })]
}

// fideExercise is the crosstable of tec.fide.com/2024/03/18/tie-break-exercise.
func fideExercise(t *testing.T) Event {
	t.Helper()
	lines, err := csv.NewReader(bytes.NewReader(sharedtest.Read(t, "data/fide-exercise-2023.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	// Each pairing is taken from the line of its starter, or of its winner by forfeit.
	signs := map[string]string{"+W": ">", "=W": "=", "-W": "<", "+F": "f", "+BYE": "b", "=BYE": "h"}
	rounds := make([]string, len(lines[0])-1)
	for _, line := range lines[1:] {
		for r, cell := range line[1:] {
			code := strings.TrimRight(cell, "0123456789")
			if sign, ok := signs[code]; ok {
				rounds[r] += " " + line[0] + sign + cell[len(code):]
			}
		}
	}
	return newEvent(Swiss, len(lines)-1, rounds...)
}

func TestPublishedCrosstable(t *testing.T) {
	e := fideExercise(t)
	rows, adjusted := e.Standings([]TieBreak{Buchholz, CutOne, Median, Berger}), e.table().adjusted
	// Points, adjusted score and the four tie-breaks. The 2026 rule changes those of 4, 6 and 11.
	for s, want := range map[Seed][]float64{
		1:  {3.5, 3.5, 12.5, 11, 7, 8},
		2:  {4, 4, 13, 12, 8.5, 9.5},
		3:  {3.5, 3.5, 15.5, 13, 9, 10.5},
		4:  {3.5, 3.5, 14, 11.5, 8, 9.25},
		5:  {2.5, 2.5, 8.5, 7.5, 5, 4.25},
		6:  {3, 3, 11.5, 10.5, 7, 6},
		7:  {1.5, 1.5, 14.5, 12.5, 8.5, 3.25},
		8:  {2.5, 2.5, 13.5, 12, 8.5, 5.25},
		9:  {1.5, 1.5, 9, 7.5, 4, 2.25},
		10: {1, 1, 13, 11.5, 7.5, 1.5},
		11: {2.5, 2.5, 12.5, 11, 7.5, 4.75},
		12: {2, 3, 11.5, 9.5, 6, 4},
		13: {1.5, 1.5, 14, 12, 8.5, 4.25},
		14: {2, 2, 11, 9, 6, 4.5},
		15: {2, 2, 12, 11, 7.5, 3.5},
		16: {3.5, 3.5, 12.5, 11, 7, 7.25},
	} {
		row := rowOf(rows, s)
		got := []float64{float64(row.Points) / 2, float64(adjusted[s]) / 2}
		for _, value := range row.TieBreaks {
			got = append(got, float64(value)/4)
		}
		if !slices.Equal(got, want) {
			t.Errorf("player %d: got %v, want %v", s, got, want)
		}
	}
}

func TestBergerShowsWhatAByeIsWorth(t *testing.T) {
	want := []Term{
		{Round: 1, Opponent: 14}, {Round: 2, Opponent: 3}, {Round: 3, Unplayed: true, Value: 10},
		{Round: 4, Opponent: 10, Value: 4}, {Round: 5, Opponent: 8, Value: 10},
	}
	if got := fideExercise(t).Explain(6, Berger, nil); !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestStandings(t *testing.T) {
	for name, c := range map[string]struct {
		event Event
		order []TieBreak
		// want is rank, seed, points and tie-breaks, row by row.
		want string
	}{
		"a forfeit counts in a round robin's direct encounter": {
			newEvent(RoundRobin, 4, "1>4 2>3", "4<3 1F2", "2<4 3<1"), []TieBreak{Direct},
			"1. 2 2 1, 2. 1 2 0, 3. 3 1 1, 4. 4 1 0"},
		"but not in a Swiss": {
			newEvent(Swiss, 3, "2f1", "1>3"), []TieBreak{Direct}, "1. 1 1 0, 1. 2 1 0, 3. 3 0 0"},
		"direct encounter needs all to have met": {
			newEvent(Swiss, 4, "1>2 3>4", "2>4"), []TieBreak{Direct}, "1. 1 1 0, 1. 2 1 0, 1. 3 1 0, 4. 4 0 0"},
		"it is among those still level": {
			newEvent(Swiss, 4, "2>1", "1>4 3b"), []TieBreak{Wins, Direct},
			"1. 2 1 1 1, 2. 1 1 1 0, 3. 3 1 0 0, 4. 4 0 0 0"},
		"a rest adds nothing, and a forfeit is as if played": {
			newEvent(RoundRobin, 3, "2>3 1r", "1f2 3r", "3=1 2r"), []TieBreak{Buchholz, Berger, Wins},
			"1. 1 1.5 1.5 1.25 1, 2. 2 1 2 0.5 1, 3. 3 0.5 2.5 0.75 0"},
		"early wins lead on progressive": {
			newEvent(Swiss, 2, "1<2", "1>2"), []TieBreak{Progressive}, "1. 2 1 2, 2. 1 1 1"},
		"a match in play does not count": {
			newEvent(Swiss, 4, "1>3 2>4", "1-2 3>4"), []TieBreak{Buchholz},
			"1. 1 1 1, 1. 3 1 1, 3. 2 1 0, 4. 4 0 2"},
		"an arena goes by performance": {
			newEvent(Arena, 5, "1>4 2>3"), Arena.DefaultTieBreaks(),
			"1. 2 2 2380, 2. 1 2 2370, 3. 4 0 1600, 4. 3 0 1590, 5. 5 0 0"},
		"a knockout goes by the round reached": {
			newEvent(Knockout, 5, "4>5 1b 2b 3b", "1<4 2>3", "2>4"), nil, "1. 2 3, 2. 4 2, 3. 1 1, 3. 3 1, 5. 5 0"},
		"those still playing lead those knocked out": {
			newEvent(Knockout, 4, "1<4 2-3"), nil, "1. 4 1, 2. 2 0, 2. 3 0, 4. 1 0"},
		"before the start": {newEvent(Swiss, 2), Swiss.DefaultTieBreaks(), "1. 1 0 0 0 0 0, 1. 2 0 0 0 0 0"},
		"no players":       {newEvent(RoundRobin, 0), RoundRobin.DefaultTieBreaks(), ""},
	} {
		var lines []string
		for _, row := range c.event.Standings(c.order) {
			line := fmt.Sprintf("%d. %d %g", row.Rank, row.Seed, float64(row.Points)/2)
			for _, value := range row.TieBreaks {
				line += fmt.Sprintf(" %g", float64(value)/4)
			}
			lines = append(lines, line)
		}
		if got := strings.Join(lines, ", "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestExplanationsAddUp(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 7))
		e := newEvent([]Format{Swiss, RoundRobin, Knockout, Arena}[seed%4], 6+rng.IntN(5))
		for range 5 {
			if round, _ := e.Pair(everyone(e, Seed(1+rng.IntN(12)))); round != nil {
				play(&e, round, rng, ">><<==fFxv")
			}
		}
		order := []TieBreak{Median, Buchholz, CutOne, Berger, Progressive, Direct, Wins}
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for _, row := range e.Standings(order) {
			for i, tieBreak := range order {
				if terms := e.Explain(row.Seed, tieBreak, order); total(terms) != row.TieBreaks[i] {
					t.Fatalf("seed %d: %s of %d is %d, from %+v", seed, tieBreak, row.Seed, row.TieBreaks[i], terms)
				}
			}
		}
	}
}

func TestNothingToExplain(t *testing.T) {
	e := newEvent(Swiss, 2, "1>2")
	if terms := slices.Concat(e.Explain(1, Performance, nil), e.Explain(3, Berger, nil)); terms != nil {
		t.Errorf("got %+v", terms)
	}
}
