package render

import (
	"image"
	"slices"

	"xobot/render/internal/font"
)

// A double knockout's measures, in pixels.
const titleHeight, blockGap = 44, 16

// doublePNG has the winners' tree on top, then the losers' bracket two rounds abreast, and the finals at the bottom.
func (b Bracket) doublePNG() []byte {
	tree, blocks := b.tree(), b.Double.blocks()
	rows := len(tree[0]) + len(slices.Concat(blocks...)) + 1
	spare := 2*bracketMargin + 2*titleHeight
	if len(blocks) > 0 {
		spare += titleHeight + (len(blocks)-1)*blockGap
	}
	p := bracketPainter{cardWidth: cardWidth, pitch: min(tallestMatch, (longestSide-spare)/rows)}
	p.rowHeight = p.pitch * 15 / 32
	if p.pitch > tallestMatch*3/4 {
		p.rowHeight = p.pitch * 7 / 16
	}
	width := max(p.card(len(tree)-1, 0).Max.X, p.card(1, 0).Max.X+medalRoom) + bracketMargin
	p.chart = newChart(width, rows*p.pitch+spare, b.Dark)
	p.seedWidth = seedWidth(b.shown(), font.Pixels(p.face))

	p.title(b.Double.WinnersTitle)
	p.tree(tree)
	p.top += len(tree[0]) * p.pitch
	if len(blocks) > 0 {
		p.title(b.Double.LosersTitle)
	}
	for i, block := range blocks {
		var last image.Rectangle
		for _, row := range block {
			last = p.row(row)
		}
		if i == len(blocks)-1 {
			p.loserMedal(b.Places, 3, block[len(block)-1][1], last)
		} else {
			p.leadOn(last, blocks[i+1][0][0].Bye)
		}
	}
	p.title(b.Double.FinalsTitle)
	finals := b.Double.finals()
	card, deciding := p.row(finals), finals[1]
	if deciding.Bye {
		deciding = finals[0]
	}
	if side := slices.Index(deciding.Seeds[:], b.Double.Champion); b.Double.Champion != 0 && side >= 0 {
		deciding.Winner = b.Double.Champion
		p.medal(1, card.Max.X+medalRoom-medalRadius, p.rowMiddle(card, side))
		p.loserMedal(b.Places, 2, deciding, card)
	}
	return p.png()
}

// title heads a part of the picture, with a rule to the right edge.
func (p *bracketPainter) title(title string) {
	measure, right, y := font.Pixels(p.face), p.Width()-bracketMargin, bracketMargin+p.top+titleHeight/2
	title = measure.Truncate(font.Drawable(title, p.face), right-bracketMargin-indent, "…")
	p.write(title, bracketMargin, y, 0, p.accent)
	p.line(cardBorder, p.rule, [2]int{bracketMargin + measure(title) + cardPadding, y}, [2]int{right, y})
	p.top += titleHeight
}

// row draws two matches abreast, and gives the card of the later one that is drawn.
func (p *bracketPainter) row(row matchRow) image.Rectangle {
	left := p.card(0, 0)
	right := left.Add(image.Pt(p.cardWidth+firstGap, 0))
	p.top += p.pitch
	if !row[0].Bye && !row[1].Bye {
		p.trace(row[0].Winner != 0, [2]int{left.Max.X, left.Min.Y + p.rowHeight}, [2]int{right.Min.X, left.Min.Y + p.rowHeight})
	}
	if !row[0].Bye {
		p.match(row[0], left)
	}
	if row[1].Bye {
		return left
	}
	p.match(row[1], right)
	return right
}

// leadOn leads from the last card of a pair of rounds down to the first of the next pair.
func (p *bracketPainter) leadOn(from image.Rectangle, toRight bool) {
	p.top += blockGap
	to := p.card(0, 0)
	if toRight {
		to = to.Add(image.Pt(p.cardWidth+firstGap, 0))
	}
	x, y, end := from.Min.X+p.cardWidth/2, (from.Max.Y+to.Min.Y)/2, to.Min.X+p.cardWidth/2
	p.trace(false, [2]int{x, from.Max.Y}, [2]int{x, y}, [2]int{end, y}, [2]int{end, to.Min.Y})
}

func (p *bracketPainter) loserMedal(places map[int]int, place int, m BracketMatch, card image.Rectangle) {
	for side, seed := range m.Seeds {
		if places != nil {
			place = places[seed]
		}
		if seed != 0 && m.wonBy(1-side) && (place == 2 || place == 3) {
			p.medal(place, card.Max.X+medalRoom-medalRadius, p.rowMiddle(card, side))
		}
	}
}
