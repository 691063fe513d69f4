package render

import (
	"image"
	"math/rand/v2"
	"sync"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"

	"xobot/game"
	"xobot/render/internal/colour"
	"xobot/render/internal/font"
	"xobot/render/internal/raster"
)

// sharedPaperAssets is made for the first picture on paper and only read from then on.
var sharedPaperAssets = sync.OnceValue(newPaperAssets)

// pieceVariants is how many ways each piece is drawn. It is coprime to the steps along rows, columns
// and diagonals, so that neighbours always differ.
const pieceVariants = 11

// paperAssets is all of the paper design that can be prepared before the position and the colours are known.
type paperAssets struct {
	tones colour.Tones
	*emptyBoard
	cross, nought, alert, good raster.Paint
	// zone, marker and band colour the paper and leave the ruling alone.
	zone, lastMove, band raster.BlendTable

	crosses, noughts, openCrosses, openNoughts [pieceVariants]raster.Mask
	box, dashedBox, corners, stop, stopBar     raster.Mask
	// strikes, joints and dashes lead from a square to its neighbour. Joints leave room for labels.
	strikes, joints, dashes map[step]marker
	large, small            font.Glyphs
}

func paperTones() colour.Tones {
	background, grid := colour.Tone{colour.Background: 1}, colour.Tone{colour.Grid: 1}
	grounds := colour.Tones{background, {colour.Zone: 1}, {colour.LastMove: 1}, {colour.LastMoveBand: 1}}
	all := append(colour.Tones{grid}, grounds...)
	all.Between(background, grid, 3)
	all.Between(background, colour.Tone{colour.Background: 0.8}, 12)
	for _, pen := range []colour.Tone{
		{colour.Line: 1}, {colour.Cross: 1}, {colour.Nought: 1}, {colour.Alert: 1}, {colour.Winning: 1},
	} {
		all = append(all, pen)
		all.Between(pen, grid, 3)
		for _, ground := range grounds {
			all.Between(pen, ground, 7)
		}
	}
	for _, piece := range []colour.Tone{{colour.Cross: 1}, {colour.Nought: 1}} {
		all.Between(piece, colour.Tone{colour.Winning: 1}, 3)
		all.Between(piece, colour.Tone{colour.Alert: 1}, 3)
	}
	return all
}

func newPaperAssets() *paperAssets {
	all := paperTones()
	tint := func(with colour.Tone) raster.BlendTable {
		return raster.NewBlendTable(all, func(under colour.Tone) colour.Tone {
			if under[colour.Background]+under[colour.Zone]+under[colour.LastMoveBand] < 0.7 {
				return under
			}
			return with
		})
	}
	square := func(pen *gg.Context) { pen.DrawRoundedRectangle(-23, -23, 46, 46, 4) }
	k := &paperAssets{
		tones: all,
		cross: opaquePaint(all, colour.Cross), nought: opaquePaint(all, colour.Nought),
		alert: opaquePaint(all, colour.Alert), good: opaquePaint(all, colour.Winning),
		zone: tint(colour.Tone{colour.Zone: 1}), lastMove: tint(colour.Tone{colour.LastMove: 1}),
		band: tint(colour.Tone{colour.LastMoveBand: 1}),

		box: raster.Stroke(3.5, square), dashedBox: raster.Stroke(3, dashedSquare), corners: raster.Stroke(4, cornerBrackets),
		stop: raster.Disc(14), stopBar: raster.Stroke(6, func(pen *gg.Context) { pen.DrawLine(-7, 0, 7, 0) }),
		strikes: links(6, 0, 1), joints: links(7, 0.42, 0.58), dashes: links(6, 0.4, 0.6),
		large: font.NewGlyphs(gobold.TTF, labelCharacters, 25),
		small: font.NewGlyphs(gobold.TTF, labelCharacters, 19),
	}
	h := jitter{rand.New(rand.NewPCG(15, 5))}
	for i := range pieceVariants {
		k.crosses[i], k.noughts[i] = h.cross(), h.nought(15, 5.4, 1.7)
		k.openCrosses[i], k.openNoughts[i] = h.openCross(), h.nought(20, 3.5, 0.6)
	}
	line := opaquePaint(all, colour.Line)
	k.emptyBoard = newEmptyBoard(newPaperBackground(all, line), gobolditalic.TTF, 18, line, opaquePaint(all, colour.Background))
	return k
}

func cornerBrackets(pen *gg.Context) {
	const corner, end = 21, 11
	for range 4 {
		pen.MoveTo(end, corner)
		pen.LineTo(corner, corner)
		pen.LineTo(corner, end)
		pen.Rotate(gg.Radians(90))
	}
}

func dashedSquare(pen *gg.Context) {
	const half, dash = 19, 2.5
	for range 4 {
		for _, middle := range []float64{-12, 0, 12} {
			pen.DrawLine(middle-dash, half, middle+dash, half)
		}
		pen.Rotate(gg.Radians(90))
	}
}

// field is the squares that are played in.
func field() image.Rectangle { return squareOf(0).Union(squareOf(game.Points - 1)) }

// newPaperBackground draws a page of a squared exercise book, with the field ruled off in pen.
func newPaperBackground(all colour.Tones, line raster.Paint) *raster.Canvas {
	c, page := new(raster.Canvas), image.Rect(0, 0, raster.Side, raster.Side)
	rule := func(area image.Rectangle, g *raster.BlendTable) {
		for at := field().Min.X; at <= field().Max.X; at += pitch {
			c.Fill(image.Rect(at-1, area.Min.Y, at+1, area.Max.Y), g)
			c.Fill(image.Rect(area.Min.X, at-1, area.Max.X, at+1), g)
		}
	}
	c.Fill(page, raster.Solid(all, colour.Tone{colour.Background: 1}))
	// The page curves down into the book's spine.
	const spine = 22
	for x := range spine {
		depth := float32(spine-x) / spine
		c.Fill(image.Rect(x, 0, x+1, raster.Side), raster.Solid(all, colour.Tone{colour.Background: 1 - 0.16*depth*depth}))
	}
	rule(page, raster.Solid(all, colour.Tone{colour.Background: 0.5, colour.Grid: 0.5}))
	rule(field(), raster.Solid(all, colour.Tone{colour.Grid: 1}))

	// Each ruled edge runs a little past the corners.
	const overrun = 7
	edges := field().Inset(-overrun)
	for _, at := range []int{field().Min.X - 1, field().Max.X + 1} {
		c.Fill(image.Rect(at-1, edges.Min.Y, at+1, edges.Max.Y), &line[raster.FullCover])
		c.Fill(image.Rect(edges.Min.X, at-1, edges.Max.X, at+1), &line[raster.FullCover])
	}
	star, pencil := raster.Disc(4), opaquePaint(all, colour.Grid)
	for p := range game.Point(game.Points) {
		if isStar(p) {
			c.Stamp(offsetOf(p), star, pencil)
		}
	}
	return c
}
