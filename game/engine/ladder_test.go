package engine_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/sharedtest"
)

// evenOpenings gives classic openings that favour neither side, as start takes them.
func evenOpenings(t testing.TB) []string {
	t.Helper()
	var openings []string
	stone := regexp.MustCompile(`[a-o]\d+`)
	for line := range strings.Lines(string(sharedtest.Read(t, "data/openings/balanced-classic.txt"))) {
		openings = append(openings, strings.Join(stone.FindAllString(line, -1), " "))
	}
	return openings
}

// scoreAgainstHalf plays an opening from both sides against half the power, and gives a score out of 2.
func scoreAgainstHalf(t testing.TB, e *engine.Engine, opening string, power time.Duration, seed uint64) (score float64) {
	t.Helper()
	const drawnAt = 120
	for _, seat := range [...]game.Seat{game.First, game.Second} {
		g, powers := start(t, game.Classic, game.NoOpening, opening), [2]time.Duration{}
		powers[seat], powers[seat.Other()] = power, power/2
		for !g.Over() && len(g.Moves()) < drawnAt {
			playTurn(t, e, g, powers[g.Turn().Seat], 2*seed+uint64(seat))
		}
		switch g.Outcome().Winner {
		case g.ColourOf(seat):
			score++
		case game.Empty:
			score += 0.5
		default:
		}
	}
	return score
}

// BenchmarkLadder reports how each power scores against half of it, on node budgets. An iteration is a
// pair of games, so -benchtime 100x plays 200 for each step.
func BenchmarkLadder(b *testing.B) {
	e, openings := engine.New(), evenOpenings(b)
	for power := 2 * floor; power <= 8*full; power *= 2 {
		b.Run(power.String(), func(b *testing.B) {
			score := 0.0
			for pair := 0; b.Loop(); pair++ {
				score += scoreAgainstHalf(b, e, openings[pair%len(openings)], power, uint64(pair))
			}
			b.ReportMetric(50*score/float64(b.N), "%-against-half")
		})
	}
}
