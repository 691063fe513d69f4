package network

import (
	"math"

	"xobot/game/engine/internal/position"
)

// kernels are the network's inner loops. All versions give the same bits, even where a sum overflows.
type kernels struct {
	// refresh works out the features of some empty points afresh, clears those of some covered ones, and brings the sums of
	// the points and lines up to date, and the products.
	refresh func(a *accumulator, rows *[Windows]Row, empty, covered *position.Set)
	// dense runs a layer, whose outputs are raised to a floor. It takes two inputs for each of the weights.
	dense func(out *[Width]int16, in []int16, weights []WeightPairs, biases *[Width]int32, floor int16)
	dot   func(a, b *[Width]int16) int32
	// addPolicy adds to the scores of some empty points.
	addPolicy func(a *accumulator, weights *policyWeights, points *position.Set, scores *[256]int16)
}

var portable = kernels{refresh: refresh, dense: dense, dot: dot, addPolicy: addPolicy}

func refresh(a *accumulator, rows *[Windows]Row, empty, covered *position.Set) {
	for point := range empty.Or(*covered).All() {
		var now features
		if empty.Has(point) {
			g := &a.grid
			now.sum(&rows[g.Window(point, 0)], &rows[g.Window(point, 1)], &rows[g.Window(point, 2)], &rows[g.Window(point, 3)])
		}
		was := &a.features[point]
		for i := range now.point {
			a.inputs[i] += int16(now.point[i] - was.point[i])
		}
		for direction := range now.lines {
			sums, now, was := &a.lines[LineOf(point, direction)], &now.lines[direction], &was.lines[direction]
			for i := range sums {
				sums[i] += int16(now[i] - was[i])
			}
		}
		*was = now
	}
	for pair := range LineChannels / 2 {
		var products, squares int32
		for line := range a.lines {
			x, y := int32(a.lines[line][2*pair]), int32(a.lines[line][2*pair+1])
			products, squares = products+2*x*y, squares+x*x+y*y
		}
		a.inputs[PointChannels+pair] = saturate(products >> ProductShift)
		a.inputs[PointChannels+LineChannels/2+pair] = saturate(squares >> ProductShift)
	}
}

func (f *features) sum(a, b, c, d *Row) {
	clip := func(sum int) int8 { return int8(min(max(sum, 0), MaxFeature)) }
	for i := range f.point {
		f.point[i] = clip(int(a.Point[i]) + int(b.Point[i]) + int(c.Point[i]) + int(d.Point[i]))
	}
	for i := range LineChannels {
		all := min(int(a.AllLines[i])+int(b.AllLines[i])+int(c.AllLines[i])+int(d.AllLines[i]), MaxFeature)
		f.lines[0][i], f.lines[1][i] = clip(all+int(a.OwnLine[i])), clip(all+int(b.OwnLine[i]))
		f.lines[2][i], f.lines[3][i] = clip(all+int(c.OwnLine[i])), clip(all+int(d.OwnLine[i]))
	}
}

func saturate(n int32) int16 { return int16(min(max(n, math.MinInt16), math.MaxInt16)) }

func dense(out *[Width]int16, in []int16, weights []WeightPairs, biases *[Width]int32, floor int16) {
	sums := *biases
	for pair := range weights {
		x, y, w := int32(in[2*pair]), int32(in[2*pair+1]), &weights[pair]
		for i := range sums {
			sums[i] += x*int32(w[i][0]) + y*int32(w[i][1])
		}
	}
	for i, sum := range sums {
		out[i] = max(saturate(sum>>DenseShift), floor)
	}
}

func dot(a, b *[Width]int16) (sum int32) {
	for i := range a {
		sum += int32(a[i]) * int32(b[i])
	}
	return sum
}

func addPolicy(a *accumulator, weights *policyWeights, points *position.Set, scores *[256]int16) {
	// The vector units round the upper half of a product of 16-bit numbers, so a sum is made as great as fits first.
	const headroom = 4
	for line := range a.lines {
		for i := range LineChannels {
			multiple := (int32(weights.lines[i])*int32(a.lines[line][i^1]<<headroom) + 1<<14) >> 15
			weights.byLine[line][i] = int16(multiple) + weights.lines[LineChannels+i]
		}
	}
	for point := range points.All() {
		var sum int32
		f := &a.features[point]
		for i, feature := range &f.point {
			sum += int32(feature) * int32(weights.point[i])
		}
		for direction := range f.lines {
			byLine := &weights.byLine[LineOf(point, direction)]
			for i, feature := range &f.lines[direction] {
				sum += int32(feature) * int32(byLine[i])
			}
		}
		scores[point] += int16(sum >> policyShift)
	}
}
