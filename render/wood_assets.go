package render

import (
	"sync"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/gofont/gobold"

	"xobot/render/internal/colour"
	"xobot/render/internal/font"
	"xobot/render/internal/raster"
)

// sharedWoodAssets is made for the first picture on wood and only read from then on.
var sharedWoodAssets = sync.OnceValue(newWoodAssets)

// woodAssets is all of the wooden design that can be prepared before the position and the colours are known.
type woodAssets struct {
	tones colour.Tones
	*emptyBoard
	black, white, alert, good                       raster.Paint
	greys, whiteEdge, rim, shadow, translucentBlack raster.Paint
	// zone and border show an opening's zone.
	zone, border raster.BlendTable

	edge, blackFace, whiteFace, stoneShadow, outline raster.Mask
	labelBackground, offerFace, offerRing            raster.Mask

	dot, badge, cross, triangle, ring, brokenRing marker
	// bars and dashes join a point to its neighbour, by the step that leads there.
	bars, dashes map[step]marker
	large, small font.Glyphs
}

// The palette starts with the shades of the wood's grain, darkest first, and goes on with the greys.
const (
	grainShades = 10
	greyShades  = 64
)

func woodTones() colour.Tones {
	var all colour.Tones
	darkGrain, lightGrain := colour.Tone{colour.Background: 0.93}, colour.Tone{colour.Background: 1.03}
	background, shadow, zone := colour.Tone{colour.Background: 1}, colour.Tone{colour.Background: 0.7}, colour.Tone{colour.Zone: 1}
	line, rim := colour.Tone{colour.Line: 1}, colour.Tone{colour.Rim: 1}
	all.Ramp(darkGrain, lightGrain, grainShades)
	all.Ramp(colour.Grey(0), colour.Grey(1), greyShades)
	all.Between(darkGrain, colour.Tone{colour.Background: 0.5}, 16)
	all.Ramp(colour.Tone{colour.Background: 0.5}, colour.Tone{colour.Background: 0.06}, 9)
	all.Between(background, colour.Grey(1), 7)
	all.Between(background, colour.Grey(whiteRim), 4)
	all.Between(shadow, colour.Grey(whiteRim), 5)
	all.Between(background, line, 9)
	all.Ramp(line, colour.Tone{colour.Line: 0.4}, 4)
	all.Between(line, colour.Grey(0.9), 3)
	all.Between(line, zone, 3)
	all.Ramp(colour.Tone{colour.Grid: 1}, colour.Tone{colour.Grid: 0.4}, 5)
	all.Ramp(colour.Tone{colour.ZoneBorder: 1}, colour.Tone{colour.ZoneBorder: 0.5}, 3)
	all.Between(colour.Tone{colour.Background: 0.4}, colour.Grey(1), 5)
	all.Ramp(zone, colour.Tone{colour.Zone: 0.06}, 20)
	all.Between(zone, colour.Grey(1), 3)
	all = append(all, rim)
	for _, beside := range []colour.Tone{background, shadow, zone, colour.Grey(0.08), colour.Grey(0.8)} {
		all.Between(rim, beside, 5)
	}
	for _, accent := range []colour.Tone{{colour.Alert: 1}, {colour.Winning: 1}} {
		all = append(all, accent)
		all.Between(accent, colour.Grey(1), 7)
		all.Between(accent, colour.Grey(0.1), 4)
		all.Between(accent, background, 4)
	}
	return all
}

func newWoodAssets() *woodAssets {
	all := woodTones()
	k := &woodAssets{
		tones:            all,
		black:            raster.NewPaint(all, colour.Grey(0.04), 1),
		white:            raster.NewPaint(all, colour.Grey(1), 1),
		alert:            opaquePaint(all, colour.Alert),
		good:             opaquePaint(all, colour.Winning),
		greys:            greyPaint(),
		whiteEdge:        raster.NewPaint(all, colour.Grey(whiteRim), 1),
		rim:              opaquePaint(all, colour.Rim),
		shadow:           raster.NewPaint(all, colour.Grey(0), 0.42),
		translucentBlack: raster.NewPaint(all, colour.Grey(0), 0.65),
		zone: raster.NewBlendTable(all, func(under colour.Tone) colour.Tone {
			if under[colour.Line]+under[colour.Grid] > 0.5 {
				return under
			}
			return colour.Tone{colour.Zone: 1}
		}),
		border: *raster.Solid(all, colour.Tone{colour.ZoneBorder: 1}),

		outline:         raster.Stroke(2, func(pen *gg.Context) { pen.DrawCircle(0, 0, stoneRadius-0.75) }),
		edge:            stoneEdge(),
		blackFace:       stoneFace(blackStoneLightness),
		whiteFace:       stoneFace(whiteStoneLightness),
		stoneShadow:     stoneShadow(),
		labelBackground: raster.Disc(19),
		offerFace:       raster.Disc(18),
		offerRing:       raster.Stroke(3, brokenCircle(21, 10, 0.4)),

		dot:        marker{raster.Disc(9 + outlineWidth), raster.Disc(9)},
		badge:      marker{raster.Disc(7 + outlineWidth), raster.Disc(7)},
		triangle:   marker{raster.Triangle(12 + 2*outlineWidth), raster.Triangle(12)},
		cross:      strokedMarker(6, diagonalCross),
		ring:       strokedMarker(4, func(pen *gg.Context) { pen.DrawCircle(0, 0, 21) }),
		brokenRing: strokedMarker(4, brokenCircle(20.5, 4, 0.66)),
		bars:       links(8, 0, 1),
		dashes:     links(6, 0.41, 0.59),
		large:      font.NewGlyphs(gobold.TTF, labelCharacters, 26),
		small:      font.NewGlyphs(gobold.TTF, labelCharacters, 20),
	}
	line := opaquePaint(all, colour.Line)
	k.emptyBoard = newEmptyBoard(newWoodBackground(all, line, k.shadow), gobold.TTF, 22, line, opaquePaint(all, colour.Background))
	return k
}

// greyPaint is opaque, and its levels are the greys from black to white.
func greyPaint() raster.Paint {
	tables := make(raster.Paint, greyShades)
	for level := range tables {
		for i := range tables[level] {
			tables[level][i] = uint8(grainShades + level)
		}
	}
	return tables
}
