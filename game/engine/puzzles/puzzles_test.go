package puzzles

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/solve"
	"xobot/game/sharedtest"
)

func played(t *testing.T, rule game.Rule, moves game.Moves) *game.Game {
	t.Helper()
	g, err := game.New(game.Settings{Rule: rule, Opening: game.NoOpening})
	if err != nil {
		t.Fatal(err)
	}
	for _, move := range moves {
		if err := g.Apply(game.Action{Kind: game.Place, Seat: g.Turn().Seat, Point: move.Point}); err != nil {
			t.Fatalf("%s in %s: %v", move, moves, err)
		}
	}
	return g
}

func TestEveryPuzzleIsProved(t *testing.T) {
	solver, fouls, step := solve.New(), 0, 1
	if testing.Short() || sharedtest.UnderRace() {
		step = 7
	}
	for i := 0; i < len(All()); i += step {
		p := All()[i]
		if g := played(t, p.Rule, p.Moves); g.Over() || solve.Of(g) != p.Position() || facesFour(p.Position()) {
			t.Errorf("%s is not a free move in a game that goes on", p.ID)
		}
		// The miner's own budget will do, until the engine's move ordering changes.
		win, _ := solver.Solve(t.Context(), p.Position(), solve.Limits{Nodes: 10_000})
		if win.Moves != p.Length {
			win, _ = solver.Solve(t.Context(), p.Position(), solve.Limits{Nodes: solve.NodesPerSecond})
		}
		if win.Kind != p.Kind || win.Moves != p.Length {
			t.Errorf("%s is listed as a %s in %d, and the solver has %v", p.ID, p.Kind, p.Length, win.Line)
		}
		if win.ByFoul {
			fouls++
		}
	}
	if fouls < 20/step {
		t.Errorf("only %d wins are by a foul", fouls)
	}
}

func TestTheCollectionIsWide(t *testing.T) {
	ids, sorts := map[string]bool{}, map[string]int{}
	for _, p := range All() {
		if ids[p.ID] || len(p.Moves) > maxStones || p.Length < shortest || p.Rating < easiest || p.Rating > hardest {
			t.Errorf("%+v is a duplicate or out of bounds", p)
		}
		ids[p.ID] = true
		sorts[fmt.Sprint(p.Rule, " ", p.Kind, " ", min(max(p.Length, 4), 7))]++
		sorts[fmt.Sprint("rating ", min(p.Rating, 1800)/200*200)]++
	}
	// Two rules, two kinds and four lengths; six bands of rating.
	if len(ids) < 500 || len(sorts) != 2*2*4+6 {
		t.Errorf("%d puzzles of these sorts: %v", len(ids), sorts)
	}
	for sort, count := range sorts {
		if count < 15 {
			t.Errorf("only %d of %s", count, sort)
		}
	}
	if !slices.IsSortedFunc(All(), func(a, b Puzzle) int { return a.Rating - b.Rating }) {
		t.Error("the easiest are not first")
	}
}

func TestEveryWarmUpIsProved(t *testing.T) {
	solver, sorts, ids := solve.New(), map[string]int{}, map[string]bool{}
	for _, p := range WarmUps() {
		if g := played(t, p.Rule, p.Moves); g.Over() || solve.Of(g) != p.Position() || facesFour(p.Position()) {
			t.Errorf("%s is not a free move in a game that goes on", p.ID)
		}
		if win, _ := solver.Solve(t.Context(), p.Position(), solve.Limits{Nodes: 10_000}); win.Moves != p.Length || win.ByFoul {
			t.Errorf("%s is listed as a five in %d, and the solver has %v", p.ID, p.Length, win.Line)
		}
		// A puzzle's position, played on, would give its ending away.
		leadsToIt := func(other Puzzle) bool { return strings.HasPrefix(p.Moves.String(), other.Moves.String()) }
		if ids[p.ID] || p.Rating != 0 || slices.ContainsFunc(All(), leadsToIt) {
			t.Errorf("%s is a duplicate, has a rating, or is the end of a puzzle", p.ID)
		}
		ids[p.ID] = true
		sorts[fmt.Sprint(p.Rule, " ", p.Length)]++
	}
	if want := map[string]int{"classic 1": 30, "classic 2": 30, "renju 1": 30, "renju 2": 30}; !maps.Equal(sorts, want) {
		t.Errorf("there are %v", sorts)
	}
}

func puzzleOf(t *testing.T, rule game.Rule, stones string) Puzzle {
	t.Helper()
	p, err := parse(string(rule) + " vcf 0 0: " + stones)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// People's records of solved puzzles are kept by ID.
func TestIDsAreStable(t *testing.T) {
	p := puzzleOf(t, game.Renju, "h8 i9 j8 a2")
	if p.ID != "4zvxor5f" {
		t.Errorf("the ID is %s", p.ID)
	}
	for symmetry := range game.Symmetries {
		turned := Puzzle{Rule: p.Rule, Moves: slices.Clone(p.Moves)}
		for i, move := range p.Moves {
			turned.Moves[i].Point = symmetry.Of(move.Point)
		}
		if id := idOf(turned.Position()); id != p.ID {
			t.Errorf("symmetry %d makes it %s", symmetry, id)
		}
	}
	if puzzleOf(t, game.Renju, "j8 a2 h8 i9").ID != p.ID || puzzleOf(t, game.Classic, "h8 i9 j8 a2").ID == p.ID {
		t.Error("the order of the stones must not count, and the rule must")
	}
}

func TestFromGame(t *testing.T) {
	const fourThree = "g8 f8 h8 a1 i8 a15 j9 o1 j10 o15"
	for _, c := range []struct{ name, stones, want string }{
		{"a win that was played", fourThree + " j8 k8 j7 j6 j11", "10 stones, vcf in 3"},
		{"a win that was missed", fourThree + " b3 j8", "10 stones, vcf in 3"},
		{"a win that the loser resigned to", fourThree, "10 stones, vcf in 3"},
		{"a win that begins with a block", "g8 f8 h8 k7 i8 l6 j9 m5 o3 a1 j10 n4 j8", "none"},
		{"a three that was left open", "a1 o1 a15 o15 h8 c2 i8 m2 j8 c14 k8 l8 g8", "none"},
		{"too few stones", "h8 h9", "none"},
	} {
		t.Run(c.name, func(t *testing.T) {
			g, got := played(t, game.Classic, puzzleOf(t, game.Classic, c.stones).Moves), "none"
			if p, ok := FromGame(t.Context(), solve.New(), g, solve.Limits{OnlyFours: true}); ok {
				got = fmt.Sprintf("%d stones, %s in %d", len(p.Moves), p.Kind, p.Length)
				if p.ID != idOf(p.Position()) || p.Rating < easiest || !strings.HasPrefix(g.Moves().String(), p.Moves.String()) {
					t.Errorf("got %+v", p)
				}
			}
			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

// This is how a puzzle is served: each move is judged afresh, and the verdict's defence is played.
func TestPuzzlesCanBePlayedOutMoveByMove(t *testing.T) {
	solver, limits := solve.New(), solve.Limits{Nodes: 100_000}
	for i := 0; i < len(All()); i += 40 {
		p := All()[i]
		board := p.Position()
		verdict, moves := solve.Verdict{}, 0
		for verdict.Rest, _ = solver.Solve(t.Context(), board, limits); !verdict.Done; moves++ {
			if verdict.Rest.Moves == 0 || moves > p.Length+2 {
				t.Fatalf("%s, a win in %d, is lost after %d moves: %+v", p.ID, p.Length, moves, verdict)
			}
			move := verdict.Rest.Line[0]
			verdict = solver.Try(t.Context(), board, move, limits)
			board.Board[move], board.Board[verdict.Defence] = board.Attacker, board.Attacker.Other()
		}
	}
}
