package render_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"testing"

	"xobot/game"
	"xobot/game/sharedtest"
	"xobot/render"
)

// stills plays an animation, and gives each picture that stands long enough to be seen.
func stills(t *testing.T, file []byte) (pictures []image.Image, hundredths int) {
	t.Helper()
	animation, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil || animation.LoopCount != 0 && len(animation.Image) > 1 {
		t.Fatalf("no endless animation: %v", err)
	}
	screen := image.NewPaletted(animation.Image[0].Rect, animation.Image[0].Palette)
	for i, frame := range animation.Image {
		for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
			copy(screen.Pix[screen.PixOffset(frame.Rect.Min.X, y):], frame.Pix[frame.PixOffset(frame.Rect.Min.X, y):][:frame.Rect.Dx()])
		}
		hundredths += animation.Delay[i]
		if animation.Delay[i] > 10 {
			still := *screen
			still.Pix = bytes.Clone(screen.Pix)
			pictures = append(pictures, &still)
		}
	}
	return pictures, hundredths
}

func samePicture(a, b image.Image) bool {
	flat := func(picture image.Image) []byte {
		sheet := image.NewRGBA(picture.Bounds())
		draw.Draw(sheet, sheet.Rect, picture, image.Point{}, draw.Src)
		return sheet.Pix
	}
	return bytes.Equal(flat(a), flat(b))
}

func TestAReplayShowsTheEndAndThenEachMove(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	for name, look := range map[string]render.Look{"wood": {}, "paper": {Paper: true, Dark: true, Desk: "2c9a2c"}} {
		// The first six stones are set up.
		whole := played(points(t, "h8 a1 i8 o15 j8 a15 k8 o1 l8"))
		whole.Moves, whole.Look, whole.Numbered, whole.Winning = whole.Moves[6:], look, true, points(t, "h8 i8 j8 k8 l8")
		want := []render.Board{whole}
		for shown := range len(whole.Moves) + 1 {
			board := render.Board{Stones: whole.Stones, Moves: whole.Moves[:shown], Numbered: true, Look: look}
			for _, later := range whole.Moves[shown:] {
				board.Stones[later.Point] = game.Empty
			}
			want = append(want, board)
		}
		want = append(want, whole)
		got, _ := stills(t, whole.GIF())
		if len(got) != len(want) {
			t.Fatalf("%s: %d pictures, want %d", name, len(got), len(want))
		}
		for i := range want {
			if !samePicture(got[i], decode(t, want[i].PNG())) {
				t.Errorf("%s: picture %d is not its board", name, i)
			}
		}
	}
}

func TestAnyReplayIsSmallAndShort(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	odd := played(points(t, "h8 i9"))
	odd.Moves = append(odd.Moves, game.Move{Pass: true}, game.Move{Colour: game.White, Point: 250})
	full := scattered(1, game.Points)
	full.Numbered, full.Look.Highlight = true, true
	for name, c := range map[string]struct {
		board              render.Board
		kilobytes, seconds int
	}{"empty": {render.Board{}, 80, 5}, "a pass and nonsense": {odd, 150, 8}, "full": {full, 1200, 80}} {
		file := c.board.GIF()
		if _, hundredths := stills(t, file); len(file) > 1000*c.kilobytes || hundredths > 100*c.seconds {
			t.Errorf("%s: %d bytes and %d hundredths of a second", name, len(file), hundredths)
		}
	}
}

func BenchmarkGIF(b *testing.B) {
	board := scattered(1, 40)
	board.Numbered = true
	b.ReportAllocs()
	var file []byte
	for b.Loop() {
		file = board.GIF()
	}
	b.ReportMetric(float64(len(file))/1000, "KB")
}
