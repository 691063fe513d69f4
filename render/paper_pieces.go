package render

import (
	"math"
	"math/rand/v2"

	"github.com/fogleman/gg"

	"xobot/render/internal/colour"
	"xobot/render/internal/raster"
)

// penStroke gives where the pen is, as the share of the stroke done goes from 0 to 1.
type penStroke func(done float64) gg.Point

// penMask makes a mask of strokes within one square. The pen lands firmly and lifts off lightly.
func penMask(width float64, strokes ...penStroke) raster.Mask {
	type touch struct{ x, y, radius float64 }
	const perStroke = 96
	var touches []touch
	for _, s := range strokes {
		for i := range perStroke + 1 {
			done := float64(i) / perStroke
			at, pressure := s(done), 0.9+0.2*math.Sin(math.Pi*done)-0.25*math.Pow(done, 4)
			touches = append(touches, touch{at.X, at.Y, pressure * width / 2})
		}
	}
	return raster.SampleMask(pitch/2, func(x, y int) uint8 {
		depth := math.Inf(-1)
		for _, t := range touches {
			if right, down := float64(x)+0.5-t.x, float64(y)+0.5-t.y; right*right+down*down < width*width {
				depth = max(depth, t.radius-math.Sqrt(right*right+down*down))
			}
		}
		return raster.CoverLevel(colour.Clamp(0.5 + depth))
	})
}

// jitter makes pen strokes that look drawn by hand, no two alike.
type jitter struct{ random *rand.Rand }

func (h jitter) within(most float64) float64 { return most * (2*h.random.Float64() - 1) }

// line is a slightly bowed stroke that misses its ends by up to wobble.
func (h jitter) line(from, to gg.Point, wobble float64) penStroke {
	near := func(p gg.Point) gg.Point { return gg.Point{X: p.X + h.within(wobble), Y: p.Y + h.within(wobble)} }
	from, to = near(from), near(to)
	bend := near(from.Interpolate(to, 0.5))
	bend.X += wobble
	return func(done float64) gg.Point {
		return from.Interpolate(bend, done).Interpolate(bend.Interpolate(to, done), done)
	}
}

func (h jitter) cross() raster.Mask {
	const arm, wobble = 14, 2
	return penMask(6,
		h.line(gg.Point{X: -arm, Y: -arm}, gg.Point{X: arm, Y: arm}, wobble),
		h.line(gg.Point{X: arm, Y: -arm}, gg.Point{X: -arm, Y: arm}, wobble))
}

// openCross is the four ends of a cross, with room for a label between them.
func (h jitter) openCross() raster.Mask {
	var ends []penStroke
	for _, corner := range []gg.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}} {
		ends = append(ends, h.line(gg.Point{X: 11 * corner.X, Y: 12.5 * corner.Y}, gg.Point{X: 18.5 * corner.X, Y: 19 * corner.Y}, 0.5))
	}
	return penMask(4.8, ends...)
}

// nought is a leaning oval, begun at the top, whose end passes its start.
func (h jitter) nought(radius, width, wobble float64) raster.Mask {
	start, lean, oval := -1.2+h.within(0.5), 2.1+h.within(0.4), wobble*(0.5+h.within(0.2))
	return penMask(width, func(done float64) gg.Point {
		angle := start - done*2*math.Pi*1.1
		out := radius + oval*math.Cos(2*(angle-lean)) + wobble*(math.Pow(done, 8)*1.2-math.Pow(1-done, 8)*1.2)
		return gg.Point{X: out * math.Cos(angle), Y: out * math.Sin(angle)}
	})
}
