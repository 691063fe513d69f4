// Package skill turns a low power into a person's weaknesses: a shallow search, noise in its scores, and lines that go
// unnoticed.
package skill

import (
	"math"
	"math/rand/v2"
	"time"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
)

// The powers between which skill grows.
const (
	Floor = time.Millisecond / 16
	Full  = 8 * time.Millisecond
)

// At the floor these are the chances of missing a line, and one on which the opponent has a four, and the
// most by which a move is misjudged. With the curves that lead from them to nothing, they must let each
// doubling score 55% to 90% in the engine's BenchmarkLadder.
const (
	missLine = 0.65
	missFour = 0.3
	maxNoise = 90
)

// People miss more on the diagonals. These scale the chances.
const (
	straightFactor = 0.8
	diagonalFactor = 1.2
)

// Level runs from 0 at the Floor to 1 at Full power, in equal steps for each doubling.
type Level float64

// At gives the level of skill at a power.
func At(power time.Duration) Level {
	if power >= Full {
		return 1
	}
	return Level(math.Log(float64(max(power, Floor))/float64(Floor)) / math.Log(float64(Full/Floor)))
}

// AlwaysNetwork is the power from which every turn is played with the network.
const AlwaysNetwork = 8 * Full

// UsesNetwork draws whether a turn is. Up to Full it never is, and nothing is drawn. From there the chance grows evenly with
// each doubling, since the network's whole gain at one power would leave a gap that no player's level could settle in.
func UsesNetwork(power time.Duration, random *rand.Rand) bool {
	return power > Full && random.Float64() < math.Log(float64(power)/float64(Full))/math.Log(float64(AlwaysNetwork/Full))
}

// Depth is how many plies it looks ahead.
func (s Level) Depth() int {
	if s == 1 {
		return search.MaxDepth
	}
	return 1 + int(6*s*s)
}

// Fours is the longest run of fours that it reads.
func (s Level) Fours() int { return int(search.MaxFours * s * s) }

// Noise is the most by which a move is overrated at this level.
func (s Level) Noise() int { return int(maxNoise * (1 - s)) }

// HideLines hides some whole lines from the side to move, its own and the opponent's. It never hides a five
// that this side can make.
func (s Level) HideLines(p *position.Position, random *rand.Rand) {
	for direction := range pattern.Directions {
		for start := range game.Point(game.Points) {
			if _, inside := position.Shift(start, direction, -1); !inside {
				s.hideLine(p, random, start, direction)
			}
		}
	}
}

func (s Level) hideLine(p *position.Position, random *rand.Rand, start game.Point, direction int) {
	gaps, empty := make([]game.Point, 0, game.Size), p.Empty()
	for point, ok := start, true; ok; point, ok = position.Shift(point, direction, 1) {
		if empty.Has(point) {
			gaps = append(gaps, point)
		}
	}
	for _, side := range [...]position.Side{position.Black, position.White} {
		best := pattern.Dead
		for _, point := range gaps {
			best = max(best, p.Shape(side, point, direction))
		}
		if random.Float64() < s.missChance(best, side == p.Side(), direction) {
			for _, point := range gaps {
				p.HideLine(side, point, direction)
			}
		}
	}
}

// missChance goes by the best that one more stone makes on a line. A line with under two stones holds
// nothing to miss.
func (s Level) missChance(best pattern.Shape, own bool, direction int) float64 {
	factor, weakness := straightFactor, float64(1-s)
	if direction >= 2 {
		factor = diagonalFactor
	}
	switch {
	case best < pattern.Three || best == pattern.Five && own:
		return 0
	case best == pattern.Five:
		return factor * missFour * math.Pow(weakness, 4)
	default:
		return factor * missLine * weakness * weakness
	}
}
