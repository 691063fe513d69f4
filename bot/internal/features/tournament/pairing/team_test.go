package pairing

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestBoardsAlternateAndAShortTeamForfeitsTheLast(t *testing.T) {
	e := TeamEvent{Boards: 4, Games: 2}
	got := e.Seat(TeamMatch{First: 1, Second: 2, Kind: Played}, []Seed{11, 12, 13}, []Seed{21, 22, 23, 24, 25})
	want := []Match{
		{First: 11, Second: 21, Kind: Played, Slot: 1},
		{First: 22, Second: 12, Kind: Played, Slot: 2},
		{First: 13, Second: 23, Kind: Played, Slot: 3},
		{First: 24, Kind: Bye, Points: [2]Halves{4}, Done: true, Slot: 4},
		{First: 25, Kind: Rest, Done: true},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// teamMatch takes each board from the first team's side: '1', '=' or '0', and '-' for one that both forfeit.
func teamMatch(first, second Seed, boards string) TeamMatch {
	m := TeamMatch{First: first, Second: second, Kind: Played}
	for _, result := range boards {
		b := Board{Match: Match{Kind: Played, Done: true, Points: map[rune][2]Halves{'1': {2, 0}, '=': {1, 1}, '0': {0, 2}}[result]}}
		if result == '-' {
			b.Kind = Forfeited
		}
		m.Boards = append(m.Boards, b)
	}
	return m
}

func TestATeamMatchsResult(t *testing.T) {
	for _, c := range []struct {
		format Format
		boards string
		want   [2]Halves
		kind   Kind
	}{
		{RoundRobin, "1=0=", [2]Halves{2, 2}, Played},
		{RoundRobin, "0==", [2]Halves{0, 4}, Played},
		{RoundRobin, "--1", [2]Halves{4, 0}, Played},
		{RoundRobin, "--", [2]Halves{}, Forfeited},
		{Knockout, "=10", [2]Halves{4, 0}, Played},
		{Knockout, "==", [2]Halves{0, 4}, Played},
		{Knockout, "--", [2]Halves{}, Forfeited},
	} {
		if got := (TeamEvent{Format: c.format}).Result(teamMatch(2, 1, c.boards)); got.Points != c.want || got.Kind != c.kind {
			t.Errorf("%s, %s: got %v, %s", c.format, c.boards, got.Points, got.Kind)
		}
	}
}

func TestTeamsAreRankedByMatchPointsBoardPointsBergerAndTheirMatch(t *testing.T) {
	// The boards are those of 1-4, 2-3, 4-3, 1-2, 2-4 and 3-1.
	for name, c := range map[string]struct {
		boards [6]string
		want   []Seed
	}{
		"match points before board points": {[6]string{"111", "111", "111", "110", "111", "1=0"}, []Seed{1, 2, 4, 3}},
		"board points before Berger":       {[6]string{"111", "111", "111", "111", "111", "110"}, []Seed{1, 2, 4, 3}},
		"Berger before their match":        {[6]string{"111", "111", "111", "111", "111", "111"}, []Seed{1, 2, 3, 4}},
		"their match at last":              {[6]string{"111", "111", "111", "100", "111", "111"}, []Seed{2, 1, 4, 3}},
	} {
		e := TeamEvent{Format: RoundRobin, Teams: 4, Boards: 3, Games: 1, Rounds: make([][]TeamMatch, 3)}
		for i, pair := range [][2]Seed{{1, 4}, {2, 3}, {4, 3}, {1, 2}, {2, 4}, {3, 1}} {
			e.Rounds[i/2] = append(e.Rounds[i/2], teamMatch(pair[0], pair[1], c.boards[i]))
		}
		var got []Seed
		for _, row := range e.Standings(DefaultTeamTieBreaks()) {
			got = append(got, row.Seed)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// Player n plays for team n/100.
func TestRandomTeamEventsSeatEveryoneOnceAndAddUp(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		e := TeamEvent{Format: []Format{Swiss, RoundRobin, Knockout}[seed%3], Teams: 2 + random.IntN(9),
			Boards: 1 + random.IntN(5), Games: 1}
		lineUps, teamOf, scored := make([][]Seed, e.Teams+1), map[Seed]Seed{}, make([]Halves, e.Teams+1)
		var teams []Seed
		for team := Seed(1); int(team) <= e.Teams; team++ {
			teams = append(teams, team)
			for i := range Seed(1 + random.IntN(6)) {
				lineUps[team], teamOf[100*team+i] = append(lineUps[team], 100*team+i), team
			}
		}
		for range e.Event().TotalRounds() {
			paired, err := e.Event().Pair(teams)
			if err != nil {
				t.Fatal(seed, err)
			}
			var round []TeamMatch
			var matches []Match
			for _, m := range paired {
				round = append(round, TeamMatch{First: m.First, Second: m.Second, Kind: m.Kind})
				seated := e.Seat(round[len(round)-1], lineUps[m.First], lineUps[m.Second])
				var players []Seed
				for i := range seated {
					if b := &seated[i]; !b.Done {
						won := Halves(random.IntN(3))
						b.Points, b.Done = [2]Halves{won, 2 - won}, true
					}
					players = append(players, seated[i].First, seated[i].Second)
					scored[seated[i].First/100] += seated[i].Points[0]
					scored[seated[i].Second/100] += seated[i].Points[1]
				}
				players = slices.DeleteFunc(players, func(s Seed) bool { return s == 0 })
				if want := slices.Concat(lineUps[min(m.First, m.Second)], lineUps[max(m.First, m.Second)]); !slices.Equal(want,
					slices.Sorted(slices.Values(players))) {
					t.Fatalf("seed %d: %v are seated, and not %v", seed, players, want)
				}
				if m.Kind == Bye {
					scored[m.First] += Halves(2 * e.Boards)
				}
				matches = append(matches, seated...)
			}
			for i, m := range round {
				round[i] = m.WithBoards(matches, teamOf)
			}
			e.Rounds = append(e.Rounds, round)
		}
		standings := e.Standings(nil)
		for _, row := range standings {
			if row.BoardPoints != scored[row.Seed] {
				t.Fatalf("seed %d: team %d has %d, and scored %d", seed, row.Seed, row.BoardPoints, scored[row.Seed])
			}
		}
		if e.Format == Knockout && standings[1].Rank != 2 {
			t.Fatalf("seed %d: the knockout has no one winner: %v", seed, standings)
		}
	}
}

func TestTeamTotalsCountTheBestAndPartByTheBestPlaced(t *testing.T) {
	players := []Standing{
		{Seed: 1, Rank: 1, Points: 9}, {Seed: 2, Rank: 2, Points: 6}, {Seed: 3, Rank: 3, Points: 4}, {Seed: 4, Rank: 3, Points: 4},
		{Seed: 5, Rank: 3, Points: 4}, {Seed: 6, Rank: 6, Points: 4}, {Seed: 7, Rank: 6, Points: 4}, {Seed: 8, Rank: 8, Points: 4},
		{Seed: 9, Rank: 9, Points: 2},
	}
	var got [][3]int
	for _, total := range TeamTotals(players, map[Seed]Seed{2: 3, 9: 3, 3: 1, 6: 1, 8: 1, 4: 2, 7: 2}, 2) {
		got = append(got, [3]int{total.Rank, int(total.Team), int(total.Points)})
	}
	if want := [][3]int{{1, 3, 8}, {2, 1, 8}, {2, 2, 8}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
