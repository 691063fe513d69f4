package render

import (
	"image/color"
	"math"
	"strconv"
)

// An evaluation's measures, in pixels.
const (
	evaluationWidth, evaluationHeight = 800, 500
	barsLeft, barsRight               = 84, 772
	flagLevel, flagWidth, flagHeight  = 34, 56, 40
	panelTop, panelBottom             = 76, 444
	evenLevel                         = (panelTop + panelBottom) / 2
	longestBar                        = 144
	capGap, capHeight                 = 5, 24
)

// PNG draws the graph as an opaque picture of 800 by 500 pixels. It is safe for concurrent use.
func (e Evaluation) PNG() []byte {
	p := barPlotter{newChart(evaluationWidth, evaluationHeight, e.Look.Dark), newBarColours(e.Look), e}
	p.panel(12, panelTop, evaluationWidth-24, panelBottom-panelTop, p.background)
	p.key()
	p.axis()
	p.flagMoves()
	for i, bar := range e.Bars {
		p.bar(i+1, bar)
	}
	p.line(3, p.even, [2]int{barsLeft, evenLevel}, [2]int{barsRight, evenLevel})
	return p.png()
}

type barColours struct{ background, even, black, white, proved, flag color.NRGBA }

// newBarColours leaves out a chosen background, since black and white bars do not both show on every one.
func newBarColours(l Look) barColours {
	c := newChartColours(l.Dark)
	switch {
	case l.Paper && l.Dark:
		return barColours{c.band, c.text, opaque(0x7cc4ff), opaque(0xffa47a), c.good, c.strong}
	case l.Paper:
		return barColours{c.band, c.text, opaque(0x17389c), opaque(0xc8283c), c.good, c.strong}
	case l.Dark:
		return barColours{opaque(0x8a6a4c), opaque(0x2a1c10), opaque(0x111111), opaque(0xf4f2ec), c.good, c.bad}
	default:
		return barColours{opaque(0xd6a658), opaque(0x4b2f14), opaque(0x1a1a1a), opaque(0xfffefa), c.good, c.bad}
	}
}

type barPlotter struct {
	chart
	barColours
	Evaluation
}

// edge is where a move's slot ends.
func (p barPlotter) edge(move int) int { return barsLeft + move*(barsRight-barsLeft)/p.slots() }

func (p barPlotter) middle(move int) int { return (p.edge(move-1) + p.edge(move)) / 2 }

// key shows whose half is whose.
func (p barPlotter) key() {
	const x, above, below, radius, arm = 48, evenLevel - 90, evenLevel + 90, 23, 17
	if !p.Look.Paper {
		p.dot(x, above, radius, p.black)
		p.dot(x, below, radius, p.white)
		return
	}
	p.line(7, p.black, [2]int{x - arm, above - arm}, [2]int{x + arm, above + arm})
	p.line(7, p.black, [2]int{x + arm, above - arm}, [2]int{x - arm, above + arm})
	p.dot(x, below, radius, p.white)
	p.dot(x, below, radius-7, p.background)
}

func (p barPlotter) axis() {
	for _, move := range p.ticks(8) {
		x := p.middle(move)
		p.line(2, p.text, [2]int{x, panelBottom}, [2]int{x, panelBottom + 10})
		p.write(strconv.Itoa(move), x, panelBottom+30, 0.5, p.text)
	}
}

func (p barPlotter) flagMoves() {
	const gap = flagWidth + 4
	moves := p.flags((barsRight - barsLeft) / gap)
	places := make([]int, len(moves))
	for i, move := range moves {
		places[i] = p.middle(move)
	}
	for i, x := range spaced(places, gap, barsLeft, barsRight-flagWidth/4) {
		p.line(3, p.flag, [2]int{x, flagLevel + flagHeight/2}, [2]int{places[i], panelTop}, [2]int{places[i], panelBottom - 2})
		p.panel(x-flagWidth/2, flagLevel-flagHeight/2, flagWidth, flagHeight, p.flag)
		p.write(strconv.Itoa(moves[i]), x, flagLevel, 0.5, p.ground)
	}
}

func (p barPlotter) bar(move int, bar Bar) {
	left, right := p.edge(move-1), p.edge(move)
	if right-left >= 8 {
		left, right = left+1, right-1
	}
	way, colour := -1, p.black
	if bar.Lead < 0 {
		way, colour = 1, p.white
	}
	block := func(from, length int, colour color.NRGBA) {
		p.SetColor(colour)
		p.DrawRectangle(float64(left), float64(evenLevel+way*from), float64(right-left), float64(way*length))
		p.Fill()
	}
	block(0, int(math.Round(math.Abs(bar.share())*longestBar)), colour)
	if bar.Proved {
		block(longestBar+capGap, capHeight, p.proved)
	}
}
