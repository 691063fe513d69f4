package netfit

import (
	"math"

	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/pattern"
)

// vector is what all kernels work on. A network.Row is two of them: its Point, and then its AllLines and OwnLine.
type vector [network.Width]float32

const vectorsPerRow = network.RowLength / network.Width

// lineVector has a number for each line channel, and lineVectors has those for each line.
type (
	lineVector  [network.LineChannels]float32
	lineVectors [network.Lines]lineVector
)

// halves views a vector as two lineVectors.
func (v *vector) halves() (first, second *lineVector) {
	return (*lineVector)(v[:]), (*lineVector)(v[network.LineChannels:])
}

// point is an empty point, with the features that the forward pass gave it.
type point struct {
	features     vector
	lineFeatures [pattern.Directions]lineVector
	// rows has the index of the first vector of each window's row, and lines the number of each line.
	rows, lines [pattern.Directions]uint32
}

// board is the network's state above the points. As a gradient it has the loss's derivative by each number.
type board struct {
	// sums adds up the points' features, and lineSums their lineFeatures.
	sums     vector
	lineSums lineVectors
	// products adds up over all lines each channel times its partner, and in its second half each channel's square.
	products vector
	// pointWeights and lineWeights are the policy's, as in package network, and byLine is what the latter come to for each line.
	pointWeights, lineWeights vector
	byLine                    lineVectors
}

// adamStep is one step of the Adam optimiser with decoupled weight decay.
type adamStep struct{ rate, keep, gradientScale, epsilon, meanMemory, squareMemory float32 }

// kernels are the trainer's inner loops. The versions may differ in their rounding.
type kernels struct {
	// forward gives the points their features, and adds to the board's sums, lineSums and products.
	forward func(b *board, points []point, rows []vector)
	// score works out byLine, and adds to the points' logits.
	score func(b *board, points []point, logits []float32)
	// unscore takes the logits' gradient, and g's products. It adds to g's weights, and gives g its lineSums.
	unscore func(b, g *board, points []point, logits []float32)
	// backward takes the gradients of the logits, sums and lineSums, and adds to that of the rows.
	backward func(b, g *board, points []point, logits []float32, rows []vector)
	// dense adds each input times its weights to the output.
	dense func(out *vector, in []float32, weights []vector)
	// undense takes the output's gradient, and adds to those of the inputs and weights.
	undense func(gOut *vector, in, gIn []float32, weights, gWeights []vector)
	add     func(sums, terms []vector)
	clamp   func(values []vector, limit float32)
	// adam also clears the gradients.
	adam func(values, gradients, means, squares []vector, step *adamStep)
}

var portable = kernels{forward, score, unscore, backward, dense, undense, add, clamp, adam}

const maxFeature = float32(network.MaxFeature) / network.FeatureScale

func forward(b *board, points []point, rows []vector) {
	for i := range points {
		p := &points[i]
		var sums [vectorsPerRow]vector
		for _, row := range p.rows {
			add(sums[:], rows[row:])
		}
		for c, sum := range sums[0] {
			p.features[c] = min(max(sum, 0), maxFeature)
			b.sums[c] += p.features[c]
		}
		for direction, row := range p.rows {
			_, own := rows[row+1].halves()
			for c := range own {
				p.lineFeatures[direction][c] = min(max(min(sums[1][c], maxFeature)+own[c], 0), maxFeature)
				b.lineSums[p.lines[direction]][c] += p.lineFeatures[direction][c]
			}
		}
	}
	products, squares := b.products.halves()
	for _, sums := range &b.lineSums {
		for c, sum := range sums {
			products[c] += sum * sums[c^1]
			squares[c] += sum * sum
		}
	}
}

func score(b *board, points []point, logits []float32) {
	multiples, constants := b.lineWeights.halves()
	for line, sums := range &b.lineSums {
		for c := range sums {
			b.byLine[line][c] = multiples[c]*sums[c^1] + constants[c]
		}
	}
	for i := range points {
		p := &points[i]
		for c, feature := range p.features {
			logits[i] += feature * b.pointWeights[c]
		}
		for direction, line := range p.lines {
			for c, feature := range p.lineFeatures[direction] {
				logits[i] += feature * b.byLine[line][c]
			}
		}
	}
}

func unscore(b, g *board, points []point, logits []float32) {
	for i := range points {
		p := &points[i]
		for c, feature := range p.features {
			g.pointWeights[c] += logits[i] * feature
		}
		for direction, line := range p.lines {
			for c, feature := range p.lineFeatures[direction] {
				g.byLine[line][c] += logits[i] * feature
			}
		}
	}
	multiples, _ := b.lineWeights.halves()
	gMultiples, gConstants := g.lineWeights.halves()
	gProducts, gSquares := g.products.halves()
	for line, sums := range &b.lineSums {
		gByLine := &g.byLine[line]
		for c := range sums {
			gMultiples[c] += gByLine[c] * sums[c^1]
			gConstants[c] += gByLine[c]
			g.lineSums[line][c] = gByLine[c^1]*multiples[c^1] + (gProducts[c]+gProducts[c^1])*sums[c^1] + 2*gSquares[c]*sums[c]
		}
	}
}

func backward(b, g *board, points []point, logits []float32, rows []vector) {
	unlessClipped := func(feature, gradient float32) float32 {
		if feature > 0 && feature < maxFeature {
			return gradient
		}
		return 0
	}
	for i := range points {
		p := &points[i]
		var shared [vectorsPerRow]vector
		for c, feature := range p.features {
			shared[0][c] = unlessClipped(feature, g.sums[c]+logits[i]*b.pointWeights[c])
		}
		for direction, line := range p.lines {
			_, own := rows[p.rows[direction]+1].halves()
			for c, feature := range p.lineFeatures[direction] {
				gradient := unlessClipped(feature, g.lineSums[line][c]+logits[i]*b.byLine[line][c])
				own[c] += gradient
				shared[1][c] += gradient
			}
		}
		for _, row := range p.rows {
			add(rows[row:][:vectorsPerRow], shared[:])
		}
	}
}

func dense(out *vector, in []float32, weights []vector) {
	for i, input := range in {
		for c, weight := range &weights[i] {
			out[c] += input * weight
		}
	}
}

func undense(gOut *vector, in, gIn []float32, weights, gWeights []vector) {
	for i, input := range in {
		for c, gradient := range gOut {
			gIn[i] += gradient * weights[i][c]
			gWeights[i][c] += gradient * input
		}
	}
}

func add(sums, terms []vector) {
	for i := range sums {
		for c, term := range &terms[i] {
			sums[i][c] += term
		}
	}
}

func clamp(values []vector, limit float32) {
	for i := range values {
		for c, value := range &values[i] {
			values[i][c] = min(max(value, -limit), limit)
		}
	}
}

// leastGradient is added to each, since the mean of one that is always 0 would shrink to a subnormal number, and those are slow.
const leastGradient = 1e-15

func adam(values, gradients, means, squares []vector, step *adamStep) {
	for i := range values {
		for c := range values[i] {
			gradient := gradients[i][c]*step.gradientScale + leastGradient
			mean := gradient + step.meanMemory*(means[i][c]-gradient)
			square := gradient*gradient + step.squareMemory*(squares[i][c]-gradient*gradient)
			values[i][c] = values[i][c]*step.keep - step.rate*mean/(float32(math.Sqrt(float64(square)))+step.epsilon)
			gradients[i][c], means[i][c], squares[i][c] = 0, mean, square
		}
	}
}
