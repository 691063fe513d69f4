package agreement

import (
	"context"
	"errors"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/search"
	"xobot/game/sharedtest"
)

func played(t *testing.T, moves string) *game.Game {
	t.Helper()
	g, err := game.New(game.Settings{Rule: game.Renju, Opening: game.NoOpening})
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(moves) {
		point, _ := game.ParsePoint(name)
		if err := g.Apply(game.Action{Kind: game.Place, Seat: g.Turn().Seat, Point: point}); err != nil {
			t.Fatal(name, err)
		}
	}
	return g
}

const even = "h8 i9 j6 g9 h9 h7 i8 g8"

func TestOnlyRealChoicesCount(t *testing.T) {
	m := new(Meter)
	best, _ := m.choice(t.Context(), game.Renju, new(played(t, even).Board()), game.Black, nil)
	for name, c := range map[string]struct {
		moves string
		want  Tally
	}{
		"the opening":       {even, Tally{}},
		"the engine's move": {even + " " + best.String(), Tally{Choices: 1, Matches: 1}},
		"another move":      {even + " a1", Tally{Choices: 1}},
		"a five":            {"h8 a1 i8 a3 j8 a5 k8 a7 l8", Tally{}},
		"a block of a four": {"g8 h8 h9 i8 a1 j8 o15 k8 l8", Tally{}},
		"an open four":      {"h8 a1 i8 a3 j8 a5 o15 a7 k8", Tally{}},
		"a won position":    {"h8 a1 i8 a15 h9 o1 i9 o15 j8", Tally{}},
		"a lost position":   {"a1 h8 a15 i8 o1 h9 o15 i9 j8", Tally{}},
	} {
		if got, err := m.Measure(t.Context(), played(t, c.moves), game.Black, nil); got != c.want || err != nil {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	if got, _ := m.Measure(t.Context(), played(t, even+" a1"), game.White, nil); got != (Tally{}) {
		t.Errorf("White is given Black's move: %+v", got)
	}
}

func TestASearchPausesAndCanBeStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	if _, err := new(Meter).Measure(ctx, played(t, even+" a1"), game.Black, stop); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheMethodRestsOnWholeSearches(t *testing.T) {
	m := new(Meter)
	for _, rule := range game.Rules() {
		if lines := m.probe(rule); len(lines) != 2 || search.Decided(lines[0].Score) || len(lines[0].Moves) < 4 {
			t.Errorf("%s: %+v", rule, lines)
		}
	}
}

// The figures in docs/evidence.md hold for one method. Measure them again before you change this number.
func TestTheMethodIsTheDocumentedOne(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	const want = 0x9f79c58c
	if got := Method(); got != want {
		t.Errorf("%#x, want %#x", got, want)
	}
}
