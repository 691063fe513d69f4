package solve_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/solve"
	"xobot/game/sharedtest"
)

// minedProblems reads what xobot-lab mine --quiet wrote, the shortest wins first.
func minedProblems(t testing.TB) (all []problem) {
	t.Helper()
	text, err := os.ReadFile("testdata/quiet.txt")
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(string(text)) {
		head, moves, _ := strings.Cut(strings.TrimSpace(row), ": ")
		p := solve.Position{Rule: game.Rule(strings.Fields(head)[0]), Attacker: game.Black}
		for name := range strings.FieldsSeq(moves) {
			p.Board[point(name)], p.Attacker = p.Attacker, p.Attacker.Other()
		}
		all = append(all, problem{name: moves, Position: p})
	}
	return all
}

func shortestMined(t *testing.T, rule game.Rule) []problem {
	t.Helper()
	return slices.DeleteFunc(minedProblems(t), func(p problem) bool { return p.Rule != rule })[:2]
}

// holdQuiet holds that a win is a quiet one, and that threes and fours have none in its position.
func holdQuiet(t *testing.T, solver *solve.Solver, p problem, win solve.Win) {
	t.Helper()
	if win.Kind != solve.Quiet {
		t.Fatalf("%s: got %s", p.name, describe(win))
	}
	for _, limits := range []solve.Limits{{}, {OnlyFours: true, Quiet: true}} {
		if other, found := solver.Solve(t.Context(), p.Position, limits); found {
			t.Errorf("%s: %+v gave %s", p.name, limits, describe(other))
		}
	}
	p.Board[win.Line[0]] = p.Attacker
	if threat, found := solver.Solve(t.Context(), p.Position, solve.Limits{OnlyFours: true}); found {
		t.Errorf("%s: %s threatens %s", p.name, win.Line[0], describe(threat))
	}
}

func TestQuietWins(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	solver := solve.New()
	for _, rule := range rules {
		for _, p := range shortestMined(t, rule) {
			win, _ := solver.Solve(t.Context(), p.Position, solve.Limits{Nodes: 2 * solve.NodesPerSecond, Quiet: true})
			holdQuiet(t, solver, p, win)
			if err := win.CheckAgain(); err != nil {
				t.Errorf("%s: %v", p.name, err)
			}
			replay(t, p.Position, win)
			g := after(t, start(p.Position), win.Line[0])
			for defence, colour := range g.Board() {
				if colour != game.Empty {
					continue
				}
				defended := after(t, g, game.Point(defence))
				if rest, ok := win.After(game.Point(defence)); ok {
					replay(t, solve.Of(defended), rest)
				} else if defended.Outcome().Winner != p.Attacker {
					t.Errorf("%s: no answer to %s", p.name, game.Point(defence))
				}
			}
		}
	}
}

func TestAQuietWinIsCheckedWithinTheNodes(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	// The smaller number is enough for the search alone.
	p := stones(game.Classic, game.Black, "h8 h10 g9 g7", "j8 h7 i7 h6")
	for nodes, want := range map[int]bool{130_000: false, 400_000: true} {
		if _, found := solve.New().Solve(t.Context(), p, solve.Limits{Nodes: nodes, Quiet: true}); found != want {
			t.Errorf("found in %d nodes: %v", nodes, found)
		}
	}
}

func BenchmarkQuiet(b *testing.B) {
	all := minedProblems(b)
	for _, p := range all {
		if win, found := solve.New().Solve(b.Context(), p.Position, solve.Limits{}); found {
			b.Errorf("%s: threes and fours have %s", p.name, describe(win))
		}
	}
	report(b, all, len(all))
}
