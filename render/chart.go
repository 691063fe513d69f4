package render

import (
	"bytes"
	"image/color"
	"image/png"
	"math"
	"strconv"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/gofont/gobold"

	"xobot/render/internal/font"
)

const (
	chartTextSize = 27
	// longestSide is the most pixels that chat services pass on without shrinking a picture.
	longestSide = 1280
	medalRadius = 17
)

// chart is a drawing surface for a graph, a table or a bracket, in the colours of the paper boards.
type chart struct {
	*gg.Context
	chartColours
	face font.Face
}

type chartColours struct{ ground, band, tint, rule, faint, text, strong, accent, good, bad color.NRGBA }

func opaque(rrggbb uint32) color.NRGBA {
	return color.NRGBA{R: uint8(rrggbb >> 16), G: uint8(rrggbb >> 8), B: uint8(rrggbb), A: math.MaxUint8}
}

func newChartColours(dark bool) chartColours {
	either := func(onLight, onDark uint32) color.NRGBA {
		if dark {
			return opaque(onDark)
		}
		return opaque(onLight)
	}
	return chartColours{
		ground: either(0xfdfbf3, 0x1c212b), band: either(0xf3eedd, 0x272e3b), rule: either(0xdcdbd6, 0x384152),
		faint: either(0x666d7c, 0x919bad), text: either(0x465064, 0xb4bdcc), strong: either(0x1c2333, 0xf0f3f8),
		tint:   either(0xc9dbfb, 0x28507e),
		accent: either(0x1d4ec0, 0x7cc4ff), good: either(0x067a55, 0x5fe3a8), bad: either(0xc8283c, 0xff8a8a),
	}
}

func newChartFace() font.Face { return font.NewFace(gobold.TTF, chartTextSize) }

func newChart(width, height int, dark bool) chart {
	c := chart{gg.NewContext(width, height), newChartColours(dark), newChartFace()}
	c.SetFontFace(c.face)
	c.SetColor(c.ground)
	c.Clear()
	return c
}

func (c chart) png() []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, c.Image()); err != nil {
		panic(err) // The size is never 0, and a buffer takes all that is written.
	}
	return file.Bytes()
}

// label writes text level with y. The anchor is the share of its width that lies left of x.
func (c chart) label(text string, x, y, anchor float64) {
	c.DrawStringAnchored(text, x, y+chartTextSize*font.CapitalHeight/2, anchor, 0)
}

// write is a label in a colour, on whole pixels so that it is sharp.
func (c chart) write(text string, x, y int, anchor float64, colour color.NRGBA) {
	c.SetColor(colour)
	left := x - int(anchor*float64(font.Pixels(c.face)(text)))
	c.DrawString(text, float64(left), float64(y)+math.Round(chartTextSize*font.CapitalHeight/2))
}

func (c chart) panel(x, y, width, height int, colour color.NRGBA) {
	c.SetColor(colour)
	c.DrawRoundedRectangle(float64(x), float64(y), float64(width), float64(height), min(9, float64(height)/2))
	c.Fill()
}

func (c chart) dot(x, y int, radius float64, colour color.NRGBA) {
	c.SetColor(colour)
	c.DrawCircle(float64(x), float64(y), radius)
	c.Fill()
}

// line goes through the points with the given width.
func (c chart) line(width float64, colour color.NRGBA, through ...[2]int) {
	c.SetColor(colour)
	c.SetLineWidth(width)
	for i, to := range through[1:] {
		c.DrawLine(float64(through[i][0]), float64(through[i][1]), float64(to[0]), float64(to[1]))
		c.Stroke()
	}
}

// medal draws that of a place from 1 to 3.
func (c chart) medal(place, x, y int) {
	metal := [...]struct{ rim, face uint32 }{{0xb8860b, 0xffd447}, {0x858d9a, 0xdde2e9}, {0x9c5a24, 0xeaa96e}}[place-1]
	c.dot(x, y, medalRadius, opaque(metal.rim))
	c.dot(x, y, medalRadius-2.5, opaque(metal.face))
	c.write(strconv.Itoa(place), x, y, 0.5, opaque(0x2b2110))
}
