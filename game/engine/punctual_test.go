package engine_test

import (
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine"
)

// timedTurn plays a turn by the real clock, and gives the time that it took.
func timedTurn(b *testing.B, e *engine.Engine, g *game.Game, power time.Duration, seed uint64) time.Duration {
	b.Helper()
	began := time.Now()
	actions, err := e.Play(b.Context(), engine.Job{Game: g, Power: power, Seed: seed})
	took := time.Since(began)
	if err != nil {
		b.Fatal(err)
	}
	apply(b, g, actions...)
	return took
}

// punctuality counts the turns that come within their time + 10% + 5 ms.
type punctuality struct {
	turns, onTime int
	slowest       time.Duration
}

func (p *punctuality) add(took, allowed time.Duration) {
	p.turns, p.slowest = p.turns+1, max(p.slowest, took)
	if took <= allowed+allowed/10+5*time.Millisecond {
		p.onTime++
	}
}

func (p *punctuality) report(b *testing.B, kind string) {
	b.ReportMetric(float64(p.turns), kind)
	b.ReportMetric(100*float64(p.onTime)/float64(p.turns), "%-"+kind+"-on-time")
	b.ReportMetric(p.slowest.Seconds()*1000, "ms-slowest-of-"+kind)
}

// BenchmarkPunctuality plays by the real clock, and wants an idle machine and -benchtime 1x. Turns within
// an opening are counted apart, against the longer time that an opening decision is allowed. The first move includes
// the shared tables only if nothing has built them yet, so select no test and no other benchmark.
func BenchmarkPunctuality(b *testing.B) {
	b.Run("first-move", func(b *testing.B) {
		g, began := start(b, game.Renju, game.NoOpening, "h8 i9 j7"), time.Now()
		timedTurn(b, engine.New(), g, time.Millisecond, 1)
		b.ReportMetric(time.Since(began).Seconds()*1000, "ms-at-power-1")
	})
	e, openings := engine.New(), [...]game.Opening{game.Swap2, game.Swap, game.Soosyrv8, game.Taraguchi10}
	for _, c := range [...]struct{ power, weighing, lasts time.Duration }{
		{time.Millisecond, full, time.Second},
		{full, 8 * full, 3 * time.Second},
		{100 * time.Millisecond, 100 * time.Millisecond, 13 * time.Second},
	} {
		b.Run(c.power.String(), func(b *testing.B) {
			var moves, weighings punctuality
			for i, end := 0, time.Now().Add(c.lasts); time.Now().Before(end); i++ {
				g := start(b, rules[i%len(rules)], openings[i%len(openings)], "")
				for !g.Over() && len(g.Moves()) < 60 && time.Now().Before(end) {
					if g.Turn().InOpening {
						weighings.add(timedTurn(b, e, g, c.power, uint64(i)), c.weighing)
					} else {
						moves.add(timedTurn(b, e, g, c.power, uint64(i)), c.power)
					}
				}
			}
			moves.report(b, "moves")
			weighings.report(b, "weighings")
		})
	}
}
