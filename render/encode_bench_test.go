package render

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"testing"
	"time"

	"xobot/game"
	"xobot/render/internal/pngenc"
	"xobot/render/internal/raster"
)

// onePNGBuffer lets image/png reuse its memory from picture to picture, as pngenc does.
type onePNGBuffer struct{ buffer *png.EncoderBuffer }

func (p *onePNGBuffer) Get() *png.EncoderBuffer  { return p.buffer }
func (p *onePNGBuffer) Put(b *png.EncoderBuffer) { p.buffer = b }

// BenchmarkEncode encodes the same painted canvas with pngenc and with image/png at its fastest. The two take turns,
// so that the ratio holds on a busy machine. Stones all over the board leave pngenc few strips to reuse, and stones
// around the centre are like a real game.
func BenchmarkEncode(b *testing.B) {
	for _, c := range []struct {
		name string
		look Look
		// The stones lie in a square of this side around the centre.
		side, stones int
	}{
		{"wood-centre", Look{}, 7, 25}, {"wood-all-over", Look{}, game.Size, 60},
		{"paper-centre", Look{Paper: true}, 7, 25}, {"paper-all-over", Look{Paper: true}, game.Size, 60},
	} {
		b.Run(c.name, func(b *testing.B) {
			board, corner := Board{Look: c.look}, (game.Size-c.side)/2
			for i, at := range rand.New(rand.NewPCG(1, 0)).Perm(c.side * c.side)[:c.stones] {
				point, _ := game.PointAt(corner+at%c.side, corner+at/c.side)
				board.Stones[point] = game.Black + game.Colour(i%2)
			}
			canvas, colours := new(raster.Canvas), c.look.scheme()
			palette := colours.palette(board.paint(canvas, board.spots(), colours))
			picture := image.NewPaletted(image.Rect(0, 0, raster.Side, raster.Side), palette)
			picture.Pix = canvas[:]

			own, standard := new(pngenc.Encoder), png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(onePNGBuffer)}
			var ownTime, standardTime time.Duration
			var ownFile []byte
			var standardFile bytes.Buffer
			for b.Loop() {
				began := time.Now()
				ownFile = own.Encode(canvas, c.look.emptyBoard().baseFor(c.look), palette)
				ownTime += time.Since(began)

				standardFile.Reset()
				began = time.Now()
				if err := standard.Encode(&standardFile, picture); err != nil {
					b.Fatal(err)
				}
				standardTime += time.Since(began)
			}
			b.ReportMetric(float64(standardTime)/float64(ownTime), "times-faster")
			b.ReportMetric(float64(len(ownFile))/1000, "KB")
			b.ReportMetric(float64(standardFile.Len())/1000, "KB-image/png")
		})
	}
}
