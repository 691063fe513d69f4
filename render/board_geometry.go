package render

import (
	"image"

	"xobot/game"
	"xobot/render/internal/raster"
)

// The measures of a board's picture, in pixels.
const (
	// pitch is the distance between neighbouring points.
	pitch = 48
	// margin is the distance from the outermost points to the edge.
	margin = (raster.Side - (game.Size-1)*pitch) / 2
)

// pixelOf gives the pixel whose top left corner is the middle of p.
func pixelOf(p game.Point) image.Point {
	return image.Pt(margin+p.Column()*pitch, raster.Side-margin-p.Row()*pitch)
}

func offsetOf(p game.Point) int {
	pixel := pixelOf(p)
	return raster.Offset(pixel.X, pixel.Y)
}
