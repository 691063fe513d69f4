// Package shape tells whether two sets of stones are one position: in whatever order they came, turned, mirrored, shifted,
// with the colours changed over, or slightly changed.
package shape

import (
	"math"
	"slices"

	"xobot/game"
)

// Stones gives a game's stones in the order that they were put down, any that were set up first.
func Stones(g *game.Game) (stones game.Moves) {
	played, setup := slices.DeleteFunc(slices.Clone(g.Moves()), func(m game.Move) bool { return m.Pass }), g.Board()
	for _, move := range played {
		setup[move.Point] = game.Empty
	}
	for point := range game.Point(game.Points) {
		if setup[point] != game.Empty {
			stones = append(stones, game.Move{Colour: setup[point], Point: point})
		}
	}
	return append(stones, played...)
}

// Key is the same for all stones that are one position unchanged, and is never 0. The keys of live games are stored.
type Key int64

const (
	// KnownFrom is the fewest stones that are more than any opening.
	KnownFrom = 6
	// ChangeableFrom is the fewest stones that are still the same position after MostChanges.
	ChangeableFrom = 10
	// MostChanges is how many stones a slight change may add, leave out or recolour.
	MostChanges = 2
)

// Shape is some stones, to which more can be added. They fall into four classes, by whether their column and row are odd.
type Shape struct{ classes [4]part }

// Of gives the shape of some stones.
func Of(stones game.Moves) *Shape {
	s := new(Shape)
	for _, stone := range stones {
		s.Add(stone)
	}
	return s
}

// Add adds a stone.
func (s *Shape) Add(stone game.Move) {
	class := &s.classes[stone.Point.Column()%2*2+stone.Point.Row()%2]
	class.stones++
	for symmetry := range game.Symmetries {
		p, turned := symmetry.Of(stone.Point), &class.turned[symmetry]
		turned.column, turned.row = max(turned.column, p.Column()), max(turned.row, p.Row())
		turned.byColour[stone.Colour-game.Black] += columnPowers[p.Column()] * rowPowers[p.Row()]
	}
}

// Key gives the key of all the stones.
func (s *Shape) Key() Key { return keyOf(&s.classes[0], &s.classes[1], &s.classes[2], &s.classes[3]) }

// Halves gives the keys of the six pairs of classes. MostChanges leave two classes as they were, so a position shares a
// half with whatever is slightly changed from it, and can be found in an index. A half too small to tell positions apart is 0.
func (s *Shape) Halves() (halves [6]Key) {
	const fewestTelling = 3
	for i, pair := range [6][2]int{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}} {
		if a, b := &s.classes[pair[0]], &s.classes[pair[1]]; a.stones+b.stones >= fewestTelling {
			halves[i] = keyOf(a, b)
		}
	}
	return halves
}

// part has, for each symmetry, its stones' greatest column and row, and each colour's sum of a^column * b^row. To shift the
// stones is to multiply the sums.
type part struct {
	stones int
	turned [game.Symmetries]sums
}

type sums struct {
	column, row int
	byColour    [2]uint64
}

var columnPowers, rowPowers = powersOf(0x9e3779b97f4a7c15), powersOf(0xd1342543de82ef93)

func powersOf(base uint64) (powers [game.Size]uint64) {
	powers[0] = 1
	for i := 1; i < game.Size; i++ {
		powers[i] = powers[i-1] * base
	}
	return powers
}

// keyOf pushes the stones into a corner in each orientation, and takes the least hash.
func keyOf(parts ...*part) Key {
	least := uint64(math.MaxUint64)
	for symmetry := range game.Symmetries {
		var all sums
		for _, p := range parts {
			one := &p.turned[symmetry]
			all.column, all.row = max(all.column, one.column), max(all.row, one.row)
			all.byColour[0] += one.byColour[0]
			all.byColour[1] += one.byColour[1]
		}
		shift := columnPowers[game.Size-1-all.column] * rowPowers[game.Size-1-all.row]
		least = min(least, mix(all.byColour[0]*shift)+mix(all.byColour[1]*shift))
	}
	return Key(least>>1 | 1)
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Keys gives the key of some stones as each is put down.
func Keys(stones game.Moves) []Key {
	var s Shape
	keys := make([]Key, len(stones))
	for i, stone := range stones {
		s.Add(stone)
		keys[i] = s.Key()
	}
	return keys
}
