package render

import (
	"cmp"
	"image"
	"image/color"
	"iter"
	"slices"
	"sync"

	"xobot/game"
	"xobot/render/internal/colour"
	"xobot/render/internal/pngenc"
	"xobot/render/internal/raster"
)

// workspaces saves allocating about two megabytes a picture.
var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// workspace is the memory in which one picture at a time is painted and encoded.
type workspace struct {
	encoder pngenc.Encoder
	// look is the last picture's, and most often the next one's too. colours and palette follow from it.
	look    Look
	colours *scheme
	palette color.Palette
	pixels  raster.Canvas
}

// PNG draws the board as an opaque picture 800 pixels square. It is safe for concurrent use.
func (b Board) PNG() []byte {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	if w.colours == nil || w.look != b.Look {
		w.look, w.colours, w.palette = b.Look, b.Look.scheme(), nil
	}
	used := b.paint(&w.pixels, b.spots(), w.colours)
	if w.palette == nil {
		w.palette = w.colours.palette(used)
	}
	return w.encoder.Encode(&w.pixels, b.Look.emptyBoard().baseFor(b.Look), w.palette)
}

func (l Look) emptyBoard() *emptyBoard {
	if l.Paper {
		return sharedPaperAssets().emptyBoard
	}
	return sharedWoodAssets().emptyBoard
}

// paint paints the board in its look's design, and gives what the canvas's indices stand for.
func (b *Board) paint(on *raster.Canvas, shown *spots, colours *scheme) colour.Tones {
	if b.Look.Paper {
		k := sharedPaperAssets()
		paperPainter{k, on, shown}.paint(b)
		return k.tones
	}
	k := sharedWoodAssets()
	woodPainter{k, on, shown, colours.rims}.paint(b)
	return k.tones
}

// shown gives each point that has something on it.
func (all *spots) shown() iter.Seq2[game.Point, spot] {
	return func(yield func(game.Point, spot) bool) {
		for point := range game.Point(game.Points) {
			if s := all[point]; s != (spot{}) && !yield(point, s) {
				return
			}
		}
	}
}

// offsets is like shown, but gives each point as its raster.Offset.
func (all *spots) offsets() iter.Seq2[int, spot] {
	return func(yield func(int, spot) bool) {
		for point, s := range all.shown() {
			if !yield(offsetOf(point), s) {
				return
			}
		}
	}
}

func (all *spots) lastMove() (game.Point, bool) {
	for point, s := range all.shown() {
		if s.last {
			return point, true
		}
	}
	return 0, false
}

// squareOf is the part of the picture that is nearer to p than to its neighbours.
func squareOf(p game.Point) image.Rectangle {
	return image.Rectangle{Min: pixelOf(p), Max: pixelOf(p)}.Inset(-pitch / 2)
}

// shadeZone tints the points that a zone allows, and draws a border between them and the others.
func shadeZone(c *raster.Canvas, zone game.Zone, tint, border *raster.BlendTable) {
	var square image.Rectangle
	for point := range game.Point(game.Points) {
		if shades(zone, point) {
			c.Fill(squareOf(point), tint)
		}
		if shades(game.Zone{Side: zone.Side}, point) {
			square = square.Union(squareOf(point))
		}
	}
	if !square.Empty() {
		c.Frame(square.Inset(-2), 4, border)
	}
}

// step leads from a point to a later neighbour: the one on its right, or one of the three above.
type step struct{ columns, rows int }

// walk gives the points from which to take a step to get from one end of a line to the other.
// There are none unless both ends are on one row, column or diagonal of the board.
func walk(line []game.Point) (starts []game.Point, along step) {
	if len(line) == 0 {
		return nil, step{}
	}
	first, last := slices.Min(line), slices.Max(line)
	columns, rows := last.Column()-first.Column(), last.Row()-first.Row()
	along = step{cmp.Compare(columns, 0), cmp.Compare(rows, 0)}
	steps := max(columns, -columns, rows)
	if last >= game.Points || columns != steps*along.columns || rows != steps*along.rows {
		return nil, step{}
	}
	for i := range steps {
		start, _ := game.PointAt(first.Column()+i*along.columns, first.Row()+i*along.rows)
		starts = append(starts, start)
	}
	return starts, along
}
