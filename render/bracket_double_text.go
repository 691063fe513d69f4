package render

import (
	"strings"

	"xobot/render/internal/font"
)

const doubleColumns = 60

// doubleRoundWidth is what the longest name needs, if there is room for that.
func (b Bracket) doubleRoundWidth() int {
	// The finals' row has two matches and the champion, with gaps between them.
	const mostInRow, besideName = (doubleColumns - 4) / 3, 5
	var longest int
	for _, m := range b.shown() {
		for side, seed := range m.Seeds {
			longest = max(longest, font.Cells(seedLabel(seed)+" "+font.Clean(m.Names[side])))
		}
	}
	return min(longest+besideName, mostInRow, doubleColumns/len(b.tree())-1)
}

// doubleDrawing has the parts of doublePNG in the same order.
func (b Bracket) doubleDrawing(colour bool) string {
	d := treeDrawer{terminal{colour}, b.doubleRoundWidth()}
	title := func(title string) string { return d.truncate(font.Clean(title), doubleColumns) + "\n" }
	parts := []string{title(b.Double.WinnersTitle) + b.treeDrawing(d)}
	heading := title(b.Double.LosersTitle)
	for _, block := range b.Double.blocks() {
		for _, row := range block {
			parts, heading = append(parts, heading+d.row(row, "")), ""
		}
	}
	finals, champion := b.Double.finals(), ""
	for _, final := range finals {
		if final.Winner = b.Double.Champion; final.wonBy(0) || final.wonBy(1) {
			champion = strings.TrimLeft(d.champion(final), " ")
		}
	}
	return strings.Join(append(parts, title(b.Double.FinalsTitle)+d.row(finals, champion)), "\n")
}

// row draws two matches abreast, with some text after them.
func (d treeDrawer) row(row matchRow, after string) string {
	var lines [3]string
	for i, m := range row {
		cells := [3]string{
			d.entrant(m, 0) + d.rule("┐", "+"), padding("", d.width) + d.rule("├", "+"), d.entrant(m, 1) + d.rule("┘", "+"),
		}
		for line, cell := range cells {
			switch {
			case !m.Bye:
				lines[line] += cell + " "
			case i == 0:
				lines[line] += padding("", d.width+2)
			}
		}
	}
	lines[1] += after
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ") + "\n"
	}
	return strings.Join(lines[:], "")
}
