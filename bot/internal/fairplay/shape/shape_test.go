package shape

import (
	"math/rand/v2"
	"slices"
	"testing"

	"xobot/game"
)

// scattered gives stones on different points within four of the centre.
func scattered(lots *rand.Rand, count int) (stones game.Moves) {
	for i, n := range lots.Perm(81)[:count] {
		p, _ := game.PointAt(3+n%9, 3+n/9)
		stones = append(stones, game.Move{Colour: game.Black + game.Colour(i%2), Point: p})
	}
	return stones
}

// copied gives stones in another order, orientation and place, and perhaps in the other colours.
func copied(lots *rand.Rand, stones game.Moves) (copies game.Moves) {
	symmetry, columns, rows, swap := game.Symmetry(lots.IntN(8)), lots.IntN(7)-3, lots.IntN(7)-3, lots.IntN(2) == 0
	for _, i := range lots.Perm(len(stones)) {
		stone, turned := stones[i], symmetry.Of(stones[i].Point)
		stone.Point, _ = game.PointAt(turned.Column()+columns, turned.Row()+rows)
		if swap {
			stone.Colour = stone.Colour.Other()
		}
		copies = append(copies, stone)
	}
	return copies
}

func shareAHalf(a, b game.Moves) bool {
	ofA, ofB := Of(a).Halves(), Of(b).Halves()
	return slices.ContainsFunc(ofA[:], func(k Key) bool { return k != 0 && slices.Contains(ofB[:], k) })
}

func TestCopiesAreKnownAndOthersAreNot(t *testing.T) {
	lots := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		all := scattered(lots, 26+lots.IntN(20))
		live, added := all[:len(all)-MostChanges], lots.IntN(MostChanges+1)
		if Of(copied(lots, live)).Key() != Of(live).Key() || Of(live[1:]).Key() == Of(live).Key() {
			t.Fatalf("the key of %v is not that of its copies alone", live)
		}
		changed := copied(lots, all[MostChanges-added:len(live)+added])
		if !shareAHalf(changed, live) || !Disguises(changed, live, len(changed)) {
			t.Fatalf("%v is not known for %v", changed, live)
		}
		if fewer := copied(lots, live[MostChanges+1:]); Disguises(fewer, live, 0) {
			t.Fatalf("%v is taken for %v", fewer, live)
		}
		if other := scattered(lots, len(live)); shareAHalf(other, live) || Disguises(other, live, 0) {
			t.Fatalf("%v is taken for %v", other, live)
		}
	}
}
