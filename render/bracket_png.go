package render

import (
	"image"

	"xobot/render/internal/font"
)

// A bracket's measures, in pixels.
const (
	bracketMargin          = 12
	cardWidth, cardPadding = 330, 10
	cardBorder             = 2
	loneCardWidth          = 500
	// From the third round on, a card fits between those that lead to it, so it is only indented.
	// That keeps the picture narrow, and so its text large on a phone.
	firstGap, indent = 36, 52
	medalRoom        = 2*medalRadius + 10
	tallestMatch     = 116
)

// PNG draws the tree as an opaque picture at most 920 pixels wide and 1280 high. It is safe for concurrent use.
func (b Bracket) PNG() []byte {
	if b.Double != nil {
		return b.doublePNG()
	}
	rounds := b.tree()
	p := bracketPainter{cardWidth: cardWidth, pitch: min(tallestMatch, (longestSide-2*bracketMargin)/len(rounds[0]))}
	p.rowHeight = p.pitch * 7 / 16
	if len(rounds) == 1 {
		p.cardWidth = loneCardWidth
	}
	last := len(rounds) - 1
	final := p.card(last, 0)
	p.chart = newChart(final.Max.X+medalRoom+bracketMargin, len(rounds[0])*p.pitch+2*bracketMargin, b.Dark)
	p.seedWidth = seedWidth(b.shown(), font.Pixels(p.face))
	p.tree(rounds)
	for side := range 2 {
		if rounds[last][0].wonBy(side) {
			p.medal(1, final.Max.X+medalRoom-medalRadius, p.rowMiddle(final, side))
		}
	}
	p.loserMedal(b.Places, 2, rounds[last][0], final)
	return p.png()
}

type bracketPainter struct {
	chart
	// pitch is from one match of the first round to the next.
	pitch, rowHeight, cardWidth, seedWidth int
	// top is how far down the part that is being drawn begins.
	top int
}

func (p *bracketPainter) tree(rounds [][]BracketMatch) {
	for round, matches := range rounds {
		for i, m := range matches {
			if round < len(rounds)-1 {
				p.link(p.card(round, i), p.card(round+1, i/2), m.Winner != 0)
			}
			p.match(m, p.card(round, i))
		}
	}
}

func (p *bracketPainter) card(round, index int) image.Rectangle {
	x, y := bracketMargin, bracketMargin+p.top+(2*index+1)*p.pitch<<round/2
	if round > 0 {
		x += p.cardWidth + firstGap + (round-1)*indent
	}
	return image.Rect(x, y-p.rowHeight, x+p.cardWidth, y+p.rowHeight)
}

func (p *bracketPainter) rowMiddle(card image.Rectangle, side int) int {
	return card.Min.Y + side*p.rowHeight + p.rowHeight/2
}

// link leads from a match to the next: into the side of its winner's row, or else into its top or bottom.
func (p *bracketPainter) link(from, to image.Rectangle, decided bool) {
	side, edge := 0, to.Min.Y
	if from.Min.Y > to.Min.Y {
		side, edge = 1, to.Max.Y
	}
	start := [2]int{from.Max.X, from.Min.Y + p.rowHeight}
	if to.Min.X < from.Max.X {
		turn := from.Max.X + indent/2
		p.trace(decided, start, [2]int{turn, start[1]}, [2]int{turn, edge})
		return
	}
	turn, y := from.Max.X+firstGap/2, p.rowMiddle(to, side)
	p.trace(decided, start, [2]int{turn, start[1]}, [2]int{turn, y}, [2]int{to.Min.X, y})
}

// trace draws the way from one match to another, in bold once someone has taken it.
func (p *bracketPainter) trace(decided bool, through ...[2]int) {
	colour, width := p.faint, 2.0
	if decided {
		colour, width = p.accent, 4
	}
	p.line(width, colour, through...)
}

// match outlines a card, so that it stands apart from its neighbours, and tints its winner's row.
func (p *bracketPainter) match(m BracketMatch, card image.Rectangle) {
	inner, middle := card.Inset(cardBorder), card.Min.Y+p.rowHeight
	p.panel(card.Min.X, card.Min.Y, card.Dx(), card.Dy(), p.faint)
	p.panel(inner.Min.X, inner.Min.Y, inner.Dx(), inner.Dy(), p.ground)
	for side := range m.Seeds {
		if m.wonBy(side) {
			const squareCorners = 12
			p.panel(inner.Min.X, inner.Min.Y+side*inner.Dy()/2, inner.Dx(), inner.Dy()/2, p.tint)
			p.DrawRectangle(float64(inner.Min.X), float64(middle-(1-side)*squareCorners), float64(inner.Dx()), squareCorners)
			p.Fill()
		}
	}
	p.line(cardBorder, p.rule, [2]int{inner.Min.X + 1, middle}, [2]int{inner.Max.X - 1, middle})
	for side, seed := range m.Seeds {
		if seed != 0 {
			p.entrant(m, side, card)
		}
	}
}

func (p *bracketPainter) entrant(m BracketMatch, side int, card image.Rectangle) {
	measure, y := font.Pixels(p.face), p.rowMiddle(card, side)
	ofSeed, ofName := p.faint, p.strong
	switch {
	case m.wonBy(side):
		ofSeed = p.text
	case m.lostBy(side):
		ofName = p.faint
	}
	left, right := card.Min.X+cardPadding+p.seedWidth, card.Max.X-cardPadding
	if m.showsPoints() {
		points := fractionScore(m.Points[side]).String()
		p.write(points, right, y, 1, ofName)
		right -= measure(points) + cardPadding
	}
	name := measure.Truncate(font.Drawable(m.Names[side], p.face), right-left-cardPadding, "…")
	if name == "" {
		ofSeed = ofName
	}
	p.write(seedLabel(m.Seeds[side]), left, y, 1, ofSeed)
	p.write(name, left+cardPadding, y, 0, ofName)
}
