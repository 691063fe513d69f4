package render

import (
	"github.com/fogleman/gg"

	"xobot/game"
)

// backdrop is what every picture of a design starts from, with plain or with highlighted coordinates.
type backdrop struct {
	plain, highlighted sheet
	strong             lettering
	// tab goes behind a coordinate that is picked out.
	tab        stencil
	line, bare ink
	// inset is how far the middles of the row numbers are from the sides.
	inset int
}

// newBackdrop adds coordinates to a desk.
func newBackdrop(desk *canvas, font []byte, inset int, line, bare ink) *backdrop {
	characters := labelCharacters[:len(digits)+game.Size]
	letters := newLettering(font, characters, 27)
	b := &backdrop{strong: letters.thickened(), line: line, bare: bare, inset: inset}
	b.plain.canvas, b.highlighted.canvas = *desk, *desk
	b.tab = cut(pitch/2, func(pen *gg.Context) {
		pen.DrawRoundedRectangle(-17, -16, 35, 34, 8)
		pen.Fill()
	})
	for i := range game.Size {
		p, _ := game.PointAt(i, i)
		for _, c := range b.coordinatesOf(p) {
			b.plain.write(c.at, c.name, letters, line)
			b.highlighted.write(c.at, c.name, b.strong, line)
		}
	}
	b.plain.seal()
	b.highlighted.seal()
	return b
}

func (b *backdrop) sheetFor(look Look) *sheet {
	if look.Highlight {
		return &b.highlighted
	}
	return &b.plain
}

type coordinate struct {
	at   int
	name string
}

func (b *backdrop) coordinatesOf(p game.Point) [4]coordinate {
	const top, bottom = 20, side - 25
	pixel, column, row := pixelOf(p), columnName(p.Column()), rowName(p.Row())
	return [...]coordinate{
		{place(pixel.X, top), column}, {place(pixel.X, bottom), column},
		{place(b.inset, pixel.Y), row}, {place(side-1-b.inset, pixel.Y), row},
	}
}

// lay starts a picture. It returns the last move if that move's coordinates are picked out.
func (b *backdrop) lay(c *canvas, look Look, all *spots) (last game.Point, picked bool) {
	*c = b.sheetFor(look).canvas
	if !look.Highlight {
		return 0, false
	}
	last, picked = all.lastMove()
	if picked {
		for _, label := range b.coordinatesOf(last) {
			c.stamp(label.at, b.tab, b.line)
			c.write(label.at, label.name, b.strong, b.bare)
		}
	}
	return last, picked
}
