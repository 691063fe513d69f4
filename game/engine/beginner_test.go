package engine_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/lab/scripted"
	"xobot/game/sharedtest"
)

var directions = [...][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}}

// scriptWins plays a classic game, in which the seed gives the scripted player its seat.
func scriptWins(t testing.TB, e *engine.Engine, player scripted.Player, power time.Duration, seed uint64) bool {
	t.Helper()
	g, random, seat := start(t, game.Classic, game.NoOpening, ""), rand.New(rand.NewPCG(seed, 0)), game.Seat(seed%2)
	for !g.Over() {
		if g.Turn().Seat == seat {
			apply(t, g, game.Action{Kind: game.Place, Seat: seat, Point: player(g.Board(), g.Turn().Stone, random)})
		} else {
			playTurn(t, e, g, power, seed)
		}
	}
	return g.Outcome().Winner == g.ColourOf(seat)
}

func beginnerWins(t testing.TB, e *engine.Engine, power time.Duration, games uint64) (wins int) {
	t.Helper()
	for seed := range games {
		if scriptWins(t, e, scripted.Beginner, power, seed) {
			wins++
		}
	}
	return wins
}

// BenchmarkScripted reports the share of games that each power loses to each scripted player, on node
// budgets. An iteration is a game against each.
func BenchmarkScripted(b *testing.B) {
	e := engine.New()
	for power := floor; power <= full; power *= 2 {
		b.Run(power.String(), func(b *testing.B) {
			wins := map[string]float64{}
			for seed := uint64(0); b.Loop(); seed++ {
				for name, player := range map[string]scripted.Player{
					"beginner": scripted.Beginner, "casual": scripted.Casual, "club": scripted.Club,
				} {
					share := wins[name]
					if scriptWins(b, e, player, power, seed) {
						share++
					}
					wins[name] = share
				}
			}
			for name, won := range wins {
				b.ReportMetric(100*won/float64(b.N), "%-lost-to-"+name)
			}
		})
	}
}

func TestLowPowersStayNearTheStones(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	e, moves, far := engine.New(), 0, 0
	for seed := range uint64(70) {
		g, power := start(t, game.Classic, game.NoOpening, "h8"), floor<<(seed%7)
		for !g.Over() && len(g.Moves()) < 20 {
			before := g.Moves()
			p, nearest := playTurn(t, e, g, power, seed)[0].Point, game.Size
			for _, m := range before {
				columns, rows := p.Column()-m.Point.Column(), p.Row()-m.Point.Row()
				nearest = min(nearest, max(columns, -columns, rows, -rows))
			}
			moves++
			if nearest > 2 {
				far++
			}
		}
	}
	t.Logf("%d of %d stones are over two points from any other", far, moves)
	if far > moves/25 {
		t.Error("want at most 4%")
	}
}
