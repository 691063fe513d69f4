package render

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"xobot/game"
	"xobot/render/internal/colour"
)

// Drawing draws the board for a terminal in 17 lines of at most 80 columns, each ended by a newline.
// With colour it uses ANSI codes and brings its own background. Without, it is ASCII:
//
//	X O  black and white stones    [X]  the last move
//	. +  empty and star points     =X=  the winning line
//	:    a point in the zone       !X!  a line of a foul
//	#    a forbidden point         1 a  offers and labels
//
// A number or label on a stone follows it, as in X12, and the columns widen to make room.
// The look's colours and design show only with colour, and its highlighting not at all.
func (b Board) Drawing(colour bool) string {
	d := drawing{spots: b.spots(), zone: b.Zone, colour: colour, paper: b.Look.Paper, scheme: newTerminalScheme(b.Look)}
	for p := range game.Point(game.Points) {
		d.width = max(d.width, utf8.RuneCountInString(d.symbol(p)))
	}
	d.letters()
	for row := game.Size - 1; row >= 0; row-- {
		d.row(row)
	}
	d.letters()
	return d.text.String()
}

type drawing struct {
	spots  *spots
	zone   game.Zone
	colour bool
	paper  bool
	scheme terminalScheme
	// width is that of the widest symbol.
	width int
	text  strings.Builder
	// style is the one in force, or zero at the start of a line.
	style style
}

func (d *drawing) letters() {
	var line strings.Builder
	for column := range game.Size {
		fmt.Fprintf(&line, "%-*s ", d.width, columnName(column))
	}
	d.finishLine("   " + line.String() + "  ")
}

func (d *drawing) row(row int) {
	d.put(fmt.Sprintf("%2s", rowName(row)), d.scheme.margin)
	var previous spot
	ground := d.scheme.background
	for column := range game.Size {
		p, _ := game.PointAt(column, row)
		s, own := d.spots[p], d.styleOf(p)
		if ground != own.ground {
			ground = d.scheme.background
		}
		d.gap(previous, s, ground)
		d.put(fmt.Sprintf("%-*s", d.width, d.symbol(p)), own)
		previous, ground = s, own.ground
	}
	d.gap(previous, spot{}, d.scheme.background)
	d.finishLine(fmt.Sprintf("%-2s", rowName(row)))
}

// gap fills the column between two points, which carries the marks of both.
func (d *drawing) gap(left, right spot, ground colour.ANSI) {
	switch {
	case right.last:
		d.put("[", style{d.scheme.alert, ground})
	case left.last:
		d.put("]", style{d.scheme.alert, ground})
	case left.winning || right.winning:
		d.put("=", style{ansiBlack, ansiWinning})
	case left.foul || right.foul:
		d.put("!", style{ansiBlack, ansiFoul})
	default:
		d.put(" ", style{d.scheme.line, ground})
	}
}

func (d *drawing) symbol(p game.Point) string {
	switch s := d.spots[p]; {
	case s.stone == game.Black:
		return d.piece(p, "X") + s.label
	case s.stone == game.White:
		return d.piece(p, "O") + s.label
	case s.forbidden && d.paper:
		return "#" + s.label
	case s.forbidden:
		return d.either("×", "#") + s.label
	case s.label != "":
		return s.label
	case shades(d.zone, p):
		return ":"
	case isStar(p):
		return "+"
	default:
		return d.either("·", ".")
	}
}

// piece is a letter or a stone. Of a stone that would be hard to see against the background, only the rim is drawn.
func (d *drawing) piece(p game.Point, letter string) string {
	switch own := d.styleOf(p); {
	case !d.colour || d.paper:
		return letter
	case d.scheme.derived && own.legible() != own:
		return "○"
	default:
		return "●"
	}
}

func (d *drawing) either(inColour, plain string) string {
	if d.colour {
		return inColour
	}
	return plain
}

func (d *drawing) styleOf(p game.Point) style {
	s, own := d.spots[p], style{d.scheme.line, d.scheme.background}
	switch {
	case s.stone == game.Black:
		own.text = d.scheme.black
	case s.stone == game.White:
		own.text = d.scheme.white
	case s.forbidden:
		own.text = d.scheme.alert
	case s.label != "":
		own.text = d.scheme.label
	}
	switch {
	case s.winning:
		own.ground = ansiWinning
	case s.foul && s.stone != game.Empty:
		own.ground = ansiFoul
	case shades(d.zone, p):
		own.ground = d.scheme.zone
	}
	return own
}

func (d *drawing) put(text string, s style) {
	if d.colour && d.scheme.derived {
		s = s.legible()
	}
	if d.colour && s != d.style {
		fmt.Fprintf(&d.text, "\x1b[1;38;5;%d;48;5;%dm", s.text, s.ground)
		d.style = s
	}
	d.text.WriteString(text)
}

// finishLine writes the coordinates that end a line, and leaves the terminal in its own colours.
func (d *drawing) finishLine(coordinates string) {
	d.put(d.either(coordinates+"\x1b[0m", strings.TrimRight(coordinates, " "))+"\n", d.scheme.margin)
	d.style = style{}
}
