package render

import (
	"github.com/fogleman/gg"

	"xobot/game"
	"xobot/render/internal/font"
	"xobot/render/internal/pngenc"
	"xobot/render/internal/raster"
)

// emptyBoard is what every picture of a design starts from, with plain or with highlighted coordinates.
type emptyBoard struct {
	plain, highlighted pngenc.Base
	strong             font.Glyphs
	// tab goes behind a coordinate that is picked out.
	tab        raster.Mask
	line, bare raster.Paint
	// inset is how far the middles of the row numbers are from the sides.
	inset int
}

// newEmptyBoard adds coordinates to a background.
func newEmptyBoard(background *raster.Canvas, ttf []byte, inset int, line, bare raster.Paint) *emptyBoard {
	characters := labelCharacters[:len(digits)+game.Size]
	letters := font.NewGlyphs(ttf, characters, 27)
	b := &emptyBoard{strong: letters.Thickened(), line: line, bare: bare, inset: inset}
	b.plain.Canvas, b.highlighted.Canvas = *background, *background
	b.tab = raster.DrawMask(pitch/2, func(pen *gg.Context) {
		pen.DrawRoundedRectangle(-17, -16, 35, 34, 8)
		pen.Fill()
	})
	for i := range game.Size {
		p, _ := game.PointAt(i, i)
		for _, c := range b.coordinatesOf(p) {
			letters.Draw(&b.plain.Canvas, c.at, c.name, line)
			b.strong.Draw(&b.highlighted.Canvas, c.at, c.name, line)
		}
	}
	b.plain.Compress()
	b.highlighted.Compress()
	return b
}

func (b *emptyBoard) baseFor(look Look) *pngenc.Base {
	if look.Highlight {
		return &b.highlighted
	}
	return &b.plain
}

type coordinate struct {
	at   int
	name string
}

func (b *emptyBoard) coordinatesOf(p game.Point) [4]coordinate {
	const top, bottom = 20, raster.Side - 25
	pixel, column, row := pixelOf(p), columnName(p.Column()), rowName(p.Row())
	return [...]coordinate{
		{raster.Offset(pixel.X, top), column}, {raster.Offset(pixel.X, bottom), column},
		{raster.Offset(b.inset, pixel.Y), row}, {raster.Offset(raster.Side-1-b.inset, pixel.Y), row},
	}
}

// copyTo starts a picture on c. If the look highlights coordinates, it marks those of the last move and returns it.
func (b *emptyBoard) copyTo(c *raster.Canvas, look Look, all *spots) (last game.Point, picked bool) {
	*c = b.baseFor(look).Canvas
	if !look.Highlight {
		return 0, false
	}
	last, picked = all.lastMove()
	if picked {
		for _, label := range b.coordinatesOf(last) {
			c.Stamp(label.at, b.tab, b.line)
			b.strong.Draw(c, label.at, label.name, b.bare)
		}
	}
	return last, picked
}
