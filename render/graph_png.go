package render

import (
	"strconv"

	"github.com/fogleman/gg"
)

// A graph's measures, in pixels.
const (
	graphWidth, graphHeight = 800, 450
	plotLeft, plotRight     = 100, 676
	plotTop, plotBottom     = 36, 384
)

// PNG draws the graph as an opaque picture of 800 by 450 pixels. It is safe for concurrent use.
func (g Graph) PNG() []byte {
	p := plotter{newChart(graphWidth, graphHeight, g.Dark)}
	if values := g.values(); len(values) > 0 {
		axis := scaleFor(values, 5)
		curve := make([]gg.Point, len(values))
		for i, value := range values {
			curve[i] = gg.Point{X: plotX(g.along(i)), Y: plotY(axis, value)}
		}
		p.axes(axis, g.dates())
		p.plot(curve)
		p.tag(curve[len(curve)-1], values[len(values)-1])
	}
	return p.png()
}

func plotX(along float64) float64 { return plotLeft + along*(plotRight-plotLeft) }

func plotY(axis scale, value int) float64 {
	return plotBottom - axis.height(float64(value))*(plotBottom-plotTop)
}

type plotter struct{ chart }

func (p plotter) axes(axis scale, dates []dateLabel) {
	p.SetLineWidth(2)
	for i := range axis.steps + 1 {
		value := axis.low + i*axis.step
		y := float64(int(plotY(axis, value)))
		p.SetColor(p.rule)
		p.DrawLine(plotLeft, y, plotRight, y)
		p.Stroke()
		p.SetColor(p.text)
		p.label(strconv.Itoa(value), plotLeft-16, y, 1)
	}
	for _, d := range dates {
		p.DrawLine(plotX(d.along), plotBottom, plotX(d.along), plotBottom+12)
		p.Stroke()
		p.label(d.date, plotX(d.along), plotBottom+34, 0.5)
	}
}

func (p plotter) plot(curve []gg.Point) {
	const fewPoints, manyPoints = 30, 150
	line := curve
	if len(curve) == 1 {
		line = []gg.Point{{X: plotLeft, Y: curve[0].Y}, curve[0]}
	}
	p.MoveTo(plotLeft, plotBottom)
	for _, at := range line {
		p.LineTo(at.X, at.Y)
	}
	p.LineTo(plotRight, plotBottom)
	tint := p.accent
	tint.A = 0x24
	p.SetColor(tint)
	p.Fill()

	p.SetColor(p.accent)
	p.SetLineWidth(5)
	if len(curve) > manyPoints {
		p.SetLineWidth(3.5)
	}
	// Segment by segment, since gg's joins pinch where short segments turn sharply.
	for i, to := range line[1:] {
		p.DrawLine(line[i].X, line[i].Y, to.X, to.Y)
		p.Stroke()
	}
	if len(curve) <= fewPoints {
		for _, at := range curve {
			p.DrawCircle(at.X, at.Y, 6.5)
			p.Fill()
		}
	}
}

// tag writes the latest value beside its point.
func (p plotter) tag(at gg.Point, value int) {
	const gap, width, height = 18, 92, 42
	p.SetColor(p.accent)
	p.DrawCircle(at.X, at.Y, 9)
	p.Fill()
	p.DrawRoundedRectangle(at.X+gap, at.Y-height/2, width, height, 10)
	p.Fill()
	p.SetColor(p.ground)
	p.label(strconv.Itoa(value), at.X+gap+width/2, at.Y, 0.5)
}
