package position

import (
	"math/rand/v2"
	"sync"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/pattern"
)

// slots is the range of a game.Point. Arrays of this length need no bounds check.
const slots = 256

// lineSlots is a power of two above the 88 lines of the board.
const lineSlots = 128

// place is where a point lies on one of its lines: which line, and at which bit its Window begins.
type place struct{ line, shift uint8 }

// steps is what a step in each direction adds to a point.
var steps = [pattern.Directions]int{1, game.Size, game.Size + 1, 1 - game.Size}

// geometry is all that depends only on the shape of the board.
type geometry struct {
	places [slots][pattern.Directions]place
	// neighbours has the points of each Window around a point. Those off the board mean nothing.
	neighbours [slots][pattern.Directions][16]game.Point
	// emptyLines has each line of the empty board, with Reach points of edge at both ends.
	emptyLines [lineSlots]pattern.Window
	// around is where a stone makes replies worth trying; inLine is where it can share a five.
	around, inLine [slots]Set
	// distances is for eval.DistanceOf. From noPoint, every point is as far as can be.
	distances [slots][slots]uint8
	hashes    [slots][2]uint64
}

// noPoint stands for a stone that has not been played.
const noPoint game.Point = slots - 1

// Shift gives the point some steps along one of the four directions, if it is on the board. Directions 0
// and 1 are the row and the column; 2 and 3 are the diagonals.
func Shift(p game.Point, direction, steps int) (game.Point, bool) {
	d := [pattern.Directions][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}}[direction]
	return game.PointAt(p.Column()+d[0]*steps, p.Row()+d[1]*steps)
}

// Distance counts king's moves.
func Distance(p, q game.Point) int {
	long, _ := offsets(p, q)
	return long
}

func offsets(p, q game.Point) (long, short int) {
	columns, rows := p.Column()-q.Column(), p.Row()-q.Row()
	columns, rows = max(columns, -columns), max(rows, -rows)
	return max(columns, rows), min(columns, rows)
}

var sharedGeometry = sync.OnceValue(func() *geometry {
	g := new(geometry)
	g.layLines()
	random := rand.NewPCG(1, 1)
	for p := range game.Point(game.Points) {
		g.hashes[p] = [2]uint64{random.Uint64(), random.Uint64()}
		g.distances[noPoint][p] = eval.Distances - 1
		for q := range game.Point(game.Points) {
			long, short := offsets(p, q)
			aligned := short == 0 || short == long
			if aligned && long > 0 && long < pattern.Reach {
				g.inLine[p].add(q)
			}
			if long <= 2 || aligned && long <= 4 {
				g.around[p].add(q)
			}
			g.distances[p][q] = uint8(7*min(long, 6) + min(short, 6))
		}
	}
	return g
})

func (g *geometry) layLines() {
	line := uint8(0)
	for direction := range pattern.Directions {
		for start := range game.Point(game.Points) {
			if _, inside := Shift(start, direction, -1); inside {
				continue
			}
			g.emptyLines[line] = ^pattern.Window(0)
			for i, p, ok := uint8(0), start, true; ok; i++ {
				g.places[p][direction] = place{line, 2 * i}
				for j := range 2*pattern.Reach + 1 {
					g.neighbours[p][direction][j], _ = Shift(p, direction, j-pattern.Reach)
				}
				g.emptyLines[line] &^= pattern.Edge << (2 * (i + pattern.Reach))
				p, ok = Shift(p, direction, 1)
			}
			line++
		}
	}
}
