package engine_test

import (
	"math/rand/v2"
	"testing"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/sharedtest"
)

// madeFour reports whether the last stone is in line with a point at which its colour now wins.
func madeFour(g *game.Game) bool {
	board, last := g.Board(), g.Moves()[len(g.Moves())-1]
	for _, d := range directions {
		for step := -4; step <= 4; step++ {
			p, ok := game.PointAt(last.Point.Column()+d[0]*step, last.Point.Row()+d[1]*step)
			if ok && board[p] == game.Empty && g.Settings().Rule.WinningLine(&board, p, last.Colour) != nil {
				return true
			}
		}
	}
	return false
}

func TestEveryPowerIsLegalInCrowdedAndLostPositions(t *testing.T) {
	t.Parallel()
	e, random := engine.New(), rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(24) {
		// Random stones that end nothing leave threats and fouls everywhere. Most games avoid
		// fours as well, so that there is something to search.
		g := start(t, game.Renju, game.NoOpening, "")
		for _, i := range random.Perm(game.Points)[:40+8*seed] {
			after := g.Clone()
			apply(t, after, game.Action{Kind: game.Place, Seat: g.Turn().Seat, Point: game.Point(i)})
			if !after.Over() && (seed%4 < 1 || !madeFour(after)) {
				g = after
			}
		}
		for power := floor; power <= full; power *= 2 {
			playTurn(t, e, g.Clone(), power, seed)
		}
	}
}

func TestALineThatWonOnceStopsWorking(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	e := engine.New()
	// This is how a game began that Xobot, as White, lost at full skill.
	line := start(t, game.Classic, game.NoOpening, "h5 f5 g6 i4 f7 k5 e8 d9 g7 f8 g5 g8").Moves()
	replies := map[string]bool{}
	for seed := range uint64(10) {
		g, mirror, seen := start(t, game.Classic, game.NoOpening, ""), game.Symmetry(seed%2), ""
		for i := 0; i < len(line) && g.CheckPoint(mirror.Of(line[i].Point)) == nil; i += 2 {
			apply(t, g, game.Action{Kind: game.Place, Point: mirror.Of(line[i].Point)})
			reply := mirror.Of(playTurn(t, e, g, full, seed)[0].Point)
			seen += reply.String()
			if reply != line[i+1].Point {
				break
			}
		}
		if len(g.Moves()) == len(line) {
			t.Errorf("seed %d went down the same line: %s", seed, g.Moves())
		}
		replies[seen] = true
	}
	if len(replies) < 4 {
		t.Errorf("its only ways out were %v", replies)
	}
}

func TestTheFloorLosesToABeginnerAndFullSkillDoesNot(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	e := engine.New()
	if wins := beginnerWins(t, e, floor, 12); wins < 9 {
		t.Errorf("the beginner won %d of 12 at the floor", wins)
	}
	if wins := beginnerWins(t, e, full, 4); wins > 1 {
		t.Errorf("the beginner won %d of 4 at full skill", wins)
	}
}

func TestTheFloorStaysInTouchAndTakesItsFive(t *testing.T) {
	t.Parallel()
	e := engine.New()
	for seed := range uint64(40) {
		g := start(t, game.Classic, game.NoOpening, "h8 g7 i9 a1 j10 a5 k11 a9")
		playTurn(t, e, g, floor, seed)
		if g.Outcome().Winner != game.Black {
			t.Errorf("seed %d missed its five: %s", seed, g.Moves())
		}
		g = start(t, game.Classic, game.NoOpening, "h8")
		if p := playTurn(t, e, g, floor, seed)[0].Point; !(game.Zone{Side: 7}).Contains(p) {
			t.Errorf("seed %d answered h8 with %s", seed, p)
		}
	}
}
