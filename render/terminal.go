package render

import (
	"strings"

	"xobot/render/internal/font"
)

const terminalColumns = 80

// terminal sets tables and brackets in text. Without colour, all that it adds to the names is ASCII.
type terminal struct{ colour bool }

// emphasis is the parameters of an ANSI code. Its colours can be read in dark and light themes.
type emphasis string

const (
	noEmphasis emphasis = ""
	inBold     emphasis = "1"
	inGrey     emphasis = "38;5;244"
	inBlue     emphasis = "1;38;5;33"
	inGreen    emphasis = "38;5;35"
	inRed      emphasis = "38;5;167"
	onGold     emphasis = "1;38;5;16;48;5;220"
	onSilver   emphasis = "1;38;5;16;48;5;251"
	onBronze   emphasis = "1;38;5;16;48;5;173"
)

func (t terminal) styled(text string, e emphasis) string {
	if !t.colour || e == noEmphasis || text == "" {
		return text
	}
	return "\x1b[" + string(e) + "m" + text + "\x1b[0m"
}

func (t terminal) either(rich, ascii string) string {
	if t.colour {
		return rich
	}
	return ascii
}

func (t terminal) score(value float64) score {
	if t.colour {
		return fractionScore(value)
	}
	return decimalScore(value)
}

func (t terminal) truncate(text string, room int) string {
	return font.Measure(font.Cells).Truncate(text, room, t.either("…", "~"))
}

// padding is what a text leaves of its room.
func padding(text string, room int) string { return strings.Repeat(" ", max(room-font.Cells(text), 0)) }

func flushRight(text string, room int) string { return padding(text, room) + text }
