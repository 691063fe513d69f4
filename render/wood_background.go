package render

import (
	"image"
	"math"
	"math/rand/v2"

	"xobot/game"
	"xobot/render/internal/colour"
	"xobot/render/internal/raster"
)

// newWoodBackground draws the wood, the grid and the star points.
func newWoodBackground(all colour.Tones, line, shadow raster.Paint) *raster.Canvas {
	c := new(raster.Canvas)
	drawGrain(c)
	whole := image.Rect(0, 0, raster.Side, raster.Side)
	for width := 1; width <= 4; width++ {
		c.Frame(whole, width, &shadow[3])
	}

	const halfLine = 1
	grid := whole.Inset(margin)
	ruling := raster.Solid(all, colour.Tone{colour.Grid: 1})
	for at := margin; at <= raster.Side-margin; at += pitch {
		c.Fill(image.Rect(at-halfLine, grid.Min.Y, at+halfLine, grid.Max.Y), ruling)
		c.Fill(image.Rect(grid.Min.X, at-halfLine, grid.Max.X, at+halfLine), ruling)
	}
	c.Frame(grid.Inset(-2*halfLine), 4*halfLine, &line[raster.FullCover])
	star := raster.Disc(6)
	for p := range game.Point(game.Points) {
		if isStar(p) {
			c.Stamp(offsetOf(p), star, line)
		}
	}
	return c
}

// drawGrain fills the canvas with quarter-sawn wood. The grain runs across and wanders little, since long
// runs of one shade are what make the file small and quick to encode.
func drawGrain(c *raster.Canvas) {
	const steps, wander = 8, 16 // The rings are sampled this often a pixel, and stray at most this far.
	random := rand.New(rand.NewPCG(15, 5))
	const length = (raster.Side + 2*wander) * steps
	broad, middling, fine := noise(random, length, 90*steps), noise(random, length, 11*steps), noise(random, length, 2.6*steps)
	rings := make([]uint8, length)
	for i := range rings {
		rings[i] = uint8(colour.Clamp(0.56+0.2*broad[i]+0.17*middling[i]+0.22*fine[i])*(grainShades-1) + 0.5)
	}
	sweep, ripple, swell := noise(random, raster.Side, 420), noise(random, raster.Side, 260), noise(random, raster.Side, 170)
	for y := range raster.Side {
		row, ring, rippling := c[raster.Offset(0, y):raster.Offset(0, y+1)], float64(y+wander), 5*swell[y]
		for x := range row {
			row[x] = rings[int((ring+3*sweep[x]+rippling*ripple[x])*steps)]
		}
	}
}

// noise wanders smoothly between -1 and 1, turning once in each period.
func noise(random *rand.Rand, length int, period float64) []float64 {
	knots := make([]float64, int(float64(length)/period)+2)
	for i := range knots {
		knots[i] = 2*random.Float64() - 1
	}
	values := make([]float64, length)
	for i := range values {
		knot, share := math.Modf(float64(i) / period)
		from, to := knots[int(knot)], knots[int(knot)+1]
		values[i] = from + (to-from)*ease(share)
	}
	return values
}
