package position

import (
	"math/rand/v2"
	"slices"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
)

func TestEveryProcessorUpdatesTheCrossesAlike(t *testing.T) {
	random, p, portable := rand.New(rand.NewPCG(1, 1)), new(Position), new(Position)
	for round := range 30 {
		p.Load(game.Rules()[round%len(game.Rules())], nil, game.Black)
		for range round {
			p.HideLine(Side(random.IntN(2)), game.Point(random.IntN(game.Points)), random.IntN(pattern.Directions))
		}
		for _, i := range random.Perm(game.Points) {
			point := game.Point(i)
			p.flipLines(Side(random.IntN(2)), point)
			portable.CopyFrom(p)
			got, want := p.changes[:p.updateCrosses(point)], portable.changes[:updateCrossesPortably(portable, point)]
			if !slices.Equal(got, want) || p.now.crosses != portable.now.crosses {
				t.Fatalf("round %d, %s: %v, want %v", round, point, got, want)
			}
		}
	}
}
