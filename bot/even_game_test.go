package bot

import (
	"math/rand/v2"
	"os"
	"regexp"
	"testing"

	"xobot/game"
	"xobot/game/engine/lab/scripted"
)

// playXobot has ann play a game as a script tells her, and gives her score.
func (c *club) playXobot(player scripted.Player, random *rand.Rand) float64 {
	c.t.Helper()
	stone := regexp.MustCompile(`[a-o]\d+`)
	c.say("ann", "/play xobot")
	state := c.latest("guild", "ann")
	for state.Result == game.NoResult {
		var board game.Board
		next := game.Black
		for _, name := range stone.FindAllString(state.Moves, -1) {
			p, _ := game.ParsePoint(name)
			board[p], next = next, next.Other()
		}
		c.say("ann", player(board, next, random).String())
		before := state.Moves
		if state = c.latest("guild", "ann"); state.Moves == before {
			c.t.Fatalf("the game is stuck at %+v", state)
		}
	}
	switch {
	case state.Result == game.Draw:
		return 0.5
	case (state.Result == game.BlackWins) == (state.Black == "ann"):
		return 1
	default:
		return 0
	}
}

func TestThePowerFallsToMeetABeginner(t *testing.T) {
	t.Parallel()
	c, random, score := newClub(t, nil), rand.New(rand.NewPCG(1, 1)), 0.0
	for range 10 {
		score += c.playXobot(scripted.Beginner, random)
	}
	if power := query[float64](c, `SELECT xobot_power FROM members`); score == 0 || power > 1 {
		t.Errorf("after ten games the beginner has scored %v and the power is %v ms", score, power)
	}
}

func TestAnyoneGetsAnEvenGame(t *testing.T) {
	if os.Getenv("XOBOT_TEST_LONG") == "" {
		t.Skip("it plays 180 games: set XOBOT_TEST_LONG to run it")
	}
	const games, settling = 60, 10
	for name, player := range map[string]scripted.Player{
		"beginner": scripted.Beginner, "casual": scripted.Casual, "club": scripted.Club,
	} {
		t.Run(name, func(t *testing.T) {
			c, random, score := newClub(t, nil), rand.New(rand.NewPCG(1, 1)), 0.0
			for played := range games {
				if won := c.playXobot(player, random); played >= settling {
					score += won
				}
			}
			percent := 100 * score / (games - settling)
			t.Logf("%.0f%% in games 11 to 60, ending at a power of %.2f ms", percent, query[float64](c, `SELECT xobot_power FROM members`))
			if percent < 35 || percent > 65 {
				t.Error("want 35% to 65%")
			}
		})
	}
}
