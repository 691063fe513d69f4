package bot

import (
	"regexp"
	"strings"
	"testing"
)

// Ann copies Xobot's moves into a rated game, and Bob's replies back to Xobot.
func TestXobotCannotBeMadeToPlayARatedGameForSomeone(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("ann: /play <@bob> first 1d", "bob: /join", "ann: /play xobot friendly second")
	stone := regexp.MustCompile(`[a-o]\d+`)
	for _, reply := range []string{"a1", "a3", "a5"} {
		xobots := stone.FindAllString(r.latest("guild", "ann").Moves, -1)
		r.steps("ann: /move #1 "+xobots[len(xobots)-1], "bob: "+reply, "ann: /move #2 "+reply)
	}
	r.steps("  ! no_help_in_rated", "  = my reply would be help", "ann: /move #2 o15")
	if moves := r.latest("guild", "ann").Moves; len(stone.FindAllString(moves, -1)) != 7 || !strings.Contains(moves, "o15") {
		t.Errorf("after another move the game is %s", moves)
	}
}

func TestStrangersWhoBeganAlikeLeaveAGameWithXobotItsMoves(t *testing.T) {
	t.Parallel()
	r := &reading{club: newClub(t, nil)}
	r.steps("cyd in far: /play xobot first friendly", "cyd in far: h8 | i10 | f9 | k7 | e6")
	moves := regexp.MustCompile(`[a-o]\d+`).FindAllString(r.latest("guild", "cyd").Moves, -1)
	r.steps("ann: /play <@bob> first 1d", "bob: /join", "ann, bob: "+strings.Join(moves, " | "))
	r.steps("cyd in far: a1", "  game to_act=cyd", "  = Xobot played")
}
