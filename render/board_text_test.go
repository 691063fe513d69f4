package render_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"xobot/game"
	"xobot/render"
)

var ansiCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

func TestPlainDrawing(t *testing.T) {
	const want = `   a b c d e f g h i j k l m n o
15 . . . . . . . . . . . . . . A 15
14 . . . .!X!. . . . . . . . . . 14
13 . . . .!X!. . . . . . . . . . 13
12 . .!X!X!#!. . . . . . + . . . 12
11 . . . . . . . . . . . . . . . 11
10 . . . . . . . . . . 1 . . . . 10
 9 . . . . . . : : : . . 2 . . . 9
 8 . . . . . . : X : . . . . . . 8
 7 . . . . . . : : : . . . . . . 7
 6 . . . . .=O=. . . . . . . . . 6
 5 . . . .[O]. . . . . . . . . . 5
 4 . . .=O=. . . . . . . + . . . 4
 3 . .=O=. . . . . . . . . # . . 3
 2 .=O=. . . . . . . . . . . . . 2
 1 . . . . . . . . . . . . . . . 1
   a b c d e f g h i j k l m n o
`
	if got := annotated(t).Drawing(false); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestFirstRowAsText(t *testing.T) {
	numbered := played(points(t, "a1 b1"))
	numbered.Numbered = true
	passed := numbered
	passed.Moves = game.Moves{numbered.Moves[0], {Pass: true}, numbered.Moves[1], {Pass: true}}
	won := played(points(t, "a1 a9 b1 b9 d1 d9 e1 e9 c1"))
	won.Winning = points(t, "a1 b1 c1 d1 e1")
	for name, c := range map[string]struct {
		board render.Board
		want  string
	}{
		"last at the left":      {played(points(t, "a1")), " 1[X]. "},
		"last at the right":     {played(points(t, "o1")), " .[X]1\n"},
		"last inside the line":  {won, " 1=X=X[X]X=X=. "},
		"numbers":               {numbered, " 1 X1[O2].  . "},
		"passes use up numbers": {passed, " 1 X1 O3 .  . "},
		"tenth offer":           {render.Board{Offers: points(t, "a2 b2 c2 d2 e2 f2 g2 h2 a1 b1")}, " 1 9  10 .  "},
		"long label":            {render.Board{Marks: []render.Mark{{Point: 0, Label: "a-bc"}}}, " 1 ab .  "},
	} {
		if row := strings.SplitAfter(c.board.Drawing(false), "\n")[game.Size]; !strings.Contains(row, c.want) {
			t.Errorf("%s: got %q, want %q in it", name, row, c.want)
		}
	}
}

func TestColourDrawingShowsWhatThePlainOneDoes(t *testing.T) {
	board := annotated(t)
	coloured := board.Drawing(true)
	// In colour the stones differ by colour alone, so name them before the codes go.
	text := regexp.MustCompile(`38;5;16;48;5;\d+m[^\x1b]*`).ReplaceAllStringFunc(coloured, strings.NewReplacer("●", "X").Replace)
	text = regexp.MustCompile(`38;5;231;48;5;\d+m[^\x1b]*`).ReplaceAllStringFunc(text, strings.NewReplacer("●", "O").Replace)
	text = strings.NewReplacer("·", ".", "×", "#").Replace(ansiCode.ReplaceAllString(text, ""))
	if got, want := regexp.MustCompile(" +\n").ReplaceAllString(text, "\n"), board.Drawing(false); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	for line := range strings.Lines(coloured) {
		if !strings.Contains(ansiCode.FindString(line), ";48;5;") || line[0] != '\x1b' || !strings.HasSuffix(line, "\x1b[0m\n") {
			t.Errorf("%q does not set its own background and then reset it", line)
		}
	}
}

func TestDrawingFitsATerminal(t *testing.T) {
	full := scattered(1, game.Points)
	full.Numbered = true
	for _, board := range []render.Board{{}, annotated(t), full} {
		for _, colour := range []bool{false, true} {
			text := ansiCode.ReplaceAllString(board.Drawing(colour), "")
			widths := map[int]bool{}
			for line := range strings.Lines(text) {
				width := utf8.RuneCountInString(line) - 1
				widths[width] = true
				if width > 80 {
					t.Errorf("%d columns in %q", width, line)
				}
			}
			if strings.Count(text, "\n") != 17 || colour && len(widths) != 1 {
				t.Errorf("not 17 lines, or a ragged background:\n%s", text)
			}
		}
	}
}
