package engine_test

import (
	"fmt"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/analysis"
	"xobot/game/engine/solve"
)

// BenchmarkAnalyser plays the analyser's best move against Xobot, on equal node budgets. An iteration is a pair of games.
func BenchmarkAnalyser(b *testing.B) {
	const power, drawnAt = 64 * time.Millisecond, 80
	e, analyser, openings := engine.New(), new(analysis.Analyser), evenOpenings(b)
	for _, lines := range []int{1, 3} {
		b.Run(fmt.Sprint("lines=", lines), func(b *testing.B) {
			lead := 0
			for pair := 0; b.Loop(); pair++ {
				for _, seat := range [...]game.Seat{game.First, game.Second} {
					g := start(b, game.Classic, game.NoOpening, openings[pair%len(openings)])
					for !g.Over() && len(g.Moves()) < drawnAt {
						if g.Turn().Seat != seat {
							playTurn(b, e, g, power, uint64(pair))
							continue
						}
						job := analysis.Job{Position: solve.Of(g), Lines: lines, Time: power, Repeatable: true}
						found, err := analyser.Analyse(b.Context(), job)
						if err != nil {
							b.Fatal(err)
						}
						apply(b, g, game.Action{Kind: game.Place, Seat: seat, Point: found.Lines[0].Moves[0]})
					}
					lead += map[game.Colour]int{g.ColourOf(seat): 1, g.ColourOf(seat.Other()): -1}[g.Outcome().Winner]
				}
			}
			b.ReportMetric(50+25*float64(lead)/float64(b.N), "%-against-Xobot")
		})
	}
}
