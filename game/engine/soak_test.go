package engine_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine"
)

// soakPower draws a power from the floor to 64 ms. Each doubling has two fifths of the chance of the one below.
func soakPower(random *rand.Rand) time.Duration {
	power := floor
	for power < 8*full && random.IntN(5) < 2 {
		power *= 2
	}
	return power
}

// BenchmarkSoak plays games to their end under every rule and opening in turn, on node budgets, and fails
// on an illegal move, a foul, an error or an unfinished turn. An iteration is a game.
func BenchmarkSoak(b *testing.B) {
	e, openings, random := engine.New(), game.Openings(), rand.New(rand.NewPCG(1, 1))
	stones, long, atFullSkill := 0, 0, 0
	for i := 0; b.Loop(); i++ {
		g := start(b, rules[i%len(rules)], openings[i/len(rules)%len(openings)], "")
		powers := [2]time.Duration{soakPower(random), soakPower(random)}
		// Equal games last longer.
		if random.IntN(2) == 0 {
			powers[1] = powers[0]
		}
		// Few would get past full skill by doubling alone.
		if random.IntN(25) == 0 {
			powers[random.IntN(2)] = full << random.IntN(2)
		}
		playOut(b, e, g, powers, uint64(i))
		stones += len(g.Moves())
		if max(powers[0], powers[1]) >= full {
			atFullSkill++
		}
		if len(g.Moves()) >= 100 {
			long++
		}
	}
	b.ReportMetric(float64(stones), "stones")
	b.ReportMetric(float64(long), "games-of-100-stones")
	b.ReportMetric(float64(atFullSkill), "games-at-full-skill")
}
