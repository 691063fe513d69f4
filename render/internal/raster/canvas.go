// Package raster paints on a canvas of palette indices. A shape is rasterised once into a [Mask], and blending is a
// look-up in a [BlendTable], so painting a picture needs no arithmetic on colours.
package raster

import (
	"bytes"
	"image"
)

// Side is the width and the height of a Canvas, in pixels.
const Side = 800

// Canvas is a square picture's palette indices, row by row.
type Canvas [Side * Side]uint8

// Offset gives the index in a Canvas of the pixel (x, y). Offsets can be added, so x and y may also be a displacement.
func Offset(x, y int) int { return y*Side + x }

// Stamp paints a shape with its origin at an Offset. There is no clipping: the shape must lie on the canvas.
func (c *Canvas) Stamp(at int, shape Mask, paint Paint) {
	for _, p := range shape {
		pixel := &c[at+int(p.offset)]
		*pixel = paint[p.level][*pixel]
	}
}

// Fill blends every pixel of an area through a table.
func (c *Canvas) Fill(area image.Rectangle, table *BlendTable) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c[Offset(area.Min.X, y):Offset(area.Max.X, y)]
		for x, under := range row {
			row[x] = table[under]
		}
	}
}

// Frame is Fill for a band just inside an area's edge. No pixel is blended twice.
func (c *Canvas) Frame(area image.Rectangle, width int, table *BlendTable) {
	inner := area.Inset(width)
	c.Fill(image.Rect(area.Min.X, area.Min.Y, area.Max.X, inner.Min.Y), table)
	c.Fill(image.Rect(area.Min.X, inner.Max.Y, area.Max.X, area.Max.Y), table)
	c.Fill(image.Rect(area.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), table)
	c.Fill(image.Rect(inner.Max.X, inner.Min.Y, area.Max.X, inner.Max.Y), table)
}

// ChangedSince gives the least rectangle outside which two canvases are the same.
func (c *Canvas) ChangedSince(before *Canvas) image.Rectangle {
	var area image.Rectangle
	for y := range Side {
		now, was := c[Offset(0, y):Offset(0, y+1)], before[Offset(0, y):Offset(0, y+1)]
		if bytes.Equal(now, was) {
			continue
		}
		left, right := 0, Side
		for now[left] == was[left] {
			left++
		}
		for now[right-1] == was[right-1] {
			right--
		}
		area = area.Union(image.Rect(left, y, right, y+1))
	}
	return area
}
