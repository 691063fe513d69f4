package diagram

import (
	"strings"
	"testing"

	"xobot/bot/internal/text"
	"xobot/game"
)

func TestTheCoachNamesTheMostUrgentThing(t *testing.T) {
	printer := text.In(text.Default)
	for moves, want := range map[string]string{
		"h8 a1 i8 a2":              "Play next to your own stones",
		"a1 h8 o1 i8 a15 j8":       "about to threaten five in two places. Stop that now, say at g8",
		"h1 h8 i1 i8 j1 j8":        "Play g1, marked A",
		"h1 a8 i1 b8 j1 c8 o15 d8": "Block it at e8",
		"a1 a8 b1 b8 c1 c8 d1 d8":  "You can make five: play e1",
	} {
		g, _ := game.New(game.Settings{Rule: game.Classic, Opening: game.NoOpening})
		for name := range strings.FieldsSeq(moves) {
			point, _ := game.ParsePoint(name)
			if err := g.Apply(game.Action{Kind: game.Place, Seat: g.Turn().Seat, Point: point}); err != nil {
				t.Fatal(err)
			}
		}
		if advice, _ := Coach(printer, g); !strings.Contains(advice.String(), want) {
			t.Errorf("after %s: %q, want %q", moves, advice, want)
		}
	}
}
