package game_test

import (
	"fmt"
	"testing"

	"xobot/game"
)

func TestWinningLine(t *testing.T) {
	for _, c := range []struct {
		name, drawing             string
		colour                    game.Colour
		classic, freestyle, renju int
	}{
		{"four", "XX*X.", game.Black, 0, 0, 0},
		{"five", "XX*XX", game.Black, 5, 5, 5},
		{"five shut in at both ends", "OXXXX*O", game.Black, 5, 5, 5},
		{"five with a gap", "XX*X.X", game.Black, 0, 0, 0},
		{"the other colour's stones", "OO*OO", game.Black, 0, 0, 0},
		{"black overline", "XXX*XX", game.Black, 0, 6, 0},
		{"white overline", "OOOO*OOOO", game.White, 0, 9, 9},
		{"lines do not wrap round the edge", "XX............. ............XX*", game.Black, 0, 0, 0},
		{"five across an overline", `
			X.....
			.X....
			XX*XXX
			...X..
			....X.`, game.Black, 5, 6, 5},
	} {
		t.Run(c.name, func(t *testing.T) {
			board, p := drawn(t, c.drawing)
			for rule, want := range map[game.Rule]int{game.Classic: c.classic, game.Freestyle: c.freestyle, game.Renju: c.renju} {
				for s := range game.Symmetries {
					if line := rule.WinningLine(new(turned(board, s)), s.Of(p), c.colour); len(line) != want {
						t.Errorf("%s, symmetry %d: line %v, want %d stones", rule, s, line, want)
					}
				}
			}
		})
	}
}

func TestEndingsOnTheBoard(t *testing.T) {
	const (
		blackSix    = "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1"
		whiteSix    = "o8 a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1"
		doubleThree = "h8 a1 i8 c1 j9 e1 j10 g1 j8"
		doubleFour  = "g8 a1 h8 c1 i8 e1 j9 g1 j10 i1 j11 k1 j8"
	)
	for _, c := range []struct {
		rule   game.Rule
		moves  string
		result game.Result
		reason game.Reason
		lines  string
	}{
		{game.Classic, "h8 a1 i8 a2 j8 a3 l8 a4 k8", game.BlackWins, game.ByFive, "[[h8 i8 j8 k8 l8]]"},
		{game.Classic, blackSix, "", "", "[]"},
		{game.Classic, whiteSix, "", "", "[]"},
		{game.Classic, doubleThree, "", "", "[]"},
		{game.Freestyle, blackSix, game.BlackWins, game.ByFive, "[[a1 b1 c1 d1 e1 f1]]"},
		{game.Renju, whiteSix, game.WhiteWins, game.ByFive, "[[a1 b1 c1 d1 e1 f1]]"},
		{game.Renju, "o15 " + doubleThree, "", "", "[]"},
		{game.Renju, blackSix, game.WhiteWins, game.ByOverline, "[[a1 b1 c1 d1 e1 f1]]"},
		{game.Renju, doubleThree, game.WhiteWins, game.ByDoubleThree, "[[h8 i8 j8] [j8 j9 j10]]"},
		{game.Renju, doubleFour, game.WhiteWins, game.ByDoubleFour, "[[g8 h8 i8 j8] [j8 j9 j10 j11]]"},
		{game.Renju, "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1 g7", game.WhiteWins, game.ByDoubleThree, "[[f7 g7 h7] [f6 g7 h8]]"},
	} {
		t.Run(string(c.rule)+" "+c.moves, func(t *testing.T) {
			s := start(t, game.Settings{Rule: c.rule}).play(c.moves).wantOutcome(c.result, c.reason)
			if got := fmt.Sprint(s.Outcome().Lines); got != c.lines {
				t.Errorf("lines %s, want %s", got, c.lines)
			}
		})
	}
	for moves, code := range map[string]string{blackSix: "overline", doubleThree: "3x3", doubleFour: "4x4"} {
		start(t, game.Settings{Rule: game.Renju, RefuseFouls: true}).play(moves+"!forbidden_"+code+" A: o15").wantOutcome("", "")
	}
}

func TestPasses(t *testing.T) {
	const six = "h8 a1 h10 c1 k3 e1 "
	renju := game.Settings{Rule: game.Renju}
	start(t, renju).play("pass!no_pass_before_6 h8 a1 h10 c1 k3 pass!no_pass_before_6 e1 B: pass!not_your_turn A: pass")
	start(t, renju).play(six+"pass o1 pass o3").wantOutcome("", "").wantMoves("h8a1h10c1k3e1--o1--o3")
	start(t, renju).play(six+"pass pass o1!game_over").wantOutcome(game.Draw, game.ByPasses)
	start(t, renju).play(six+"pass b1 pass d1").wantOutcome(game.WhiteWins, game.ByFive)
	start(t, game.Settings{}).play(six + "pass!no_pass_in_gomoku")
}

// fill plays a pattern with no five in it until the game ends: Black has the points where x/2+y is even.
func fill(s *script, afterEach func()) {
	var points [2][]game.Point
	for p := range game.Point(game.Points) {
		side := (p.Column()/2 + p.Row()) % 2
		points[side] = append(points[side], p)
	}
	for i := 0; !s.Over(); i++ {
		s.play(points[i%2][i/2].String())
		afterEach()
	}
}

func fiveIsPossible(board game.Board) bool {
	for p := range game.Point(game.Points) {
		for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
			var count [3]int
			for i := range 5 {
				if q, ok := game.PointAt(p.Column()+i*d[0], p.Row()+i*d[1]); ok {
					count[board[q]]++
				}
			}
			if count[game.Empty]+max(count[game.Black], count[game.White]) == 5 {
				return true
			}
		}
	}
	return false
}

func TestDrawnAsSoonAsNoFiveIsPossible(t *testing.T) {
	s := start(t, game.Settings{})
	fill(s, func() {
		if possible := fiveIsPossible(s.Board()); possible == s.Over() {
			t.Fatalf("after %d stones: a five is possible: %t, over: %t", len(s.Moves()), possible, s.Over())
		}
	})
	s.wantOutcome(game.Draw, game.ByDeadBoard)
}

func TestPlayedOutToAFullBoard(t *testing.T) {
	s := start(t, game.Settings{PlayOut: true})
	fill(s, func() {})
	if s.wantOutcome(game.Draw, game.ByFullBoard); len(s.Moves()) != game.Points {
		t.Errorf("ended after %d stones", len(s.Moves()))
	}
}

func TestParsePoint(t *testing.T) {
	for name, want := range map[string]game.Point{"a1": 0, "o1": 14, "a2": 15, "H8": game.Centre, "i8": game.Centre + 1, "o15": 224} {
		if got := point(t, name); got != want {
			t.Errorf("%s is %d, want %d", name, got, want)
		}
	}
	for _, name := range []string{"", "h", "8", "h0", "h16", "p1", "h08", "h+8", "h-1", "8h", "h8x", "@1", "é1", "h99999999999999999999"} {
		if p, ok := game.ParsePoint(name); ok {
			t.Errorf("%q was read as %s", name, p)
		}
	}
}

func TestUnknownSettings(t *testing.T) {
	for _, settings := range []game.Settings{{Rule: "caro", Opening: game.NoOpening}, {Rule: game.Renju, Opening: "swap3"}} {
		if _, err := game.Replay(settings, nil); err == nil {
			t.Errorf("%+v was accepted", settings)
		}
	}
}

func TestRulesKeepTheirNumbers(t *testing.T) {
	released := map[game.Rule]int{game.Classic: 7, game.Renju: 5, game.Freestyle: 9}
	for rule, want := range released {
		if got := rule.Number(); got != want {
			t.Errorf("%s has the number %d, want %d", rule, got, want)
		}
	}
	taken := map[int]game.Rule{}
	for _, rule := range game.Rules() {
		if other, twice := taken[rule.Number()]; twice || rule.Number() <= 0 {
			t.Errorf("%s needs a positive number of its own, and has %d (as has %q)", rule, rule.Number(), other)
		}
		taken[rule.Number()] = rule
	}
	if unknown := game.Rule("chess"); unknown.Number() != 0 || unknown.HasFouls(game.Black) {
		t.Error("an unknown rule has a number or fouls")
	}
}

func TestOnlyBlackInRenjuHasFouls(t *testing.T) {
	var b game.Board
	for _, name := range []string{"f8", "g8", "h9", "h10"} {
		p, _ := game.ParsePoint(name)
		b[p] = game.Black
	}
	for _, rule := range []game.Rule{game.Classic, game.Freestyle, game.Renju} {
		for _, colour := range []game.Colour{game.Black, game.White} {
			want := game.NoFoul
			if rule == game.Renju && colour == game.Black {
				want = game.DoubleThree
			}
			if got := rule.Foul(&b, game.Centre, colour); got != want || rule.HasFouls(colour) != (want != game.NoFoul) {
				t.Errorf("%s, %s: the foul is %q and HasFouls is %t", rule, colour, got, rule.HasFouls(colour))
			}
		}
	}
}
