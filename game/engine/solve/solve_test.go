package solve_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/solve"
)

var rules = slices.Sorted(slices.Values(game.Rules()))

func point(name string) game.Point {
	p, ok := game.ParsePoint(name)
	if !ok {
		panic("no point is called " + name)
	}
	return p
}

func stones(rule game.Rule, attacker game.Colour, black, white string) solve.Position {
	p := solve.Position{Rule: rule, Attacker: attacker}
	for colour, names := range map[game.Colour]string{game.Black: black, game.White: white} {
		for name := range strings.FieldsSeq(names) {
			p.Board[point(name)] = colour
		}
	}
	return p
}

func setUp(p solve.Position) (*game.Game, error) {
	return game.New(game.Settings{Rule: p.Rule, Opening: game.NoOpening, PlayOut: true, Setup: &game.Setup{Stones: p.Board, Next: p.Attacker}})
}

func start(p solve.Position) *game.Game {
	g, err := setUp(p)
	if err != nil {
		panic(err)
	}
	return g
}

func after(t *testing.T, g *game.Game, p game.Point) *game.Game {
	t.Helper()
	g = g.Clone()
	if err := g.Apply(game.Action{Kind: game.Place, Seat: g.Turn().Seat, Point: p}); err != nil {
		t.Fatalf("%s after %s: %v", p, g.Moves(), err)
	}
	return g
}

// replay holds that a win's line is a legal game which ends as the win says.
func replay(t *testing.T, p solve.Position, win solve.Win) {
	t.Helper()
	g := start(p)
	for _, move := range win.Line {
		g = after(t, g, move)
	}
	if end := g.Outcome(); end.Winner != p.Attacker || win.ByFoul == (end.Reason == game.ByFive) || win.Moves != (len(win.Line)+1)/2 {
		t.Errorf("%v, %d moves, by a foul: %v, ends in %+v", win.Line, win.Moves, win.ByFoul, end)
	}
}

func describe(win solve.Win) string {
	if win.Moves == 0 {
		return "none"
	}
	text := fmt.Sprintf("%s in %d from %s", win.Kind, win.Moves, win.Line[0])
	if win.ByFoul {
		text += fmt.Sprintf(" to a foul on %s", win.Line[len(win.Line)-1])
	}
	return text
}

const (
	// On twos, j8 makes two threes. With g8 added and f8 against it, j8 makes a four and a three.
	twos      = "h8 i8 j9 j10"
	fourThree = "g8 " + twos
)

func TestSolve(t *testing.T) {
	solver := solve.New()
	for _, c := range []struct {
		name string
		solve.Position
		onlyFours bool
		want      string
	}{
		{"a five before a block", stones(game.Classic, game.Black, "a1 b1 c1 d1", "a3 b3 c3 d3"), false, "vcf in 1 from e1"},
		{"a four and a three", stones(game.Classic, game.Black, fourThree, "f8"), false, "vcf in 3 from j8"},
		{"no idle four on the way", stones(game.Classic, game.Black, fourThree+" a1 b1 c1 a13 a14 a15", "f8"), false, "vcf in 3 from j8"},
		{"two threes", stones(game.Classic, game.Black, twos, "i9 h10"), false, "vct in 3 from j8"},
		{"two threes are no fours", stones(game.Classic, game.Black, twos, "i9 h10"), true, "none"},
		{"the defender's idle fours are not shown", stones(game.Classic, game.Black, twos, "i9 h10 a1 b1 c1"), false, "vct in 3 from j8"},
		{"two threes are too slow for a three", stones(game.Classic, game.Black, twos, "i9 h10 b2 c2 d2"), false, "none"},
		{"a block that makes a four", stones(game.Classic, game.Black, fourThree, "f8 k5 k6 k7"), true, "none"},
		{"a four that blocks", stones(game.Classic, game.Black, fourThree+" o3", "f8 k7 l6 m5 n4"), false, "vcf in 3 from j8"},
		{"six wins in freestyle", stones(game.Freestyle, game.Black, "a1 b1 c1 e1 f1", ""), true, "vcf in 1 from d1"},
		{"six is nothing in classic", stones(game.Classic, game.Black, "a1 b1 c1 e1 f1", ""), true, "none"},
		{"six wins for White in renju", stones(game.Renju, game.White, "", "a1 b1 c1 e1 f1"), true, "vcf in 1 from d1"},
		{"two fours win", stones(game.Classic, game.Black, "a4 b4 c4 d1 d2 d3", "f4 d6"), true, "vcf in 2 from d4"},
		{"two fours are Black's foul", stones(game.Renju, game.Black, "a4 b4 c4 d1 d2 d3", "f4 d6"), true, "none"},
		{"White forces a foul", stones(game.Renju, game.White, twos+" o3 i9", "k7 l6 m5"), false, "vcf in 1 from n4 to a foul on j8"},
		{"a five is on the board", stones(game.Classic, game.Black, fourThree, "a1 a2 a3 a4 a5"), false, "none"},
		{"an empty board", stones(game.Renju, game.Black, "", ""), false, "none"},
		{"no rule", stones("", game.Black, fourThree, ""), false, "none"},
		{"no attacker", stones(game.Classic, game.Empty, fourThree, ""), false, "none"},
	} {
		t.Run(c.name, func(t *testing.T) {
			win, found := solver.Solve(t.Context(), c.Position, solve.Limits{OnlyFours: c.onlyFours})
			if got := describe(win); got != c.want || found != (got != "none") {
				t.Fatalf("got %s %v, want %s", got, win.Line, c.want)
			}
			if found {
				replay(t, c.Position, win)
			}
		})
	}
}

func TestTry(t *testing.T) {
	solver := solve.New()
	for _, c := range []struct {
		name string
		solve.Position
		move, want string
	}{
		{"a five", stones(game.Classic, game.Black, "a1 b1 c1 d1", ""), "e1", "wins done"},
		{"a four whose block is a foul", stones(game.Renju, game.White, twos+" o3 i9", "k7 l6 m5"), "n4", "wins done foul j8"},
		{"the best move", stones(game.Classic, game.Black, fourThree, "f8"), "j8", "wins defence k8 rest 2"},
		{"an idle four that keeps the win", stones(game.Classic, game.Black, fourThree+" a1 b1 c1", "f8"), "d1", "wins defence e1 rest 3"},
		{"the wrong four", stones(game.Classic, game.Black, fourThree, "f8 i9 h10"), "k8", "refuted defence j8"},
		{"a three that is blocked", stones(game.Classic, game.Black, "a1 h8 i8", "f8 h9 i9"), "j8", "refuted defence"},
		{"a three that is too slow", stones(game.Classic, game.Black, twos, "b2 c2 d2 f2"), "j8", "refuted defence e2"},
		{"a move that threatens nothing", stones(game.Classic, game.Black, "h8", "h9"), "a1", "refuted"},
		{"a quiet move that keeps two wins", stones(game.Classic, game.Black, "c3 d3 e4 e5 k12 l12 m11 m10", "d4 l11"), "a15", "wins defence"},
		{"a foul", stones(game.Renju, game.Black, twos, ""), "j8", "refuted"},
		{"a taken point", stones(game.Classic, game.Black, twos, ""), "h8", "refuted"},
	} {
		t.Run(c.name, func(t *testing.T) {
			v := solver.Try(t.Context(), c.Position, point(c.move), solve.Limits{})
			var words []string
			for _, part := range []struct {
				holds bool
				word  string
			}{
				{v.Wins, "wins"}, {v.Refuted, "refuted"}, {v.Done, "done"}, {v.ByFoul, "foul " + v.Defence.String()},
				{v.HasDefence, "defence " + v.Defence.String()}, {v.Rest.Moves > 0, fmt.Sprint("rest ", v.Rest.Moves)},
			} {
				if part.holds {
					words = append(words, part.word)
				}
			}
			// Where several defences are as good, a case names none.
			if got := strings.Join(words, " "); got != c.want && (!strings.HasSuffix(c.want, "defence") || !strings.HasPrefix(got, c.want)) {
				t.Fatalf("got %q, want %q", got, c.want)
			}
			if v.Wins && !v.Done {
				replay(t, solve.Of(after(t, after(t, start(c.Position), point(c.move)), v.Defence)), v.Rest)
			}
		})
	}
}

// hard is an opening in which White has many threes, and no win that takes few nodes.
var hard = stones(game.Classic, game.White, "j8 f7 h9 j6 k7", "i6 k6 h6 j7")

func TestRunningOutRefutesNothing(t *testing.T) {
	for nodes := 1; nodes < 40; nodes++ {
		if v := solve.New().Try(t.Context(), stones(game.Classic, game.Black, twos, "i9 h10"), point("j8"), solve.Limits{Nodes: nodes}); v.Refuted {
			t.Fatalf("a winning move was refuted in %d nodes", nodes)
		}
	}
}

func TestPausesAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	pauses := 0
	_, found := solve.New().Solve(ctx, hard, solve.Limits{Pause: func() {
		if pauses++; pauses == 3 {
			cancel()
		}
	}})
	if cancel(); found || pauses != 3 {
		t.Errorf("found a win: %v, after %d pauses", found, pauses)
	}
}

func TestEarlierWorkChangesNoAnswer(t *testing.T) {
	used, limits := solve.New(), solve.Limits{Nodes: 20_000}
	for _, p := range problems(t, solve.VCT, 22)[:8] {
		got, _ := used.Solve(t.Context(), p.Position, limits)
		again, _ := used.Solve(t.Context(), p.Position, limits)
		if want, _ := solve.New().Solve(t.Context(), p.Position, limits); !slices.Equal(got.Line, want.Line) || !slices.Equal(again.Line, want.Line) {
			t.Errorf("%s: got %v and %v, and from a new solver %v", p.name, got.Line, again.Line, want.Line)
		}
	}
}
