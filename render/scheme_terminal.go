package render

import "xobot/render/internal/colour"

const (
	ansiBlack      colour.ANSI = 16
	ansiWhite      colour.ANSI = 231
	ansiLine       colour.ANSI = 238
	ansiLabel      colour.ANSI = 18
	ansiAlert      colour.ANSI = 88
	ansiMargin     colour.ANSI = 230
	ansiFrame      colour.ANSI = 94
	ansiBackground colour.ANSI = 137
	ansiZone       colour.ANSI = 72
	ansiWinning    colour.ANSI = 35
	ansiFoul       colour.ANSI = 167
)

type style struct{ text, ground colour.ANSI }

// legible gives the style with black or white text if its own would be hard to see against the ground.
func (s style) legible() style {
	text, ground := s.text.RGB(), s.ground.RGB()
	switch {
	case max(colour.Contrast(text, ground), colour.Contrast(ground, text)) >= 3:
	case colour.BestDirection(ground) == colour.Lighter:
		s.text = ansiWhite
	default:
		s.text = ansiBlack
	}
	return s
}

// terminalScheme is a look in the 256 colours.
type terminalScheme struct {
	background, zone, line, black, white, alert, label colour.ANSI
	margin                                             style
	// derived colours have to be checked against their ground. Those of light wood were chosen for it.
	derived bool
}

func newTerminalScheme(l Look) terminalScheme {
	t := terminalScheme{
		background: ansiBackground, zone: ansiZone, line: ansiLine, black: ansiBlack, white: ansiWhite,
		alert: ansiAlert, label: ansiLabel, margin: style{ansiMargin, ansiFrame},
	}
	background, chosen := l.background()
	if !chosen && !l.Dark && !l.Paper {
		return t
	}
	colours := woodScheme(l).colours
	if l.Paper {
		colours = paperScheme(l).colours
		t.black, t.white = colour.NearestANSI(colours[colour.Cross]), colour.NearestANSI(colours[colour.Nought])
	}
	t.derived, t.background, t.zone = true, colour.NearestANSI(background), colour.NearestANSI(colours[colour.Zone])
	t.line = colour.NearestANSI(colour.BestDirection(background).Push(colours[colour.Grid], textContrast, background))
	t.alert, t.label = colour.NearestANSI(colours[colour.Alert]), colour.NearestANSI(colours[colour.Line])
	t.margin = style{t.label, t.background}
	return t
}
