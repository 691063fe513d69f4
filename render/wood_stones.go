package render

import (
	"math"

	"xobot/render/internal/colour"
	"xobot/render/internal/raster"
)

const (
	stoneRadius = 22.75
	// whiteRim is the lightness of a white stone's edge.
	whiteRim = 0.66
)

// fromMiddle gives the middle of a pixel, in stone radii.
func fromMiddle(x, y int) (right, down float64) {
	return (float64(x) + 0.5) / stoneRadius, (float64(y) + 0.5) / stoneRadius
}

// stoneCover is how much of a pixel a stone hides.
func stoneCover(x, y int) uint8 {
	return raster.CoverLevel(colour.Clamp(0.5 + stoneRadius*(1-math.Hypot(fromMiddle(x, y)))))
}

// stoneEdge is the pixels that a stone hides in part.
func stoneEdge() raster.Mask {
	return raster.SampleMask(pitch/2, func(x, y int) uint8 { return stoneCover(x, y) % raster.FullCover })
}

// stoneFace is the pixels that a stone hides wholly, for greyPaint.
func stoneFace(lightness func(right, down float64) float64) raster.Mask {
	return raster.SampleMask(pitch/2, func(x, y int) uint8 {
		if stoneCover(x, y) < raster.FullCover {
			return 0
		}
		return max(1, uint8(math.Round(colour.Clamp(lightness(fromMiddle(x, y)))*(greyShades-1))))
	})
}

// blackStoneLightness shades a black stone that is lit from the top left, with a little light reflected by the board.
func blackStoneLightness(right, down float64) float64 {
	fromLight, out := math.Hypot(right+0.36, down+0.42), math.Hypot(right, down)
	return 0.05 + 0.17*bell(fromLight/0.85) + 0.23*bell(fromLight/0.33) + 0.05*out*out*out*max(0, right+down)
}

// whiteStoneLightness shades a white stone under the same light. It fades into its rim, or the edge would look ragged.
func whiteStoneLightness(right, down float64) float64 {
	fromLight, out := math.Hypot(right+0.3, down+0.36), math.Hypot(right, down)
	lit := 1 - 0.11*fromLight*fromLight - 0.07*math.Pow(out, 6)
	return lit + (whiteRim-lit)*ease(colour.Clamp((out-0.9)/0.11))
}

// stoneShadow falls to the bottom right. The part that the stone hides is left out.
func stoneShadow() raster.Mask {
	const right, down, blur = 1.8, 3.0, 4.0
	return raster.SampleMask(pitch*2/3, func(x, y int) uint8 {
		if stoneCover(x, y) == raster.FullCover {
			return 0
		}
		beyond := math.Hypot(float64(x)+0.5-right, float64(y)+0.5-down) - stoneRadius
		return raster.CoverLevel(ease(colour.Clamp(0.5 - beyond/(2*blur))))
	})
}

func bell(x float64) float64 { return math.Exp(-x * x) }

// ease runs from 0 to 1 as x does, but starts and stops gently.
func ease(x float64) float64 { return x * x * (3 - 2*x) }
