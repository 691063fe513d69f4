package pngenc_test

import (
	"bytes"
	"image"
	"image/color/palette"
	"image/png"
	"math/rand/v2"
	"testing"

	"xobot/render/internal/pngenc"
	"xobot/render/internal/raster"
)

// The standard decoder checks the CRCs and the Adler-32, so it tests the whole of the file's framing.
func TestEncodingKeepsEveryPixelWhicheverStripsArePaintedOn(t *testing.T) {
	random, start, encoder := rand.New(rand.NewPCG(8, 0)), new(pngenc.Base), new(pngenc.Encoder)
	for i := range start.Canvas {
		start.Canvas[i] = uint8(i / 37)
	}
	start.Compress()
	for _, changes := range []int{0, 1, 2, 5, 20, 40, 80, 100_000} {
		canvas := start.Canvas
		for i := range changes {
			at := random.IntN(len(canvas))
			if i < 2 {
				at = i * (len(canvas) - 1) // The first and the last pixel.
			}
			canvas[at] += uint8(1 + random.IntN(255))
		}
		decoded, err := png.Decode(bytes.NewReader(encoder.Encode(&canvas, start, palette.Plan9)))
		if err != nil {
			t.Fatalf("%d changes: %v", changes, err)
		}
		if got := decoded.(*image.Paletted); got.Stride != raster.Side || !bytes.Equal(got.Pix, canvas[:]) {
			t.Errorf("%d changes: the pixels differ", changes)
		}
	}
}
