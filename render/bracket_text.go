package render

import (
	"strings"

	"xobot/render/internal/font"
)

// Drawing draws the tree for a terminal in at most 80 columns, each line ended by a newline. With colour
// it uses ANSI codes and box characters. Without, it is ASCII but for the names.
func (b Bracket) Drawing(colour bool) string {
	if b.Double != nil {
		return b.doubleDrawing(colour)
	}
	return b.treeDrawing(treeDrawer{terminal{colour}, min(widestRound, terminalColumns/len(b.tree())) - 1})
}

const widestRound = 26

func (b Bracket) treeDrawing(d treeDrawer) string {
	rounds := b.tree()
	var text strings.Builder
	for line := 1; line < 4*len(rounds[0]); line++ {
		var row strings.Builder
		for round, matches := range rounds {
			// Each match has four stretches of lines, with its players after the first and the third.
			stretch := 1 << round
			m, within := matches[line/(4*stretch)], line%(4*stretch)
			switch {
			case within == stretch:
				row.WriteString(d.entrant(m, 0) + d.rule("┐", "+"))
			case within == 3*stretch:
				row.WriteString(d.entrant(m, 1) + d.rule("┘", "+"))
			case within == 2*stretch && len(matches) == 1 && b.Double == nil:
				row.WriteString(d.champion(m) + d.rule("│", "|"))
			case within == 2*stretch && len(matches) == 1:
				row.WriteString(d.winner(m, d.either(" → ", " > "), inBlue) + d.rule("│", "|"))
			case within == 2*stretch:
				row.WriteString(padding("", d.width) + d.rule("├", "+"))
			case stretch < within && within < 3*stretch:
				row.WriteString(padding("", d.width) + d.rule("│", "|"))
			default:
				row.WriteString(padding("", d.width+1))
			}
		}
		text.WriteString(strings.TrimRight(row.String(), " ") + "\n")
	}
	return text.String()
}

type treeDrawer struct {
	terminal
	// width is that of a round, less the upright line that ends it.
	width int
}

func (d treeDrawer) rule(rich, ascii string) string { return d.styled(d.either(rich, ascii), inGrey) }

func (d treeDrawer) dashes(count int) string {
	return d.rule(strings.Repeat("─", count), strings.Repeat("-", count))
}

// player always has the seed, and as much of the name as there is room for.
func (d treeDrawer) player(m BracketMatch, side, room int) string {
	seed := seedLabel(m.Seeds[side])
	return strings.TrimRight(seed+" "+d.truncate(font.Clean(m.Names[side]), room-len(seed)-1), " ")
}

func (d treeDrawer) entrant(m BracketMatch, side int) string {
	if m.Seeds[side] == 0 {
		return d.dashes(d.width)
	}
	points, stress := "", noEmphasis
	if m.showsPoints() {
		points = " " + d.score(m.Points[side]).String()
	}
	switch {
	case m.wonBy(side):
		stress = inBlue
	case m.lostBy(side):
		stress = inGrey
	}
	player := d.player(m, side, d.width-font.Cells(points))
	var leader string
	if spare := d.width - font.Cells(player) - font.Cells(points); spare > 0 {
		leader = " " + d.dashes(spare-1)
	}
	return d.styled(player, stress) + leader + d.styled(points, stress)
}

func (d treeDrawer) champion(final BracketMatch) string {
	return d.winner(final, d.either(" ★ ", " * "), onGold)
}

// winner stands between the finalists, after a mark.
func (d treeDrawer) winner(final BracketMatch, mark string, stress emphasis) string {
	for side := range final.Seeds {
		if final.wonBy(side) {
			title := mark + d.player(final, side, d.width-font.Cells(mark)-1) + " "
			return padding(title, d.width) + d.styled(title, stress)
		}
	}
	return padding("", d.width)
}
