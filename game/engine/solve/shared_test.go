package solve_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine/solve"
	"xobot/game/sharedtest"
)

// problem is a position to solve. One from outside the project has the length of its published solution.
type problem struct {
	name string
	solve.Position
	moves int
}

func problems(t testing.TB, kind solve.Kind, want int) (all []problem) {
	t.Helper()
	for row := range strings.Lines(string(sharedtest.Read(t, "data/puzzles.tsv"))) {
		if fields := strings.Split(row, "\t"); fields[5] == string(kind) {
			attacker := map[string]game.Colour{"black": game.Black, "white": game.White}[fields[4]]
			all = append(all, problem{
				fields[0], stones(game.Rule(fields[1]), attacker, fields[2], fields[3]), (len(strings.Fields(fields[6])) + 1) / 2,
			})
		}
	}
	if len(all) != want {
		t.Fatalf("read %d positions, want %d", len(all), want)
	}
	return all
}

func TestPublishedWinsByFours(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	solver := solve.New()
	for _, p := range problems(t, solve.VCF, 162) {
		win, found := solver.Solve(t.Context(), p.Position, solve.Limits{Nodes: solve.NodesPerSecond})
		// The published lines stop short of the five.
		if !found || win.Kind != solve.VCF || win.Moves > p.moves+1 {
			t.Errorf("%s: got %q in %d, want a VCF in %d", p.name, win.Kind, win.Moves, p.moves+1)
			continue
		}
		replay(t, p.Position, win)
	}
}

func TestQuickPublishedWinsByThreats(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	solver, solved := solve.New(), 0
	for _, p := range problems(t, solve.VCT, 22) {
		if win, found := solver.Solve(t.Context(), p.Position, solve.Limits{Nodes: 50_000}); found {
			solved++
			replay(t, p.Position, win)
		}
	}
	if solved < 15 {
		t.Errorf("solved %d", solved)
	}
}

// timed solves each problem, and gives the sorted times and those of the checker alone.
func timed(b *testing.B, all []problem) (whole, checks []time.Duration) {
	b.Helper()
	solver := solve.New()
	solver.Solve(b.Context(), all[0].Position, solve.Limits{Nodes: 1})
	for b.Loop() {
		for _, p := range all {
			ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
			began := time.Now()
			win, found := solver.Solve(ctx, p.Position, solve.Limits{Quiet: true})
			took := time.Since(began)
			cancel()
			if !found {
				b.Logf("%s is unsolved after %v", p.name, took)
				continue
			}
			began = time.Now()
			if err := win.CheckAgain(); err != nil {
				b.Fatal(err)
			}
			whole, checks = append(whole, took), append(checks, time.Since(began))
		}
	}
	slices.Sort(whole)
	slices.Sort(checks)
	return whole, checks
}

// report times some problems, and fails if too few are solved.
func report(b *testing.B, all []problem, least int) {
	b.Helper()
	whole, checks := timed(b, all)
	if len(whole) < least*b.N {
		b.Fatalf("solved %d, want %d", len(whole)/b.N, least)
	}
	b.ReportMetric(float64(len(whole)/b.N), "solved")
	for name, times := range map[string][]time.Duration{"all": whole, "check": checks} {
		b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-"+name+"-ms")
		b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-"+name+"-ms")
	}
}

func BenchmarkPublished(b *testing.B) {
	for _, set := range []struct {
		kind        solve.Kind
		size, least int
	}{{solve.VCF, 162, 162}, {solve.VCT, 22, 20}} {
		b.Run(string(set.kind), func(b *testing.B) {
			report(b, problems(b, set.kind, set.size), set.least)
		})
	}
}
