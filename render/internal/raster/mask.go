package raster

import (
	"image"
	"math"

	"github.com/fogleman/gg"
)

// Mask is an anti-aliased shape: the pixels that it touches, each with its coverage level.
type Mask []maskPixel

type maskPixel struct {
	offset int32
	level  uint8
}

// SampleMask makes a mask from the coverage level of each pixel within reach of the origin, leaving out those at 0.
func SampleMask(reach int, level func(x, y int) uint8) Mask {
	var s Mask
	for y := -reach; y < reach; y++ {
		for x := -reach; x < reach; x++ {
			if l := level(x, y); l > 0 {
				s = append(s, maskPixel{int32(Offset(x, y)), l})
			}
		}
	}
	return s
}

// DrawMask makes a mask of what draw paints within reach of the origin.
func DrawMask(reach int, draw func(*gg.Context)) Mask {
	img := image.NewRGBA(image.Rect(0, 0, 2*reach, 2*reach))
	pen := gg.NewContextForRGBA(img)
	pen.Translate(float64(reach), float64(reach))
	pen.SetRGB(0, 0, 0)
	draw(pen)
	return SampleMask(reach, func(x, y int) uint8 {
		return CoverLevel(float64(img.RGBAAt(reach+x, reach+y).A) / math.MaxUint8)
	})
}

// CoverLevel turns the share of a pixel that is covered, from 0 to 1, into a level from 0 to FullCover.
func CoverLevel(cover float64) uint8 { return uint8(math.Round(cover * FullCover)) }

// Disc makes the mask of a filled circle around the origin.
func Disc(radius float64) Mask {
	return DrawMask(int(radius)+1, func(pen *gg.Context) {
		pen.DrawCircle(0, 0, radius)
		pen.Fill()
	})
}

// Triangle makes the mask of a filled equilateral triangle whose corners are radius from the origin.
func Triangle(radius float64) Mask {
	return DrawMask(int(radius)+1, func(pen *gg.Context) {
		pen.DrawRegularPolygon(3, 0, 0, radius, 0)
		pen.Fill()
	})
}

// strokeReach is how far from its origin a stroked path may go.
const strokeReach = 63

// Stroke makes the mask of a path drawn with a line of the given width.
func Stroke(width float64, path func(*gg.Context)) Mask {
	return DrawMask(strokeReach, func(pen *gg.Context) {
		path(pen)
		pen.SetLineWidth(width)
		pen.Stroke()
	})
}

// Thickened gives a mask that paints each pixel of m again, one pixel to the right and one lower.
func (m Mask) Thickened() Mask {
	thick := make(Mask, 0, 3*len(m))
	for _, p := range m {
		thick = append(thick, p, maskPixel{p.offset + int32(Offset(1, 0)), p.level}, maskPixel{p.offset + int32(Offset(0, 1)), p.level})
	}
	return thick
}
