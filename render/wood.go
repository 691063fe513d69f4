package render

import (
	"image"

	"xobot/game"
	"xobot/render/internal/raster"
)

// woodPainter paints one picture of stones on lines.
type woodPainter struct {
	*woodAssets
	*raster.Canvas
	spots *spots
	rims  rims
}

// paint works in layers, from the background up, since shadows and lines reach over to the next point.
func (p woodPainter) paint(b *Board) {
	if last, picked := p.copyTo(p.Canvas, b.Look, p.spots); picked {
		const half = 2
		at := pixelOf(last)
		p.Fill(image.Rect(at.X-half, margin, at.X+half, raster.Side-margin), &p.line[raster.FullCover])
		p.Fill(image.Rect(margin, at.Y-half, raster.Side-margin, at.Y+half), &p.line[raster.FullCover])
	}
	shadeZone(p.Canvas, b.Zone, &p.zone, &p.border)
	for at, s := range p.spots.offsets() {
		if s.stone != game.Empty {
			p.Stamp(at, p.stoneShadow, p.shadow)
		}
	}
	for at, s := range p.spots.offsets() {
		p.piece(at, s)
	}
	p.join(b.Winning, p.bars, p.good)
	for _, line := range b.FoulLines {
		p.join(line, p.dashes, p.alert)
	}
	for at, s := range p.spots.offsets() {
		p.annotate(at, s)
	}
	for at, s := range p.spots.offsets() {
		if s.last && s.label != "" {
			p.drawMarker(at+raster.Offset(16, -17), p.badge, p.alert)
		}
	}
}

// piece paints a stone, an offered stone, or the disc that keeps the grid out of a label.
func (p woodPainter) piece(at int, s spot) {
	switch {
	case s.stone == game.Black:
		p.Stamp(at, p.edge, p.black)
		p.Stamp(at, p.blackFace, p.greys)
	case s.stone == game.White:
		p.Stamp(at, p.edge, p.whiteEdge)
		p.Stamp(at, p.whiteFace, p.greys)
	case s.offered:
		p.Stamp(at, p.labelBackground, p.bare)
		p.Stamp(at, p.offerFace, p.translucentBlack)
		p.Stamp(at, p.offerRing, p.line)
	case s.label != "":
		p.Stamp(at, p.labelBackground, p.bare)
	}
	if s.stone == game.Black && p.rims.black || s.stone == game.White && p.rims.white {
		p.Stamp(at, p.outline, p.rim)
	}
}

// annotate paints a point's marker, or its label with any marker turned into a ring around it.
func (p woodPainter) annotate(at int, s spot) {
	switch {
	case s.label != "":
		p.label(at, s)
	case s.forbidden:
		p.drawMarker(at, p.cross, p.alert)
	case s.last:
		p.drawMarker(at, p.dot, p.alert)
	case s.foul:
		p.drawMarker(at, p.triangle, p.alert)
	}
}

func (p woodPainter) label(at int, s spot) {
	switch {
	case s.winning:
		p.piece(at, s) // Again, so that the line passes behind it.
		p.drawMarker(at, p.ring, p.good)
	case s.foul || s.forbidden:
		p.piece(at, s)
		p.drawMarker(at, p.brokenRing, p.alert)
	}
	paint := p.line
	switch {
	case s.stone == game.Black || s.offered:
		paint = p.white
	case s.stone == game.White:
		paint = p.black
	}
	glyphsFor(s.label, p.large, p.small).Draw(p.Canvas, at, s.label, paint)
}

func (p woodPainter) drawMarker(at int, s marker, paint raster.Paint) {
	p.Stamp(at, s.outline, p.white)
	p.Stamp(at, s.core, paint)
}

// join links a line's points from end to end. All outlines go first, so that none cuts the line.
func (p woodPainter) join(line []game.Point, links map[step]marker, paint raster.Paint) {
	starts, along := walk(line)
	for _, start := range starts {
		p.Stamp(offsetOf(start), links[along].outline, p.white)
	}
	for _, start := range starts {
		p.Stamp(offsetOf(start), links[along].core, paint)
	}
}
