package render_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"strings"
	"testing"
	"time"

	"xobot/game"
	"xobot/render"
)

func TestParseColour(t *testing.T) {
	for text, want := range map[string]render.Colour{
		"green": "2c9a2c", " Green ": "2c9a2c", "navy": "000080", "Sky Blue": "87ceeb",
		"#F0a": "ff00aa", "00FF7f": "00ff7f", "#000000": "000000",
		"": "", "#": "", "bad": "", "#12345": "", "1234567": "", "##123456": "", "+12345": "", "0x1234": "",
		"12_345": "", "#ggg": "", "#五": "", "#navy": "", "wood": "",
	} {
		if got, ok := render.ParseColour(text); got != want || ok != (want != "") {
			t.Errorf("%q: got %q and %v, want %q", text, got, ok, want)
		}
	}
}

func TestValuesSurviveJSON(t *testing.T) {
	type values struct {
		Board render.Board
		Graph render.Graph
	}
	before := values{annotated(t), career(5, 20*time.Hour)}
	before.Board.Look, before.Graph.Dark = render.Look{Dark: true, Paper: true, Desk: "2c9a2c", Highlight: true}, true
	stored, err := json.Marshal(before)
	if err != nil {
		t.Fatal(err)
	}
	var after values
	if err := json.Unmarshal(stored, &after); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(before.Board.PNG(), after.Board.PNG()) || !bytes.Equal(before.Graph.PNG(), after.Graph.PNG()) {
		t.Errorf("the pictures changed on the way through %s", stored)
	}
}

func TestTheBackgroundIsTheColourChosen(t *testing.T) {
	want := color.NRGBA{R: 0x2c, G: 0x9a, B: 0x2c}
	for _, paper := range []bool{false, true} {
		background := func(dark bool) color.NRGBA {
			picture := decode(t, render.Board{Look: render.Look{Paper: paper, Dark: dark, Desk: "2c9a2c"}}.PNG())
			return color.NRGBAModel.Convert(picture.At(412, 412)).(color.NRGBA)
		}
		near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 5 }
		if got := background(false); !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) {
			t.Errorf("paper %v: the desk is %v", paper, got)
		}
		if got := background(true); got.G > 0x60 || got.G < 3*got.R {
			t.Errorf("paper %v: the dark desk is %v, want a dark green", paper, got)
		}
	}
}

func TestBlackIsTheCross(t *testing.T) {
	board := scattered(3, 150)
	board.Moves, board.Look.Paper = nil, true
	picture, blank := decode(t, board.PNG()), decode(t, render.Board{Look: board.Look}.PNG())
	for p := range game.Point(game.Points) {
		seen := game.Empty
		if differing(picture, blank, around(middle(p), 4), 90) > 20 {
			seen = game.Black
		} else if differing(picture, blank, around(middle(p), 20), 90) > 200 {
			seen = game.White
		}
		if seen != board.Stones[p] {
			t.Errorf("%v shows %q, want %q", p, seen, board.Stones[p])
		}
	}
}

func TestHighlightPicksOutTheLastMove(t *testing.T) {
	const column, row = 2, 10
	for name, look := range designs() {
		plain := decode(t, render.Board{Look: look}.PNG())
		board := played(points(t, "h8 c11"))
		look.Highlight = true
		board.Look = look
		picked, strong := decode(t, board.PNG()), decode(t, render.Board{Look: look}.PNG())
		paper := image.NewUniform(plain.At(412, 412))
		for i := range game.Size {
			x, y := margin+i*pitch, side-margin-i*pitch
			for at, want := range map[image.Point]bool{
				{x, 20}: i == column, {x, side - 22}: i == column, {20, y}: i == row, {side - 20, y}: i == row,
			} {
				label := around(at, 16)
				if got := differing(picked, strong, label, 90) > 300; got != want {
					t.Errorf("%s: picked out at %v is %v", name, at, got)
				}
				if differing(strong, paper, label, 90) <= differing(plain, paper, label, 90) {
					t.Errorf("%s: the label at %v is no stronger", name, at)
				}
			}
		}
	}
}

func TestLooksInATerminal(t *testing.T) {
	for look, want := range map[render.Look]string{
		{}: "● ● ×", {Dark: true}: "○ ● ×", {Desk: "ffffff"}: "● ○ ×", {Paper: true}: "X O #",
	} {
		board := render.Board{Stones: played(points(t, "a1 b1")).Stones, Forbidden: points(t, "c1"), Look: look}
		if got := ansiCode.ReplaceAllString(board.Drawing(true), ""); !strings.Contains(got, want) {
			t.Errorf("%+v: no %q in\n%s", look, want, got)
		}
	}
	if got := (render.Board{Look: render.Look{Desk: "0000ff"}}).Drawing(true); !strings.Contains(got, ";48;5;21m") {
		t.Errorf("no blue ground in %q", got)
	}
}
