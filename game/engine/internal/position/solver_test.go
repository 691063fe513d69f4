package position

import (
	"math/rand/v2"
	"testing"

	"xobot/game"
	"xobot/game/sharedtest"
)

func TestFoulChangersAreEveryStoneThatChangesAFoul(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	random, p, changes := rand.New(rand.NewPCG(3, 4)), new(Position), 0
	for range 100 {
		moves, board := crowd(random, game.Renju, 0.85)
		p.Load(game.Renju, moves, game.Black)
		for point := range p.Near().All() {
			if !p.MaybeFoul(Black, point) && !p.Forbidden(Black, point) {
				continue
			}
			for _, side := range [...]Side{Black, White} {
				got, forbidden := p.FoulChangers(side, point), board.Foul(point) != game.NoFoul
				for q := range p.Near().All() {
					after := board
					after[q] = game.Black + game.Colour(side)
					want := q != point && after.Foul(point) != game.NoFoul != forbidden
					if got.Has(q) != want {
						t.Fatalf("%s on %s, for %s among %+v: among the FoulChangers is %v", after[q], q, point, moves, !want)
					}
					if want {
						changes++
					}
				}
			}
		}
	}
	if changes < 1000 {
		t.Errorf("only %d stones changed a foul", changes)
	}
}
