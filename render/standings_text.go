package render

import (
	"strings"

	"xobot/render/internal/font"
)

// A drawn table's measures, in characters.
const drawnGap, drawnRound = 2, 2

// Drawing draws the table for a terminal in at most 80 columns, each line ended by a newline. With colour
// it uses ANSI codes. Without, it is ASCII but for the names, and the results are "+", "=", "-" and ".".
// The rank of a player who has withdrawn is followed by "w".
func (s Standings) Drawing(colour bool) string {
	out := terminal{colour}
	t := layoutMetrics{
		measure: font.Cells, name: font.Clean, score: out.score,
		width: terminalColumns, gap: drawnGap, round: drawnRound, minRank: 2, shortName: 16, longName: 32,
	}.fit(s)
	lines := []string{out.styled(out.headings(&t), inGrey)}
	for i := range t.rows {
		lines = append(lines, strings.TrimRight(out.player(&t, i)+out.numbers(&t, i), " "))
	}
	if t.more != "" {
		lines = append(lines, out.styled(t.more, inGrey))
	}
	return strings.Join(lines, "\n") + "\n"
}

func (terminal) headings(t *standingsLayout) string {
	line := padding("", t.rankWidth+t.seedWidth+t.nameWidth+3*drawnGap)
	end := len(line)
	for column := range t.rounds {
		// A long number reaches back into the blank before it.
		heading := t.roundHeading(column)
		end += drawnRound
		line = (line + padding("", drawnRound))[:end-len(heading)] + heading
	}
	for _, c := range t.scores {
		line += flushRight(c.heading, drawnGap+c.width)
	}
	return line
}

func (out terminal) player(t *standingsLayout, index int) string {
	row := t.rows[index]
	ofRank, ofName, mark := noEmphasis, noEmphasis, " "
	if row.hasMedal() {
		ofRank, ofName = [...]emphasis{onGold, onSilver, onBronze}[row.Rank-1], inBold
	}
	if row.Withdrawn {
		ofName, mark = inGrey, "w"
	}
	name := out.truncate(t.names[index], t.nameWidth)
	return out.styled(flushRight(rankLabel(row.Rank), t.rankWidth)+mark, ofRank) +
		out.styled(flushRight(seedLabel(row.Seed), t.seedWidth+drawnGap-len(mark)), inGrey) +
		padding("", drawnGap) + out.styled(name, ofName) + padding(name, t.nameWidth+drawnGap)
}

func (out terminal) numbers(t *standingsLayout, index int) string {
	signs := [...]string{
		NoResult: out.styled(out.either("·", "."), inGrey), Won: out.styled(out.either("●", "+"), inGreen),
		Drew: out.either("◐", "="), Lost: out.styled(out.either("×", "-"), inRed),
	}
	var line strings.Builder
	for column := range t.rounds {
		line.WriteString(" " + signs[t.rows[index].result(t.firstRound+column)])
	}
	stress := inBlue
	for _, c := range t.scores {
		value := c.values[index]
		line.WriteString(padding(value.whole, drawnGap+c.point) + out.styled(value.String(), stress) +
			padding(value.fraction, c.width-c.point))
		stress = noEmphasis
	}
	return line.String()
}
