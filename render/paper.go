package render

import (
	"image"

	"xobot/game"
	"xobot/render/internal/raster"
)

// paperPainter paints one picture of noughts and crosses.
type paperPainter struct {
	*paperAssets
	*raster.Canvas
	spots *spots
}

// paint colours the paper first and then writes on it. No mark relies on its colour alone.
func (p paperPainter) paint(b *Board) {
	if last, picked := p.copyTo(p.Canvas, b.Look, p.spots); picked {
		square, whole := squareOf(last), field()
		p.Fill(image.Rect(square.Min.X, whole.Min.Y, square.Max.X, whole.Max.Y), &p.band)
		p.Fill(image.Rect(whole.Min.X, square.Min.Y, whole.Max.X, square.Max.Y), &p.band)
	}
	for point := range p.spots.shown() {
		p.eraseStar(point)
	}
	shadeZone(p.Canvas, b.Zone, &p.zone, &p.good[raster.FullCover])
	for point, s := range p.spots.shown() {
		switch {
		case s.last:
			p.Fill(squareOf(point), &p.lastMove)
		case s.winning:
			p.Fill(squareOf(point), &p.zone)
		}
	}
	for point, s := range p.spots.shown() {
		p.piece(point, s)
	}
	for at, s := range p.spots.offsets() {
		p.annotate(at, s)
	}
	p.strike(b.Winning)
	for _, line := range b.FoulLines {
		starts, along := walk(line)
		for _, start := range starts {
			p.Stamp(offsetOf(start), p.dashes[along].core, p.alert)
		}
	}
}

func (p paperPainter) eraseStar(point game.Point) {
	if isStar(point) {
		inside := squareOf(point).Inset(pitch / 4)
		p.Fill(inside, raster.Solid(p.tones, p.tones[p.Canvas[raster.Offset(inside.Min.X, inside.Min.Y)]]))
	}
}

// piece draws a cross, a nought or an offer, opened out around any label.
func (p paperPainter) piece(point game.Point, s spot) {
	at, pen, variant := offsetOf(point), p.line, point%pieceVariants
	var closed, open raster.Mask
	switch {
	case s.stone == game.Black:
		pen, closed, open = p.cross, p.crosses[variant], p.openCrosses[variant]
	case s.stone == game.White:
		pen, closed, open = p.nought, p.noughts[variant], p.openNoughts[variant]
	case s.offered:
		pen, closed, open = p.cross, p.dashedBox, p.dashedBox
	}
	if s.label == "" {
		p.Stamp(at, closed, pen)
		return
	}
	p.Stamp(at, open, pen)
	glyphsFor(s.label, p.large, p.small).Draw(p.Canvas, at, s.label, pen)
}

// annotate marks a forbidden square as a road is marked, since a cross there would be taken for a move.
func (p paperPainter) annotate(at int, s spot) {
	if s.last {
		p.Stamp(at, p.box, p.line)
	}
	switch {
	case s.forbidden && s.label == "":
		p.Stamp(at, p.stop, p.alert)
		p.Stamp(at, p.stopBar, p.bare)
	case s.forbidden || s.foul:
		p.Stamp(at, p.corners, p.alert)
	}
}

// strike crosses out the winning line, but no label in it.
func (p paperPainter) strike(line []game.Point) {
	links := p.strikes
	for _, point := range line {
		if p.spots[point].label != "" {
			links = p.joints
		}
	}
	starts, along := walk(line)
	for _, start := range starts {
		p.Stamp(offsetOf(start), links[along].core, p.good)
	}
}
