package proof_test

import (
	"errors"
	"go/build"
	"slices"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/proof"
)

func point(name string) game.Point {
	p, ok := game.ParsePoint(name)
	if !ok {
		panic("no point is called " + name)
	}
	return p
}

func board(black, white string) (b game.Board) {
	for colour, names := range map[game.Colour]string{game.Black: black, game.White: white} {
		for name := range strings.FieldsSeq(names) {
			b[point(name)] = colour
		}
	}
	return b
}

func move(name string, otherwise *proof.Attack, replies ...proof.Reply) *proof.Attack {
	return &proof.Attack{Move: point(name), Otherwise: otherwise, Replies: replies}
}

func five(name string) *proof.Attack { return move(name, nil) }

func on(defence string, then *proof.Attack) proof.Reply {
	return proof.Reply{Defence: point(defence), Then: then}
}

func straightFour(name, end, otherEnd string) *proof.Attack {
	return move(name, five(end), on(end, five(otherEnd)))
}

func TestCheck(t *testing.T) {
	// On these stones j8 makes two threes, along the row and up the column.
	const twos = "h8 i8 j9 j10"
	row, column := straightFour("k8", "g8", "l8"), straightFour("j7", "j6", "j11")
	blocks := []proof.Reply{on("g8", column), on("k8", column), on("l8", column)}
	twoThrees := func(more ...proof.Reply) *proof.Attack { return move("j8", row, slices.Concat(blocks, more)...) }
	var everyPoint []proof.Reply
	for p := range game.Point(game.Points) {
		everyPoint = append(everyPoint, proof.Reply{Defence: p, Then: twoThrees().After(p)})
	}
	fourThree := move("j8", five("k8"), on("k8", column))
	endless := move("a1", nil)
	endless.Otherwise = endless

	for _, c := range []struct {
		name         string
		rule         game.Rule
		attacker     game.Colour
		black, white string
		tree         *proof.Attack
		want         error
	}{
		{"two threes", game.Classic, game.Black, twos, "", twoThrees(), nil},
		{"a defence left out", game.Classic, game.Black, twos, "", move("j8", row, blocks[:2]...), proof.ErrTaken},
		{"a defence without an answer", game.Classic, game.Black, twos, "", twoThrees(on("a1", nil)), proof.ErrUnanswered},
		{"a wrong answer to a far defence", game.Classic, game.Black, twos, "", twoThrees(on("o15", five("k8"))), proof.ErrUnanswered},
		{"no answer to a pass", game.Renju, game.White, "", twos, move("j8", nil, everyPoint...), proof.ErrUnanswered},
		{"an answer to a pass", game.Renju, game.White, "", twos, move("j8", row, everyPoint...), nil},
		{"a foul by the attacker", game.Renju, game.Black, twos, "", twoThrees(), proof.ErrFoul},
		{"a foul later in the line", game.Renju, game.Black, "g8 h8 i8 j9 j10 k7 l7 m7", "f8", fourThree, proof.ErrFoul},
		{"the same where it is none", game.Classic, game.Black, "g8 h8 i8 j9 j10 k7 l7 m7", "f8", fourThree, nil},
		{"an ignored counter-four", game.Classic, game.Black, twos, "a1 b1 c1", twoThrees(), proof.ErrOutrun},
		{
			"one of two counter-fours ignored", game.Classic, game.Black, twos, "a1 b1 c1",
			twoThrees(on("d1", move("e1", row, blocks...))), proof.ErrOutrun,
		},
		{
			"counter-fours blocked", game.Classic, game.Black, twos, "a1 b1 c1",
			twoThrees(on("d1", move("e1", row, blocks...)), on("e1", move("d1", row, blocks...))), nil,
		},
		{
			"a straight four against it", game.Classic, game.Black, twos, "b1 c1 d1",
			twoThrees(on("a1", move("e1", row, blocks...)), on("e1", move("a1", row, blocks...))), proof.ErrOutrun,
		},
		{"a block that makes a four", game.Classic, game.Black, "g8 h8 i8 j9 j10", "f8 k5 k6 k7", fourThree, proof.ErrOutrun},
		{"a four that was there before", game.Classic, game.Black, "h8 i8 j8", "a1 a2 a3 a4", row, proof.ErrOutrun},
		{"a five before that four", game.Classic, game.Black, "h8 i8 j8 k8", "a1 a2 a3 a4", five("g8"), nil},
		{"six in classic", game.Classic, game.Black, "a1 b1 c1 e1 f1", "", five("d1"), proof.ErrUnanswered},
		{"six in freestyle", game.Freestyle, game.Black, "a1 b1 c1 e1 f1", "", five("d1"), nil},
		{"six for Black in renju", game.Renju, game.Black, "a1 b1 c1 e1 f1", "", five("d1"), proof.ErrFoul},
		{"six for White in renju", game.Renju, game.White, "", "a1 b1 c1 e1 f1", five("d1"), nil},
		{"a block that is a foul", game.Renju, game.White, twos, "k7 l6 m5", move("n4", five("j8")), nil},
		{"the same without fouls", game.Classic, game.White, twos, "k7 l6 m5", move("n4", five("j8")), proof.ErrTaken},
		{"the same with a three shut", game.Renju, game.White, twos, "k7 l6 m5 j11", move("n4", five("j8")), proof.ErrTaken},
		{"a five on a taken point", game.Classic, game.Black, "h8 i8 j8 k8", "g8", five("g8"), proof.ErrTaken},
		{"a move off the board", game.Classic, game.Black, twos, "", &proof.Attack{Move: game.Points}, proof.ErrTaken},
		{"a tree that is its own threat", game.Classic, game.Black, twos, "", endless, proof.ErrTaken},
		{"no tree", game.Classic, game.Black, twos, "", nil, proof.ErrUnanswered},
	} {
		t.Run(c.name, func(t *testing.T) {
			checker := proof.Checker{Rule: c.rule, Board: board(c.black, c.white), Attacker: c.attacker}
			for range 2 {
				if err := checker.Check(c.tree); !errors.Is(err, c.want) {
					t.Errorf("got %v, want %v", err, c.want)
				}
			}
			if checker.Board != board(c.black, c.white) {
				t.Error("the board was changed")
			}
		})
	}

	t.Run("a check that is stopped", func(t *testing.T) {
		asked := 0
		checker := proof.Checker{
			Rule: game.Classic, Board: board(twos, ""), Attacker: game.Black, CarryOn: func() bool { asked++; return asked < 100 },
		}
		if err := checker.Check(twoThrees()); !errors.Is(err, proof.ErrStopped) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAFullBoardIsNoWin(t *testing.T) {
	checker := proof.Checker{Rule: game.Classic, Attacker: game.Black}
	for p := range game.Point(game.Points - 1) {
		checker.Board[p] = game.Black + game.Colour((p.Column()/2+p.Row())%2)
	}
	if err := checker.Check(move("o15", nil)); !errors.Is(err, proof.ErrUnanswered) {
		t.Errorf("got %v", err)
	}
}

func TestSharesNoCodeWithTheSearch(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"errors", "fmt", "xobot/game"}; !slices.Equal(pkg.Imports, want) {
		t.Errorf("the checker imports %v, want only %v", pkg.Imports, want)
	}
}
