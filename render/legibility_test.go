package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/colornames"

	"xobot/game"
	"xobot/game/sharedtest"
	"xobot/render/internal/colour"
	"xobot/render/internal/raster"
)

func namedVisions() map[string]colour.Vision {
	all := colour.Visions()
	return map[string]colour.Vision{"normal sight": all[0], "protanopia": all[1], "deuteranopia": all[2], "tritanopia": all[3]}
}

// luminance is WCAG's, of the colour that a screen would show to simulate the vision.
func luminance(s colour.Vision, c color.Color) float64 {
	r, g, b, _ := c.RGBA()
	linear := func(channel uint32) float64 {
		v := float64(channel) / 0xffff
		if v <= 0.04045 {
			return v / 132
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	red, green, blue := linear(r), linear(g), linear(b)
	seen := func(row [3]float64) float64 { return colour.Clamp(row[0]*red + row[1]*green + row[2]*blue) }
	return 0.2126*seen(s[0]) + 0.7152*seen(s[1]) + 0.0722*seen(s[2])
}

func ratio(a, b float64) float64 { return (max(a, b) + 0.05) / (min(a, b) + 0.05) }

// backgrounds are the designs' own, some hard ones, and then random ones.
func backgrounds(random int) []Colour {
	list := []Colour{
		"", "000000", "ffffff", "ff0000", "2c9a2c", "808080", "757575", "0000ff", "ffff00", "ff00ff", "008080", "dc2620", "08966e",
	}
	source := rand.New(rand.NewPCG(7, 0))
	for range random {
		list = append(list, Colour(fmt.Sprintf("%06x", source.IntN(1<<24))))
	}
	return list
}

// pairing is a tone that must stand out from some grounds.
type pairing struct {
	name    string
	figure  colour.Tone
	least   float64
	grounds []colour.Tone
}

func woodPairings(rimmed rims, bareWood bool) []pairing {
	background := []colour.Tone{{colour.Background: 0.93}, {colour.Background: 1.03}}
	grounds := slices.Concat(background, []colour.Tone{{colour.Zone: 1}})
	pairings := []pairing{
		{"coordinates", colour.Tone{colour.Line: 1}, 3, background}, {"grid", colour.Tone{colour.Grid: 1}, 3, background},
		{"grid in the zone", colour.Tone{colour.Grid: 1}, 2, grounds},
		{"zone", colour.Tone{colour.Zone: 1}, 1.2, []colour.Tone{{colour.Background: 1}}},
		{"zone's border", colour.Tone{colour.ZoneBorder: 1}, 3, grounds},
		{"casing", colour.Grey(1), 3, []colour.Tone{{colour.Alert: 1}, {colour.Winning: 1}}},
		{"offer's number", colour.Grey(1), 4.5, []colour.Tone{{colour.Background: 0.35}}},
	}
	// What meets the background is a stone's rim, or else the stone at its least favourable.
	blackEdge, whiteEdge := colour.Grey(0.17), colour.Grey(0.97)
	if rimmed.black {
		blackEdge = colour.Tone{colour.Rim: 1}
	}
	if rimmed.white {
		whiteEdge = colour.Tone{colour.Rim: 1}
	}
	pairings = append(pairings, pairing{"black stone", blackEdge, 3, grounds})
	if bareWood {
		return pairings // Its white stones are measured in the picture.
	}
	return append(pairings, pairing{"white stone", whiteEdge, 3, grounds})
}

func paperPairings() []pairing {
	background := []colour.Tone{{colour.Background: 1}}
	grounds := []colour.Tone{{colour.Background: 1}, {colour.Zone: 1}, {colour.LastMove: 1}, {colour.LastMoveBand: 1}}
	return []pairing{
		{"ruling", colour.Tone{colour.Grid: 1}, 1.6, background}, {"zone", colour.Tone{colour.Zone: 1}, 1.2, background},
		{"coordinates", colour.Tone{colour.Line: 1}, 3, grounds},
		{"cross", colour.Tone{colour.Cross: 1}, 3, grounds}, {"nought", colour.Tone{colour.Nought: 1}, 3, grounds},
		{"foul", colour.Tone{colour.Alert: 1}, 3, grounds}, {"winning line", colour.Tone{colour.Winning: 1}, 3, grounds},
	}
}

func TestColoursStandOutOnAnyBackground(t *testing.T) {
	list := backgrounds(600)
	for _, name := range colornames.Names {
		background, _ := ParseColour(name)
		list = append(list, background)
	}
	for i, background := range list {
		for variant := range 4 {
			look := Look{Paper: variant&1 != 0, Dark: variant&2 != 0, Desk: background, Highlight: i%5 == 4}
			colours := woodScheme(look)
			pairings := woodPairings(colours.rims, background == "" && !look.Dark)
			if look.Paper {
				colours, pairings = paperScheme(look), paperPairings()
			}
			for _, p := range pairings {
				palette := colours.palette(append(colour.Tones{p.figure}, p.grounds...))
				for name, s := range namedVisions() {
					for _, ground := range palette[1:] {
						if got := ratio(luminance(s, palette[0]), luminance(s, ground)); got < p.least {
							t.Errorf("%+v, %s: the %s has contrast %.2f, want %v", look, name, p.name, got, p.least)
						}
					}
				}
			}
		}
	}
}

// spread is the contrast between the light and the dark of an area, leaving out a few pixels at each end.
func spread(picture *image.Paletted, area image.Rectangle, luminances []float64) float64 {
	const few = 12
	var seen []float64
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			seen = append(seen, luminances[picture.ColorIndexAt(x, y)])
		}
	}
	slices.Sort(seen)
	return ratio(seen[few], seen[len(seen)-1-few])
}

// Each area holds one mark and its ground, and nothing else that could lend it contrast.
func TestPicturesAreLegibleOnAnyBackground(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	at := func(name string) game.Point {
		p, _ := game.ParsePoint(name)
		return p
	}
	area := func(name string, left, top, right, bottom int) image.Rectangle {
		return image.Rect(left, top, right, bottom).Add(pixelOf(at(name)))
	}
	board := Board{
		Zone: game.Zone{Side: 3}, Offers: []game.Point{at("k14")}, Forbidden: []game.Point{at("m14")},
		Moves: game.Moves{{Point: at("f14")}}, Marks: []Mark{{at("b10"), "8"}, {at("d10"), "8"}, {at("b8"), "A"}},
		Winning: []game.Point{at("b2"), at("f2")}, FoulLines: [][]game.Point{{at("k2"), at("l2")}},
	}
	for name, stone := range map[string]game.Colour{
		"b14": game.Black, "d14": game.White, "f14": game.Black, "b10": game.Black, "d10": game.White,
		"g8": game.Black, "i8": game.White, "k2": game.Black, "l2": game.Black, "c2": game.Black,
	} {
		board.Stones[at(name)] = stone
	}
	areas := map[string]image.Rectangle{
		"black": area("b14", -22, -22, -11, -3), "black in the zone": area("g8", -21, -22, -9, -3),
		"white": area("d14", -22, -22, -3, -3), "white in the zone": area("i8", -22, -22, -3, -3),
		"number on black": area("b10", -7, -2, 7, 10), "number on white": area("d10", -7, -2, 7, 10),
		"label": area("b8", -10, -10, 10, 10), "offer": area("k14", -10, -10, 10, 10),
		"forbidden point": area("m14", 2, 2, 15, 15), "zone's border": area("h9", 4, -32, 20, -16),
		"column": area("h15", -14, -58, 14, -30), "row": area("o8", 28, -14, 58, 14),
	}
	for i, background := range slices.Concat([]Colour{""}, backgrounds(12)) {
		for _, paper := range []bool{false, true} {
			board.Look = Look{Desk: background, Paper: paper, Dark: i == 0 || i > 20, Highlight: i%4 == 3}
			areas["last move"], areas["foul"] = area("f14", -6, 2, 6, 14), area("k2", -12, 2, 6, 12)
			areas["winning line"] = area("c2", -8, 0, 8, 10)
			if paper {
				areas["last move"], areas["foul"] = area("f14", -5, 16, 5, 26), area("k2", -23, -15, -17, 5)
				areas["winning line"] = area("d2", -8, 0, 8, 10)
			}
			decoded, err := png.Decode(bytes.NewReader(board.PNG()))
			if err != nil {
				t.Fatal(err)
			}
			picture := decoded.(*image.Paletted)
			for visionName, s := range namedVisions() {
				var luminances []float64
				for _, c := range picture.Palette {
					luminances = append(luminances, luminance(s, c))
				}
				for name, area := range areas {
					least := 3.0
					if board.Look == (Look{}) && (name == "white" || name == "white in the zone") {
						least = 1.5 // On bare light wood, its shading and shadow set a white stone off.
					}
					if got := spread(picture, area, luminances); got < least {
						t.Errorf("%+v, %s: %s has contrast %.2f, want %v", board.Look, visionName, name, got, least)
					}
				}
			}
		}
	}
}

func TestTonesFitAPalette(t *testing.T) {
	for _, all := range []colour.Tones{woodTones(), paperTones()} {
		if len(all) > len(raster.BlendTable{}) {
			t.Errorf("%d tones", len(all))
		}
	}
}
