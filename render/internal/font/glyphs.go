// Package font loads the embedded fonts, rasterises short labels for the boards, and cleans, measures and truncates
// users' text for pictures and terminals.
package font

import (
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"

	"xobot/render/internal/raster"
)

// Glyphs is some ASCII characters, rasterised at one size. Unlike a Face it is safe for concurrent use.
type Glyphs map[rune]glyph

type glyph struct {
	// shape has its origin at the left, halfway up a capital.
	shape raster.Mask
	width int
}

// NewFace loads a TrueType font at a size in pixels. It panics if the font, which is compiled into the program, is broken.
func NewFace(ttf []byte, size float64) Face {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		panic(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err)
	}
	return face
}

// CapitalHeight is the height of a capital letter, as a share of the font's size.
const CapitalHeight = 0.72

// NewGlyphs rasterises some characters of a TrueType font, at a size in pixels.
func NewGlyphs(ttf []byte, characters string, size float64) Glyphs {
	face := NewFace(ttf, size)
	letters := make(Glyphs, len(characters))
	for _, r := range characters {
		advance, _ := face.GlyphAdvance(r)
		letters[r] = glyph{width: advance.Round(), shape: raster.DrawMask(int(size), func(pen *gg.Context) {
			pen.SetFontFace(face)
			pen.DrawString(string(r), 0, math.Round(size*CapitalHeight/2))
		})}
	}
	return letters
}

// Thickened gives bolder glyphs, which are one pixel wider.
func (l Glyphs) Thickened() Glyphs {
	thick := make(Glyphs, len(l))
	for r, g := range l {
		thick[r] = glyph{g.shape.Thickened(), g.width + 1}
	}
	return thick
}

// Width gives the width of a text in pixels.
func (l Glyphs) Width(text string) int {
	width := 0
	for _, r := range text {
		width += l[r].width
	}
	return width
}

// Draw paints a text with its centre at a raster.Offset.
func (l Glyphs) Draw(c *raster.Canvas, at int, text string, paint raster.Paint) {
	at -= l.Width(text) / 2
	for _, r := range text {
		c.Stamp(at, l[r].shape, paint)
		at += l[r].width
	}
}

// Face is a font at one size. It is not safe for concurrent use.
type Face = font.Face
