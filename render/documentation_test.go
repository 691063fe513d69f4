package render_test

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"os"
	"testing"
	"time"

	"golang.org/x/image/draw"

	"xobot/game"
	"xobot/game/sharedtest"
	"xobot/render"
)

var update = flag.Bool("update", false, "redraw the pictures in docs/images")

func TestDocumentationPictures(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	list := points(t, `h8 i9 j8 i8 i7 k9 g9 j6 f10 e11 h6 g5 h7 h9 h5 h4 j7 l9 j9 k7 g7 f7 j11 j10 i5 j4 f8 e9 i11
		e7 h10 j12 f6 e8 e10 e6 e5 d4 g10 i10 d10`)
	won := played(list)
	won.Winning = game.Classic.WinningLine(&won.Stones, list[len(list)-1], game.Black)
	if won.Winning == nil {
		t.Fatal("the sample game is not won")
	}
	// The four stones have no symmetry, so no offer mirrors another.
	opening := played(points(t, "h8 h9 j10 g9"))
	opening.Offers = points(t, "i9 g10 f9 i7 j8")
	for name, drawn := range map[string][]byte{
		"board": won.PNG(), "opening": opening.PNG(), "looks": sideBySide(t, played(list[:21])),
		"graph": career(120, 70*time.Hour).PNG(), "standings": swiss(10, 5, trees()).PNG(),
		"review": turnabout().PNG(),
	} {
		path := "../docs/images/" + name + ".png"
		if *update {
			if err := os.WriteFile(path, drawn, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		// Processors round differently, which may move a few pixels by a shade.
		got, want := decodeAny(t, file), decodeAny(t, drawn)
		if count := differing(got, want, want.Bounds(), 8); count > 200 || got.Bounds() != want.Bounds() {
			t.Errorf("%s is out of date in %d pixels: run go generate ./render", path, count)
		}
	}
}

func decodeAny(t *testing.T, file []byte) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// sideBySide shows a board in the four designs, in fewer shades so that the file is small.
func sideBySide(t *testing.T, board render.Board) []byte {
	t.Helper()
	const each, gap, shade = side / 3, 8, 6
	sheet := image.NewNRGBA(image.Rect(0, 0, 4*(each+gap)-gap, each))
	for i, name := range []string{"wood", "wood-dark", "paper", "paper-dark"} {
		board.Look = designs()[name]
		picture := decode(t, board.PNG())
		draw.BiLinear.Scale(sheet, image.Rect(0, 0, each, each).Add(image.Pt(i*(each+gap), 0)), picture, picture.Rect, draw.Src, nil)
	}
	for y := range each {
		for x := range sheet.Rect.Dx() {
			c := sheet.NRGBAAt(x, y)
			sheet.SetNRGBA(x, y, color.NRGBA{R: c.R - c.R%shade, G: c.G - c.G%shade, B: c.B - c.B%shade, A: c.A})
		}
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
