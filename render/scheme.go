package render

import (
	"image/color"
	"math"

	"xobot/render/internal/colour"
)

// scheme gives each colour role its colour. All that must be read against the background is derived from it.
type scheme struct {
	colours [colour.Roles]colour.RGB
	// fade says how much faster than the light each channel of the background falls off, in grain and in shadow.
	fade colour.RGB
	rims rims
}

// rims says which stones would be hard to see against the background without one.
type rims struct{ black, white bool }

// Contrast ratios. Where a background does not leave room for one, the colour goes to black or white.
const (
	textContrast       = 5.5
	shapeContrast      = 3.3
	gridInZoneContrast = 2.2
	rulingContrast     = 1.7
	zoneContrast       = 1.3
)

// background is the chosen colour, which the dark theme dims, or else the design's own.
func (l Look) background() (background colour.RGB, chosen bool) {
	background, chosen = l.Desk.rgb()
	switch {
	case chosen && l.Dark:
		return colour.Darker.Push(background.Mix(colour.Black(), 0.25), 10, colour.White()), true
	case chosen:
		return background, true
	case l.Paper && l.Dark:
		return colour.Hex(0x1c212b), false
	case l.Paper:
		return colour.Hex(0xfdfbf3), false
	case l.Dark:
		return colour.Hex(0x503a2b), false
	default:
		return colour.Hex(0xe9be74), false
	}
}

// line is the colour of the coordinates, given the one that suits the design.
func (l Look) line(suited, background colour.RGB) colour.RGB {
	foreground := colour.BestDirection(background)
	line := foreground.Push(suited, textContrast, background)
	if l.Highlight {
		return line.Mix(foreground.End(), 0.55)
	}
	return line
}

// zoneOn differs from the background in brightness as well as hue: towards the foreground if contrast allows,
// and otherwise away from it.
func zoneOn(background colour.RGB) colour.RGB {
	way := colour.BestDirection(background)
	mixed := background.Mix(way.Either(0x8ce0c0, 0x12705c), 0.55)
	if way.MaxContrast(background) < 8 {
		way = !way
	}
	return way.Push(mixed, zoneContrast, background)
}

// tinted mixes a tint into the background, but keeps the contrast that the foreground needs.
func tinted(background, tint colour.RGB, share float64) colour.RGB {
	foreground := colour.BestDirection(background)
	return (!foreground).Push(background.Mix(tint, share), min(foreground.MaxContrast(background), 7), foreground.End())
}

func (l Look) scheme() *scheme {
	if l.Paper {
		return paperScheme(l)
	}
	return woodScheme(l)
}

func woodScheme(l Look) *scheme {
	background, chosen := l.background()
	foreground, zone := colour.BestDirection(background), zoneOn(background)
	// Bare wood reddens as it darkens, and dark wood shows more grain. Paint hides most of it.
	s := &scheme{fade: colour.RGB{-0.2, 0.1, 0.8}}
	line := foreground.Either(0x4b2f14, 0xe6cfa8)
	switch {
	case chosen:
		s.fade, line = colour.RGB{-0.55, -0.55, -0.55}, background.Mix(foreground.End(), 0.75)
	case l.Dark:
		s.fade = colour.RGB{1.1, 1.4, 1.8}
	}
	// On bare light wood, its shading and shadow are enough to set a white stone off.
	s.rims = rims{black: colour.Darker.MaxContrast(background) < 6, white: chosen && foreground == colour.Darker}
	grid, rim := line.Mix(background, 0.2), background.Mix(colour.Hex(0x707070), 0.7)
	if foreground == colour.Lighter {
		grid, rim = line.Mix(background, 0.6), colour.Hex(0xa0a0a0) // Light lines glare.
	}
	s.colours = [colour.Roles]colour.RGB{
		colour.Background: background,
		colour.Zone:       zone,
		colour.Stone:      colour.Hex(0xfffefa),
		colour.Alert:      colour.Hex(0xdc2620),
		colour.Winning:    colour.Hex(0x08966e),
		colour.Line:       l.line(line, background),
		colour.Grid:       foreground.Push(foreground.Push(grid, shapeContrast, background), gridInZoneContrast, zone),
		colour.Rim:        foreground.Push(rim, shapeContrast, background, zone),
		colour.ZoneBorder: foreground.Push(foreground.Either(0x08966e, 0x3fd0a0), shapeContrast, background, zone),
	}
	return s
}

func paperScheme(l Look) *scheme {
	background, _ := l.background()
	foreground, zone := colour.BestDirection(background), zoneOn(background)
	lastMove := tinted(background, foreground.Either(0xffe94a, 0x6b5a10), 0.7)
	band := tinted(background, foreground.Either(0xffe94a, 0x6b5a10), 0.24)
	pen := func(dark, light uint64) colour.RGB {
		readable := foreground.Push(foreground.Either(dark, light), textContrast, background)
		return foreground.Push(readable, shapeContrast, zone, lastMove, band)
	}
	return &scheme{colours: [colour.Roles]colour.RGB{
		colour.Background:   background,
		colour.Zone:         zone,
		colour.LastMove:     lastMove,
		colour.LastMoveBand: band,
		colour.Grid:         foreground.Push(background.Mix(foreground.Either(0x5a9bd5, 0x7f9cc4), 0.4), rulingContrast, background),
		colour.Line:         l.line(pen(0x465064, 0xb4bdcc), background),
		colour.Cross:        pen(0x17389c, 0x7cc4ff),
		colour.Nought:       pen(0xc8283c, 0xffa47a),
		colour.Alert:        pen(0xb4500a, 0xff6b81),
		colour.Winning:      pen(0x067a55, 0x5fe3a8),
	}}
}

// palette is cheap enough to make for any picture, so no cache grows with the colours that people choose.
func (s *scheme) palette(all colour.Tones) color.Palette {
	palette := make(color.Palette, len(all))
	for i, t := range all {
		var light float64
		for _, share := range t {
			light += float64(share)
		}
		channel := func(c int) uint8 {
			sum := float64(t[colour.Background]) * s.colours[colour.Background][c]
			if sum != 0 {
				sum *= math.Pow(max(light, 0.75), s.fade[c])
			}
			for role := colour.Background + 1; role < colour.Roles; role++ {
				sum += float64(t[role]) * s.colours[role][c]
			}
			return uint8(math.Round(colour.Clamp(sum) * math.MaxUint8))
		}
		palette[i] = color.NRGBA{R: channel(0), G: channel(1), B: channel(2), A: math.MaxUint8}
	}
	return palette
}
