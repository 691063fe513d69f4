package notation

import (
	"errors"
	"testing"

	"xobot/game"
	"xobot/game/record"
)

func TestAWordReadsBack(t *testing.T) {
	for word, next := range map[string]game.Colour{
		"": game.Black, "h8i9j10": game.White, "h8i9j10a1a3a5--": game.White, "h8j8_i9_w_k8": game.Black, "h8__b_": game.Black,
		"__w_": game.White,
	} {
		g, err := Replay(game.Renju, word)
		if err != nil {
			t.Fatalf("%q: %v", word, err)
		}
		if Of(g) != word || g.Turn().Stone != next {
			t.Errorf("%q reads back as %q with %v to move", word, Of(g), g.Turn().Stone)
		}
	}
}

func TestWhatIsNoPosition(t *testing.T) {
	for _, word := range []string{"h", "h16", "p1", "h8 i9", "h8-", "h8_i9", "h8_i9_x_", "h8_h8_b_", "--__b_", "h8_i9_b__"} {
		if g, err := Replay(game.Classic, word); g != nil || !errors.Is(err, ErrUnreadable) {
			t.Errorf("%q gives %v", word, err)
		}
	}
}

func TestAnIllegalMoveIsNamed(t *testing.T) {
	g, err := Replay(game.Classic, "H8i9h8")
	if cause := record.CauseOf(err); Of(g) != "h8i9" || cause.Move != 3 || cause.Value != "h8" {
		t.Errorf("got %q and %+v", Of(g), cause)
	}
}
