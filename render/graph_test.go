package render_test

import (
	"image"
	"math"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"xobot/game/sharedtest"
	"xobot/render"
)

func daily(values ...int) render.Graph {
	g := career(len(values), 24*time.Hour)
	for i, value := range values {
		g.Points[i].Value = value
	}
	return g
}

func TestGraphAsText(t *testing.T) {
	const want = `  1260 |
       |                          *****
  1240 |                     *****     ********
       |               ******                  *********
  1220 |         ******                                 ******** 1216
       |   ******
  1200 |***
       |
  1180 |
        2024-03-05             2024-03-06             2024-03-07
`
	if got := daily(1200, 1248, 1216).Drawing(false); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// The curve is the only strong blue in the picture.
func TestGraphPutsEachValueAtItsHeight(t *testing.T) {
	const left, right, top, bottom, low, high = 100, 676, 36, 384, 1180, 1260
	values := []int{1200, 1248, 1190, 1216}
	for _, dark := range []bool{false, true} {
		g := daily(values...)
		g.Dark = dark
		picture := decodeAny(t, g.PNG())
		if ground := brightness(picture, image.Pt(2, 2)); ground < 128 != dark {
			t.Errorf("dark %v: the ground has brightness %d", dark, ground)
		}
		for i, value := range values {
			x, sum, count := left+i*(right-left)/(len(values)-1), 0, 0
			for y := range picture.Bounds().Dy() {
				if red, _, blue, _ := picture.At(x, y).RGBA(); blue > red+0x6000 {
					sum, count = sum+y, count+1
				}
			}
			got, want := sum/max(count, 1), bottom-(value-low)*(bottom-top)/(high-low)
			if max(got-want, want-got) > 2 {
				t.Errorf("dark %v: %d is drawn at %d, want %d", dark, value, got, want)
			}
		}
	}
}

func TestAnyGraphFits(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	for name, c := range map[string]struct {
		graph render.Graph
		dates int
	}{
		"blank": {render.Graph{}, 0}, "one point": {daily(1200), 1}, "two points": {daily(1200, 1184), 2},
		"flat": {daily(1200, 1200, 1200, 1200), 3}, "one hour": {career(30, 2*time.Minute), 1},
		"one instant": {career(3, 0), 1}, "three years": {career(400, 66*time.Hour), 3},
		"below nought": {daily(40, -35), 2}, "absurd": {daily(math.MinInt, math.MaxInt), 2},
	} {
		file := c.graph.PNG()
		picture := decodeAny(t, file)
		if picture.Bounds() != image.Rect(0, 0, 800, 450) || len(file) > 60_000 {
			t.Errorf("%s: %v in %d bytes", name, picture.Bounds(), len(file))
		}
		for _, edge := range []image.Rectangle{
			image.Rect(0, 0, 800, 4), image.Rect(0, 446, 800, 450), image.Rect(0, 0, 2, 450), image.Rect(796, 0, 800, 450),
		} {
			if differing(picture, image.NewUniform(picture.At(0, 0)), edge, 0) > 0 {
				t.Errorf("%s: something runs off the picture in %v", name, edge)
			}
		}
		for _, colour := range []bool{false, true} {
			text := ansiCode.ReplaceAllString(c.graph.Drawing(colour), "")
			if strings.Count(text, "\n") > 10 || strings.Count(text, " 202") != c.dates {
				t.Errorf("%s: want at most 10 lines, with %d dates:\n%s", name, c.dates, text)
			}
			for line := range strings.Lines(text) {
				if utf8.RuneCountInString(line) > 80 || !colour && utf8.RuneCountInString(line) != len(line) {
					t.Errorf("%s: %q is too long, or not ASCII", name, line)
				}
			}
		}
	}
}
