package search

import (
	"context"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/position"
	"xobot/game/sharedtest"
)

func load(rule game.Rule, black, white string, next game.Colour) *position.Position {
	var moves game.Moves
	for i, names := range []string{black, white} {
		for name := range strings.FieldsSeq(names) {
			point, _ := game.ParsePoint(name)
			moves = append(moves, game.Move{Colour: game.Black + game.Colour(i), Point: point})
		}
	}
	p := new(position.Position)
	p.Load(rule, moves, next)
	return p
}

func middleGame(rule game.Rule) *position.Position {
	return load(rule, "h8 h6 j9 g10 k6", "h9 i8 g7 j7 f9", game.Black)
}

func candidatesOf(p *position.Position) []Candidate { return appendCandidates(nil, p) }

func appendCandidates(candidates []Candidate, p *position.Position) []Candidate {
	for point := range p.Near().All() {
		if !p.Forbidden(p.Side(), point) {
			candidates = append(candidates, Candidate{Point: point})
		}
	}
	return candidates
}

var models = map[string]*Model{"linear": Linear(), "neural": Neural()}

func run(ctx context.Context, s *Searcher, m *Model, p *position.Position, nodes int) Result {
	return s.Search(ctx, p, appendCandidates(make([]Candidate, 0, game.Points), p), Limits{
		Model: m, Nodes: nodes, Depth: MaxDepth, Fours: MaxFours,
	})
}

func TestSearchKeepsToItsNodesAndAllocatesNothing(t *testing.T) {
	const nodes = 5000
	s, p, ctx := new(Searcher), middleGame(game.Renju), t.Context()
	for name, m := range models {
		var result Result
		if allocations := testing.AllocsPerRun(2, func() { result = run(ctx, s, m, p, nodes) }); allocations != 0 {
			t.Errorf("%s: a search allocated %v times", name, allocations)
		}
		if result.Nodes < nodes || result.Nodes > nodes+2*pollInterval {
			t.Errorf("%s: searched %d nodes on a budget of %d", name, result.Nodes, nodes)
		}
	}
}

// Any change to the search or the weights changes these counts. Put the new ones here with the match
// that shows the change to be a gain.
func TestAFixedSearchVisitsTheSameNodes(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	// One Searcher does them all, since no search may depend on those before it.
	s := new(Searcher)
	for name, counts := range map[string]map[game.Rule]int{
		"linear": {game.Classic: 26417, game.Freestyle: 17902, game.Renju: 37748},
		"neural": {game.Classic: 10371, game.Freestyle: 10461, game.Renju: 12249},
	} {
		for rule, want := range counts {
			p, limits := middleGame(rule), Limits{Model: models[name], Nodes: 1e9, Depth: 12, Fours: MaxFours}
			for range 2 {
				if got := s.Search(t.Context(), p, candidatesOf(p), limits).Nodes; got != want {
					t.Errorf("%s, %s: %d nodes, want %d", name, rule, got, want)
				}
			}
		}
	}
}

func TestRememberingFoursSavesNodesAndChangesNothingElse(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	forgetful := *Neural()
	forgetful.RemembersFours = false
	for _, rule := range game.Rules() {
		p, limits := middleGame(rule), Limits{Model: Neural(), Nodes: 1e9, Depth: 12, Fours: MaxFours}
		got := new(Searcher).Search(t.Context(), p, candidatesOf(p), limits)
		limits.Model = &forgetful
		want := new(Searcher).Search(t.Context(), p, candidatesOf(p), limits)
		if got.Point != want.Point || got.Score != want.Score || got.Nodes >= want.Nodes {
			t.Errorf("%s: %+v, and without remembering %+v", rule, got, want)
		}
	}
}

func TestAWinByFoursIsToldFromOneThatNeedsAThree(t *testing.T) {
	s := new(Searcher)
	for _, c := range []struct {
		rule         game.Rule
		black, white string
		want         bool
	}{
		{game.Classic, "h8 i8 j8 k9 k10", "g8 a1 o1 a15 o15", true},
		{game.Classic, "i8 j8 k9 k10", "a1 o1 a15 o15", false},
		{game.Classic, "h8 i8 j8 k9 k10 k11", "g8 k12 a1 o1 a15 o15", true},
		{game.Renju, "h8 i8 j8 k9 k10 k11", "g8 k12 a1 o1 a15 o15", false},
	} {
		p := load(c.rule, c.black, c.white, game.Black)
		if before := p.Hash(); s.HasWinByFours(p) != c.want || p.Hash() != before {
			t.Errorf("%+v: the answer is wrong, or the position has changed", c)
		}
	}
}

func TestThreadsFindTheWinThatOneFinds(t *testing.T) {
	p := load(game.Classic, "h8 i8 h10 i11 k9", "a1 o1 a15 o15 c3", game.Black)
	before := p.Hash()
	for name, m := range models {
		for _, threads := range []int{1, 3} {
			result := new(Searcher).Search(t.Context(), p, candidatesOf(p), Limits{
				Model: m, Nodes: 1e6, Depth: MaxDepth, Fours: MaxFours, Threads: threads,
			})
			if result.Score < decisive || p.Hash() != before {
				t.Errorf("%s, %d threads: %+v", name, threads, result)
			}
		}
	}
}

func TestSearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result := run(ctx, new(Searcher), Neural(), middleGame(game.Classic), 1e6); result.Nodes > pollInterval {
		t.Errorf("searched %d nodes after the context ended", result.Nodes)
	}
}

func TestSolvesPuzzles(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	rows := strings.Split(strings.TrimSpace(string(sharedtest.Read(t, "data/puzzles.tsv"))), "\n")[1:]
	s, solved := new(Searcher), map[string]int{}
	for _, row := range rows {
		fields, next := strings.Split(row, "\t"), game.Black
		if fields[4] == "white" {
			next = game.White
		}
		for name, m := range models {
			switch score := run(t.Context(), s, m, load(game.Renju, fields[2], fields[3], next), 2000).Score; {
			case score >= decisive:
				solved[name]++
			case score <= -decisive:
				t.Errorf("%s: %s is won, and was scored as lost", name, fields[0])
			}
		}
	}
	for name := range models {
		if solved[name] < 120 {
			t.Errorf("%s: solved only %d of %d", name, solved[name], len(rows))
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, rule := range game.Rules() {
		for name, m := range models {
			b.Run(string(rule)+"/"+name, func(b *testing.B) {
				s, p := new(Searcher), middleGame(rule)
				result, nodes := run(b.Context(), s, m, p, 1), 0
				b.ReportAllocs()
				for b.Loop() {
					result = run(b.Context(), s, m, p, 100_000)
					nodes += result.Nodes
				}
				b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
				b.ReportMetric(float64(result.Depth), "plies")
			})
		}
	}
}
