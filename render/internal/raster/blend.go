package raster

import "xobot/render/internal/colour"

// BlendTable says what each palette index becomes when one colour is blended over it.
type BlendTable [1 << 8]uint8

// NewBlendTable maps each tone of a palette to the one that is nearest to what change makes of it.
func NewBlendTable(all colour.Tones, change func(colour.Tone) colour.Tone) BlendTable {
	var table BlendTable
	for i, under := range all {
		table[i] = all.Nearest(change(under))
	}
	return table
}

// Solid gives a table that replaces every pixel with one tone.
func Solid(all colour.Tones, paint colour.Tone) *BlendTable {
	table, index := new(BlendTable), all.Nearest(paint)
	for i := range table {
		table[i] = index
	}
	return table
}

// Paint has a BlendTable for each coverage level of a Mask.
type Paint []BlendTable

// FullCover is the coverage level of a pixel that lies wholly inside a shape.
const FullCover = 12

// NewPaint blends a tone in proportion to a pixel's coverage, up to the given opacity.
func NewPaint(all colour.Tones, paint colour.Tone, opacity float32) Paint {
	tables := make(Paint, FullCover+1)
	for level := 1; level <= FullCover; level++ {
		share := opacity * float32(level) / FullCover
		tables[level] = NewBlendTable(all, func(under colour.Tone) colour.Tone { return under.Mix(paint, share) })
	}
	return tables
}
