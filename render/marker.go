package render

import (
	"math"

	"github.com/fogleman/gg"

	"xobot/render/internal/colour"
	"xobot/render/internal/raster"
)

// marker is a coloured shape in a white outline. JPEG blurs colour but keeps brightness, so the outline
// holds the shape on any ground, as it does for those who cannot tell the colours apart.
type marker struct{ outline, core raster.Mask }

const outlineWidth = 2

func strokedMarker(width float64, path func(*gg.Context)) marker {
	return marker{raster.Stroke(width+2*outlineWidth, path), raster.Stroke(width, path)}
}

func diagonalCross(pen *gg.Context) {
	const arm = 10
	pen.DrawLine(-arm, -arm, arm, arm)
	pen.DrawLine(-arm, arm, arm, -arm)
}

// brokenCircle is arcs that together make the given share of a circle.
func brokenCircle(radius float64, arcs int, share float64) func(*gg.Context) {
	return func(pen *gg.Context) {
		turn := 2 * math.Pi / float64(arcs)
		for arc := range arcs {
			pen.NewSubPath()
			pen.DrawArc(0, 0, radius, turn*(float64(arc)+(1-share)/2), turn*(float64(arc)+(1+share)/2))
		}
	}
}

// links makes, for each step, a line that runs between two shares of the way to the neighbouring point.
func links(width, from, to float64) map[step]marker {
	signs := make(map[step]marker)
	for _, s := range []step{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
		x, y := float64(s.columns*pitch), float64(-s.rows*pitch)
		signs[s] = strokedMarker(width, func(pen *gg.Context) { pen.DrawLine(x*from, y*from, x*to, y*to) })
	}
	return signs
}

// opaquePaint paints in the colour of one role, such as colour.Alert.
func opaquePaint(all colour.Tones, role int) raster.Paint {
	var tone colour.Tone
	tone[role] = 1
	return raster.NewPaint(all, tone, 1)
}
