package render_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"xobot/game/sharedtest"
	"xobot/render"
)

// turnabout is a game in which Black lets a forced win go at move 7, and then loses.
func turnabout() render.Evaluation {
	return render.Evaluation{Bars: []render.Bar{
		{Lead: 20}, {Lead: 25}, {Lead: -20}, {Lead: 50}, {Lead: 70}, {Lead: 100, Proved: true}, {Lead: 30, Flagged: true},
		{Lead: -45}, {Lead: -100, Proved: true, Flagged: true}, {Lead: -100, Proved: true},
	}}
}

func TestEvaluationAsText(t *testing.T) {
	const want = `              7   9
            ##
            XX
          XXXX
        XXXXXX
  XXXX  XXXXXXXX
  ------------------------
      OO        OOOOOO
                OOOOOO
                  OOOO
                  OOOO
                  ####
          5         10
`
	if got := turnabout().Drawing(false); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := ansiCode.ReplaceAllString(turnabout().Drawing(true), ""); got != want {
		t.Errorf("with colour, got\n%s", got)
	}
}

func TestEachFactOfAnEvaluationShowsOnAPhoneWithoutColour(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	for design, look := range designs() {
		plain := render.Evaluation{Bars: make([]render.Bar, 40), Look: look}
		plain.Bars[20].Lead = 100
		before := greyOnPhone(t, plain.PNG())
		for fact, c := range map[string]struct {
			bar   render.Bar
			where image.Rectangle
		}{
			"a smaller lead": {render.Bar{Lead: 70}, image.Rect(0, 44, 360, 64)},
			"White's lead":   {render.Bar{Lead: -30}, image.Rect(0, 103, 360, 120)},
			"a proof":        {render.Bar{Lead: 100, Proved: true}, image.Rect(0, 33, 360, 45)},
			"a flag":         {render.Bar{Lead: 100, Flagged: true}, image.Rect(0, 0, 360, 30)},
		} {
			plain.Bars[20] = c.bar
			if count := differing(before, greyOnPhone(t, plain.PNG()), c.where, 40); count < 40 {
				t.Errorf("%s: %s changes %d pixels", design, fact, count)
			}
		}
	}
}

func TestAnyEvaluationFits(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	for _, moves := range []int{0, 1, 4, 24, 25, 49, 225, 500} {
		e := render.Evaluation{Bars: make([]render.Bar, moves)}
		for i := range e.Bars {
			e.Bars[i] = render.Bar{Lead: []int{math.MaxInt, math.MinInt}[i%2], Proved: true, Flagged: true}
		}
		picture := decodeAny(t, e.PNG())
		for _, edge := range []image.Rectangle{
			image.Rect(0, 0, 800, 4), image.Rect(0, 496, 800, 500), image.Rect(0, 0, 2, 500), image.Rect(798, 0, 800, 500),
		} {
			if differing(picture, image.NewUniform(picture.At(0, 0)), edge, 0) > 0 {
				t.Errorf("%d moves: something runs off the picture in %v", moves, edge)
			}
		}
		text := e.Drawing(false)
		for line := range strings.Lines(text) {
			if len(line) > 55 || strings.Count(text, "\n") != 13 {
				t.Errorf("%d moves: want 13 lines of at most 54 columns:\n%s", moves, text)
			}
		}
	}
}
