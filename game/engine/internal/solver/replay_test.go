package solver_test

import (
	"math/rand/v2"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/solver"
	"xobot/game/sharedtest"
)

// A tree that the replay passes wrongly would make the checker reject a whole quiet win.
func TestTheCheckerAcceptsWhatIsReplayedAfterADefendersStoneHasMoved(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	random, s, seen := rand.New(rand.NewPCG(3, 3)), new(solver.Searcher), map[bool]int{}
	for i := range 200 {
		job := scatter(random, rules[min(i%5, 2)])
		s.Start(job)
		tree := s.Solve().Proof
		if tree == nil || tree.Otherwise.Length == 1 {
			continue
		}
		var stones []int
		for point, colour := range job.Board {
			if colour == job.Attacker.Other() {
				stones = append(stones, point)
			}
		}
		for point, colour := range job.Board {
			if colour != game.Empty {
				continue
			}
			defended := job
			defended.Board[stones[random.IntN(len(stones))]], defended.Board[point] = game.Empty, job.Attacker.Other()
			s.Start(defended)
			wins := s.Replays(tree)
			if seen[wins]++; !wins {
				continue
			}
			if err := checkerFor(defended).Check(tree); err != nil {
				t.Fatalf("position %d with %s: %v", i, game.Point(point), err)
			}
		}
	}
	if seen[true] < 1000 || seen[false] < 100 {
		t.Errorf("too few cases: %v", seen)
	}
}
