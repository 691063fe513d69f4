package think

import (
	"strings"
	"testing"

	"xobot/game"
)

func TestCheckTurn(t *testing.T) {
	// As onlyFoul, but Black has a four of its own.
	const mayWin = "e8h9f8h10g8h11i8a1j8c1h13e1o1g1o2i1o3k1o4h12"
	swap2, _ := game.New(game.Settings{Rule: game.Classic, Opening: game.Swap2})
	renju := func(moves string) *game.Game { return jobOf(game.Renju, moves, 0).Game }
	for name, c := range map[string]struct {
		game  *game.Game
		plays []play
		fault string
	}{
		"a block":                 {renju(mustBlock), []play{"place e1"}, ""},
		"an opening":              {swap2, []play{"place h8", "place a1", "place i8"}, ""},
		"only a foul blocks":      {renju(onlyFoul), []play{"resign"}, ""},
		"nothing":                 {renju(mustBlock), nil, "did not finish"},
		"part of an opening":      {swap2, []play{"place h8", "place a1"}, "did not finish"},
		"the opponent's move too": {renju(mustBlock), []play{"place e1", "place o15"}, "played on"},
		"resigning for the other": {renju(mustBlock), []play{"place e1", "resign"}, "played on"},
		"a taken point":           {renju(mustBlock), []play{"place h8"}, "illegal"},
		"a foul":                  {renju(mayFoul), []play{"place h8"}, "a foul (overline)"},
		"a foul that blocks":      {renju(onlyFoul), []play{"place h8"}, "a foul (overline)"},
		"resigning at once":       {swap2, []play{"resign"}, "no need to resign"},
		"resigning with a block":  {renju(mustBlock), []play{"resign"}, "no need to resign"},
		"resigning with a five":   {renju(mayWin), []play{"resign"}, "no need to resign"},
		"resigning without fouls": {jobOf(game.Classic, onlyFoul, 0).Game, []play{"resign"}, "no need to resign"},
		"passing":                 {renju(mustBlock), []play{"pass"}, "no need to pass"},
		"a ruling":                {renju(mustBlock), []play{"void"}, "not a play"},
		"a request":               {renju(mustBlock), []play{"draw", "place e1"}, "not a play"},
	} {
		before := c.game.Revision()
		actions, err := checkTurn(c.game, c.plays)
		if c.fault == "" && (err != nil || len(actions) != len(c.plays)) ||
			c.fault != "" && (err == nil || !strings.Contains(err.Error(), c.fault)) {
			t.Errorf("%s: got %v and %v, want %q", name, actions, err, c.fault)
		}
		if c.game.Revision() != before || c.game.Over() {
			t.Errorf("%s: the game was changed", name)
		}
	}
}
