package pairing

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"xobot/game/sharedtest"
)

// seedCount gives how many random cases a property test runs: all of them if XOBOT_TEST_LONG is set, and otherwise
// a fifth. The race detector can find nothing in this package, which has no goroutines, so under it a few will do.
func seedCount(all uint64) uint64 {
	switch {
	case os.Getenv("XOBOT_TEST_LONG") != "":
		return all
	case sharedtest.UnderRace():
		return all / 50
	default:
		return all / 5
	}
}

// newTournament has the given rounds, each a list of matches: "1>2", "1<2" and "1=2" are results, "1-2" is
// in play, "1f2" is won by 1 by forfeit, "1x2" is forfeited by both, "1v2" is void, "1s2" and "1l2" are
// short and long draws, and "1b", "1h" and "1r" are a bye, a half bye and a rest.
func newTournament(format Format, players int, rounds ...string) Event {
	e := Event{Format: format, Games: 1, Planned: 99, Cycles: 1}
	for i := range players {
		e.Ratings = append(e.Ratings, 2000-10*i)
	}
	for _, text := range rounds {
		var round []Match
		for word := range strings.FieldsSeq(text) {
			i := strings.IndexFunc(word, func(r rune) bool { return r < '0' || r > '9' })
			m := notation()[word[i]]
			m.First, m.Second = seedOf(word[:i]), seedOf(word[i+1:])
			round = append(round, m)
		}
		e.Rounds = append(e.Rounds, round)
	}
	return e
}

func notation() map[byte]Match {
	return map[byte]Match{
		'-': {Kind: Played},
		'>': {Kind: Played, Done: true, Points: [2]Halves{2, 0}},
		'<': {Kind: Played, Done: true, Points: [2]Halves{0, 2}},
		'=': {Kind: Played, Done: true, Points: [2]Halves{1, 1}},
		's': {Kind: Played, Done: true, Points: [2]Halves{1, 1}, Short: true},
		'l': {Kind: Played, Done: true, Points: [2]Halves{1, 1}, Long: true},
		'v': {Kind: Played, Done: true},
		'f': {Kind: Forfeited, Done: true, Points: [2]Halves{2, 0}},
		'F': {Kind: Forfeited, Done: true, Points: [2]Halves{0, 2}},
		'x': {Kind: Forfeited, Done: true},
		'b': {Kind: Bye, Done: true, Points: [2]Halves{2, 0}},
		'h': {Kind: HalfBye, Done: true, Points: [2]Halves{1, 0}},
		'r': {Kind: Rest, Done: true},
	}
}

// seedOf is 0 for anything but a number.
func seedOf(text string) Seed {
	n, _ := strconv.Atoi(text)
	return Seed(n)
}

// write is a round in the notation of newTournament, with "?" for a match that it has no sign for.
func write(round []Match) string {
	var words []string
	for _, m := range round {
		sign := byte('?')
		for s, shape := range notation() {
			shape.First, shape.Second, shape.Slot = m.First, m.Second, m.Slot
			if shape == m {
				sign = s
			}
		}
		word := fmt.Sprintf("%d%c", m.First, sign)
		if m.Second != 0 || sign == '-' {
			word += strconv.Itoa(int(m.Second))
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// everyone is the whole field but those who are away.
func everyone(e Event, away ...Seed) []Seed {
	var seeds []Seed
	for s := Seed(1); e.has(s); s++ {
		if !slices.Contains(away, s) {
			seeds = append(seeds, s)
		}
	}
	return seeds
}

func mustPair(t testing.TB, e Event, present []Seed) []Match {
	t.Helper()
	round, err := e.Pair(present)
	if err != nil {
		t.Fatal(err)
	}
	return round
}

// play publishes a round and finishes its matches, each in one of the ways whose signs are given.
func play(e *Event, round []Match, rng *rand.Rand, signs string) {
	shapes := notation()
	for i, m := range round {
		if !m.Done {
			round[i] = shapes[signs[rng.IntN(len(signs))]]
			round[i].First, round[i].Second, round[i].Slot = m.First, m.Second, m.Slot
		}
	}
	e.Rounds = append(e.Rounds, round)
}

func TestPair(t *testing.T) {
	planned := func(e Event, rounds int) Event { e.Planned = rounds; return e }
	twoGames := func(e Event) Event { e.Games = 2; return e }
	for name, c := range map[string]struct {
		tournament Event
		away       []Seed
		want       string
		err        error
	}{
		"top half meets bottom half":     {tournament: newTournament(Swiss, 8), want: "1-5 6-2 3-7 8-4"},
		"the lowest seed has the bye":    {tournament: newTournament(Swiss, 5), want: "1-3 4-2 5b"},
		"the only round without repeats": {tournament: newTournament(Swiss, 4, "1>2 3>4", "1>3 2>4"), want: "4-1 3-2"},
		"equal scores meet, and starters alternate": {
			tournament: newTournament(Swiss, 8, "1>5 6<2 3>7 8<4"), want: "4-1 2-3 5-8 7-6"},
		"starters do not matter over two games": {
			tournament: twoGames(newTournament(Swiss, 8, "1>5 6<2 3>7 8<4")), want: "3-1 2-4 5-7 8-6"},
		"starter balance is no ban": {
			tournament: newTournament(Swiss, 4, "1>3 2>4", "1>4 2>3"), want: "2-1 3-4"},
		"the lowest of a group meets the highest of the next": {
			tournament: twoGames(newTournament(Swiss, 6, "1>4 2>5 3>6")), want: "2-1 4-3 5-6"},
		"a forfeited pair may meet again": {tournament: newTournament(Swiss, 2, "1f2"), want: "1-2"},
		"no second bye":                   {tournament: newTournament(Swiss, 3, "1=2 3b"), want: "3-1 2b"},
		"no bye after a forfeit win": {
			tournament: newTournament(Swiss, 5, "1>2 5f4 3b"), away: []Seed{2, 4}, want: "3-5 1b"},
		"the bye moves up if the rest cannot be paired": {
			tournament: newTournament(Swiss, 3, "1>2"), want: "3-1 2b"},
		"a second bye is better than no round": {
			tournament: newTournament(Swiss, 3, "1f2 3b", "2f3 1b"), want: "1-2 3b"},
		"a dead end": {
			tournament: newTournament(Swiss, 6, "1>4 2>5 3>6", "1>5 2>6 3>4", "1>6 2>4 3>5"), err: ErrNoPairing},
		"one player is no field":  {tournament: newTournament(Swiss, 3), away: []Seed{1, 2}, err: ErrNoPairing},
		"nor in a round robin":    {tournament: newTournament(RoundRobin, 1), err: ErrNoPairing},
		"all rounds played":       {tournament: planned(newTournament(Swiss, 4, "1>3 2>4"), 1)},
		"a round is still played": {tournament: newTournament(Swiss, 4, "1>3 2-4"), err: ErrRoundInPlay},

		"an absentee forfeits":       {tournament: newTournament(RoundRobin, 5), away: []Seed{2}, want: "2F5 3-4 1r"},
		"two absentees both forfeit": {tournament: newTournament(RoundRobin, 4), away: []Seed{2, 3}, want: "1-4 2x3"},

		"top seeds have the byes": {tournament: newTournament(Knockout, 6), want: "3-6 5-4 1b 2b"},
		"winners go on":           {tournament: newTournament(Knockout, 6, "3<6 5>4 1b 2b"), want: "1-5 6-2"},
		"an absentee gives a bye": {tournament: newTournament(Knockout, 4), away: []Seed{1}, want: "2-3 4b"},
		"even in the final":       {tournament: newTournament(Knockout, 4, "1>4 2>3"), away: []Seed{1}, want: "2b"},
		"a level pairing sends neither on": {
			tournament: newTournament(Knockout, 8, "1x8 4>5 2>7 3>6"), want: "3-2 4b"},
		"one player left":  {tournament: newTournament(Knockout, 4, "1=4 2>3")},
		"nobody left":      {tournament: newTournament(Knockout, 4, "1>4 2>3"), away: []Seed{1, 2}},
		"the final is won": {tournament: newTournament(Knockout, 2, "1>2")},

		"neighbours in rank meet":   {tournament: newTournament(Arena, 4, "1>2 3>4"), want: "3-1 2-4"},
		"a finished pair waits":     {tournament: newTournament(Arena, 4, "1>2 3-4"), away: []Seed{3, 4}},
		"unless they are alone":     {tournament: newTournament(Arena, 2, "1>2"), want: "2-1"},
		"or the others have left":   {tournament: newTournament(Arena, 4, "1>2 3>4"), away: []Seed{3, 4}, want: "2-1"},
		"whoever waited goes first": {tournament: newTournament(Arena, 5, "1>3", "2>4"), away: []Seed{3, 4}, want: "5-1"},
		"one free player waits":     {tournament: newTournament(Arena, 3, "1-2"), away: []Seed{1, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			round, err := c.tournament.Pair(everyone(c.tournament, c.away...))
			if got := write(round); got != c.want || !errors.Is(err, c.err) || (round == nil) != (c.want == "") {
				t.Errorf("got %q, %v; want %q, %v", got, err, c.want, c.err)
			}
		})
	}
}

func TestPairChecksWhoIsPresent(t *testing.T) {
	e := newTournament(Swiss, 4)
	for _, stranger := range []Seed{0, 5} {
		if _, err := e.Pair([]Seed{1, stranger}); err == nil {
			t.Errorf("seed %d was accepted", stranger)
		}
	}
	present := []Seed{4, 1, 4}
	if got := write(mustPair(t, e, present)); got != "1-4" || !slices.Equal(present, []Seed{4, 1, 4}) {
		t.Errorf("got %q, and the argument became %v", got, present)
	}
}

func TestUnplayedPairingsAreWorthEveryGame(t *testing.T) {
	for _, format := range []Format{Swiss, RoundRobin, Knockout} {
		e := newTournament(format, 4)
		e.Games = 3
		round := mustPair(t, e, everyone(e, 4))
		if i := slices.IndexFunc(round, func(m Match) bool { return m.Done }); round[i].Points != [2]Halves{6, 0} {
			t.Errorf("%s: %+v", format, round[i])
		}
	}
}

func TestRoundCounts(t *testing.T) {
	for _, c := range []struct{ players, byDefault, safe, roundRobin, knockout int }{
		{0, 1, 0, 0, 0}, {1, 1, 0, 0, 0}, {2, 1, 1, 1, 1}, {3, 2, 2, 3, 2}, {5, 3, 3, 5, 3},
		{8, 3, 4, 7, 3}, {9, 4, 5, 9, 4}, {32, 5, 16, 31, 5}, {500, 9, 250, 499, 9},
	} {
		got := c
		got.byDefault, got.safe = DefaultRounds(c.players), SafeRounds(c.players)
		got.roundRobin = newTournament(RoundRobin, c.players).TotalRounds()
		got.knockout = newTournament(Knockout, c.players).TotalRounds()
		if got != c {
			t.Errorf("got %+v, want %+v", got, c)
		}
	}
	if got := newTournament(Arena, 8).TotalRounds(); got != 0 {
		t.Errorf("an arena has %d rounds", got)
	}
}
