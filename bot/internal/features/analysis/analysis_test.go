package analysis

import (
	"testing"

	"xobot/bot/internal/notation"
	"xobot/game"
)

func TestAFinishedGameOpensBeforeItsLastAttack(t *testing.T) {
	for name, test := range map[string]struct {
		rule  game.Rule
		moves string
		want  int
	}{
		"an open three that was not blocked": {game.Classic, "h8a1i8a3j8a5k8a7l8", 3},
		"a blocked three is no attack":       {game.Classic, "h8g8i8a1j8a3k8a5l8", 5},
		"a broken three, by White":           {game.Classic, "a1h8a3i8a5k8a7j8a9l8", 4},
		"a quiet move ends an earlier run":   {game.Classic, "h8a1i8a3j8g8c12a5k8a7l8", 7},
		"a foul that nothing forced":         {game.Renju, "h8a1i8a3j9a5j10a7j8", 8},
		"a draw by two passes":               {game.Renju, "h8a1i8a3j9a5----", 7},
	} {
		g, err := notation.Replay(test.rule, test.moves)
		if err != nil || !g.Over() {
			t.Fatalf("%s is no finished game: %v", name, err)
		}
		if got := beforeTheEnd(g); got != test.want {
			t.Errorf("%s: opens after move %d, want %d", name, got, test.want)
		}
	}
}

func TestWhatIsRememberedIsBoundedAndHasTheNewest(t *testing.T) {
	known := map[int]half{}
	for key := range 2 * mostRemembered {
		remember(known, key, half{chosen: "h"})
		if known[key].chosen != "h" || len(known) != min(key+1, mostRemembered) {
			t.Fatalf("after %d: %d entries, and the newest is %q", key, len(known), known[key].chosen)
		}
	}
}
