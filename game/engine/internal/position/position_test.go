package position

import (
	"math/rand/v2"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/sharedtest"
)

var rules = game.Rules()

// crowd scatters stones, some share of them black, over a square anywhere on the board, and makes no five.
func crowd(random *rand.Rand, rule game.Rule, blackShare float64) (moves game.Moves, board game.Board) {
	side := 7 + random.IntN(4)
	left, bottom := random.IntN(game.Size-side+1), random.IntN(game.Size-side+1)
	for range 8 + random.IntN(side*side/2) {
		point, _ := game.PointAt(left+random.IntN(side), bottom+random.IntN(side))
		colour := game.White
		if random.Float64() < blackShare {
			colour = game.Black
		}
		if board[point] == game.Empty && rule.WinningLine(&board, point, colour) == nil {
			board[point], moves = colour, append(moves, game.Move{Colour: colour, Point: point})
		}
	}
	return moves, board
}

func TestFoulsAgreeWithTheRules(t *testing.T) {
	random, p := rand.New(rand.NewPCG(1, 2)), new(Position)
	fouls, falseThrees := 0, 0
	for range 1500 {
		moves, board := crowd(random, game.Renju, 0.85)
		p.Load(game.Renju, moves, game.Black)
		for point := range p.Near().All() {
			verdict := board.Judge(point)
			if got := p.Forbidden(Black, point); got != (verdict.Foul != game.NoFoul) || p.Forbidden(White, point) {
				t.Fatalf("%s among %+v: forbidden is %v, and the rules say %q", point, moves, got, verdict.Foul)
			}
			fouls += min(len(verdict.Foul), 1)
			falseThrees += len(verdict.FalseThrees)
		}
	}
	if fouls < 1000 || falseThrees < 100 {
		t.Errorf("the boards held only %d fouls and %d false threes", fouls, falseThrees)
	}
}

func TestHardFouls(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(string(sharedtest.Read(t, "data/fouls-hard.tsv"))), "\n")
	p := new(Position)
	for _, row := range rows[1:] {
		fields := strings.Split(row, "\t")
		var moves game.Moves
		for _, colour := range []game.Colour{game.Black, game.White} {
			for name := range strings.FieldsSeq(fields[colour]) {
				point, _ := game.ParsePoint(name)
				moves = append(moves, game.Move{Colour: colour, Point: point})
			}
		}
		p.Load(game.Renju, moves, game.Black)
		point, _ := game.ParsePoint(fields[3])
		foul := game.Foul(fields[4])
		want := foul == game.DoubleThree || foul == game.DoubleFour || foul == game.Overline
		if got := p.Forbidden(Black, point); got != want {
			t.Errorf("%s: forbidden is %v, want %s", fields[0], got, foul)
		}
	}
}

func TestFivesAgreeWithTheRules(t *testing.T) {
	random, p := rand.New(rand.NewPCG(3, 4)), new(Position)
	for i := range 450 {
		rule := rules[i%len(rules)]
		moves, board := crowd(random, rule, random.Float64())
		p.Load(rule, moves, game.Black)
		for point := range p.Empty().All() {
			for side, colour := range []game.Colour{game.Black, game.White} {
				got := p.Threat(Side(side), point) == pattern.MakesFive
				if want := rule.WinningLine(&board, point, colour) != nil; got != want {
					t.Fatalf("%s, %s at %s among %+v: five is %v", rule, colour, point, moves, got)
				}
			}
		}
	}
}

// TestDefencesAreExact also holds Undo to restoring everything that Play changed.
func TestDefencesAreExact(t *testing.T) {
	random, p, threats := rand.New(rand.NewPCG(5, 6)), new(Position), 0
	for i := range 600 {
		rule := rules[i%len(rules)]
		moves, _ := crowd(random, rule, 0.5)
		p.Load(rule, moves, game.Black)
		if !p.HasUnstoppable(White) || p.Count(White, pattern.MakesFive) > 0 {
			continue
		}
		threats++
		before, lines, defences := *p.now, p.lines, p.Defences(White)
		for point := range p.Empty().All() {
			p.Play(point)
			if p.HasUnstoppable(White) == defences.Has(point) {
				t.Fatalf("%s, %s among %+v: listed as a defence is %v", rule, point, moves, defences.Has(point))
			}
			p.Undo()
		}
		if before != *p.now || lines != p.lines {
			t.Fatalf("%s: Undo did not restore %+v", rule, moves)
		}
	}
	if threats < 50 {
		t.Errorf("only %d boards held a threat", threats)
	}
}
