package render

import (
	"math"

	"xobot/render/internal/font"
)

// A table's measures, in pixels.
const (
	tableMargin, tablePadding = 8, 12
	tableGap, roundWidth      = 16, 30
	tableHead, tableFoot      = 54, 38
	tallestRow                = 52
	narrowestTable            = 640
	widestTable               = 920
)

// PNG draws the table as an opaque picture at most 920 pixels wide and 1280 high. It is safe for concurrent use.
func (s Standings) PNG() []byte {
	const edge = tableMargin + tablePadding
	face := newChartFace()
	t := layoutMetrics{
		measure: font.Pixels(face), name: func(name string) string { return font.Drawable(name, face) }, score: fractionScore,
		width: widestTable - 2*edge, gap: tableGap, round: roundWidth, minRank: 2 * medalRadius, shortName: 200, longName: 400,
	}.fit(s)
	width := max(t.width+2*edge, narrowestTable)
	t.nameWidth += width - t.width - 2*edge

	foot := tableMargin
	if t.more != "" {
		foot = tableFoot
	}
	rowHeight := min(tallestRow, (longestSide-tableHead-foot)/max(len(t.rows), 1))
	bottom := tableHead + len(t.rows)*rowHeight
	p := standingsPainter{chart: newChart(width, bottom+foot, s.Dark), standingsLayout: &t}
	p.rankAt = edge + t.rankWidth/2
	p.nameAt = edge + t.rankWidth + t.seedWidth + 2*tableGap
	p.roundsAt = p.nameAt + t.nameWidth + tableGap

	p.headings()
	for i := range t.rows {
		top := tableHead + i*rowHeight
		if i%2 == 1 {
			p.panel(tableMargin, top, width-2*tableMargin, rowHeight, p.band)
		}
		p.player(i, top+rowHeight/2)
		p.numbers(i, top+rowHeight/2)
	}
	p.write(t.more, width/2, bottom+foot/2, 0.5, p.faint)
	return p.png()
}

type standingsPainter struct {
	chart
	*standingsLayout
	rankAt, nameAt, roundsAt int
}

func (p standingsPainter) roundAt(column int) int {
	return p.roundsAt + column*roundWidth + roundWidth/2
}

func (p standingsPainter) scoreAt(column int) int {
	x := p.roundsAt + p.rounds*roundWidth + tableGap
	for _, c := range p.scores[:column] {
		x += c.width + tableGap
	}
	return x
}

func (p standingsPainter) headings() {
	const y, ruleY = 26, tableHead - 3
	for column := range p.rounds {
		p.write(p.roundHeading(column), p.roundAt(column), y, 0.5, p.faint)
	}
	colour := p.accent
	for i, c := range p.scores {
		p.write(c.heading, p.scoreAt(i)+c.width/2, y, 0.5, colour)
		colour = p.faint
	}
	p.line(2, p.accent, [2]int{tableMargin, ruleY}, [2]int{p.Width() - tableMargin, ruleY})
}

func (p standingsPainter) player(index, y int) {
	row, measure := p.rows[index], font.Pixels(p.face)
	if row.hasMedal() {
		p.medal(row.Rank, p.rankAt, y)
	} else {
		p.write(rankLabel(row.Rank), p.rankAt, y, 0.5, p.text)
	}
	name, seed := measure.Truncate(p.names[index], p.nameWidth, "…"), seedLabel(row.Seed)
	seedColour, nameColour := p.faint, p.strong
	switch {
	case row.Withdrawn:
		nameColour = p.faint
	case name == "":
		seedColour = p.strong
	}
	p.write(seed, p.nameAt-tableGap, y, 1, seedColour)
	p.write(name, p.nameAt, y, 0, nameColour)
	if row.Withdrawn {
		// The line spares the seed, which may be all that tells who it is.
		p.line(2, p.faint, [2]int{p.nameAt - 3, y + 2}, [2]int{p.nameAt + max(measure(name), min(p.nameWidth, 40)) + 3, y + 2})
	}
}

func (p standingsPainter) numbers(index, y int) {
	for column := range p.rounds {
		p.result(p.rows[index].result(p.firstRound+column), p.roundAt(column), y)
	}
	colour := p.accent
	for i, c := range p.scores {
		p.write(c.values[index].whole, p.scoreAt(i)+c.point, y, 1, colour)
		p.write(c.values[index].fraction, p.scoreAt(i)+c.point, y, 0, colour)
		colour = p.text
	}
}

func (p standingsPainter) result(r Result, x, y int) {
	const radius, ring, arm = 11.5, 3, 7
	switch r {
	case Won:
		p.dot(x, y, radius, p.good)
	case Drew:
		p.dot(x, y, radius, p.text)
		p.SetColor(p.ground)
		p.DrawArc(float64(x), float64(y), radius-ring, -math.Pi/2, math.Pi/2)
		p.Fill()
	case Lost:
		p.line(4, p.bad, [2]int{x - arm, y - arm}, [2]int{x + arm, y + arm})
		p.line(4, p.bad, [2]int{x - arm, y + arm}, [2]int{x + arm, y - arm})
	case NoResult:
		p.dot(x, y, 2.5, p.faint)
	}
}
