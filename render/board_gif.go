package render

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"

	"xobot/game"
	"xobot/render/internal/raster"
)

// How long a replay's frames stand, in hundredths of a second.
const (
	coverDelay = 100
	moveDelay  = 70
	// A long game is played faster, so as to take about longestReplay, but no move gets less than minMoveDelay.
	longestReplay = 4500
	minMoveDelay  = 30
	// blinkDelay is the least that players do not stretch.
	blinkDelay = 2
	endDelay   = 300
)

// GIF replays the board's Moves in an endless loop, 800 pixels square, from the stones that are not among
// them. The first frame is the end of the game, since that is all that a chat shows until it plays. Of the
// look, Highlight is left out, as it would flicker. It is safe for concurrent use.
func (b Board) GIF() []byte {
	b.Look.Highlight = false
	f := animation{colours: b.Look.scheme(), shown: new(raster.Canvas), next: new(raster.Canvas)}
	f.addFrame(&b, b.spots(), coverDelay)

	sofar := Board{Stones: b.Stones, Numbered: b.Numbered, Look: b.Look}
	for _, move := range b.Moves {
		sofar.put(move, game.Empty)
	}
	delay := min(moveDelay, max(minMoveDelay, longestReplay/max(1, len(b.Moves))))
	f.addFrame(&sofar, sofar.spots(), delay)
	for i, move := range b.Moves {
		// Erasing the last move's mark in a frame of its own keeps each frame as small as one stone.
		unmarked := sofar.spots()
		if last, ok := unmarked.lastMove(); ok {
			unmarked[last].last = false
			f.addFrame(&sofar, unmarked, blinkDelay)
		}
		sofar.Moves = b.Moves[:i+1]
		sofar.put(move, move.Colour)
		f.addFrame(&sofar, sofar.spots(), delay)
	}
	f.addFrame(&b, b.spots(), endDelay)
	return f.encode()
}

func (b *Board) put(move game.Move, stone game.Colour) {
	if !move.Pass && move.Point < game.Points {
		b.Stones[move.Point] = stone
	}
}

// animation is an animation whose frames hold only what has changed.
type animation struct {
	gif.GIF
	colours     *scheme
	palette     color.Palette
	shown, next *raster.Canvas
}

func (f *animation) addFrame(b *Board, all *spots, delay int) {
	painted, area := b.paint(f.next, all, f.colours), image.Rect(0, 0, raster.Side, raster.Side)
	if f.palette == nil {
		f.palette = f.colours.palette(painted)
	} else {
		area = f.next.ChangedSince(f.shown)
	}
	if area.Empty() {
		f.Delay[len(f.Delay)-1] += delay
		return
	}
	frame := image.NewPaletted(area, f.palette)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(frame.Pix[frame.PixOffset(area.Min.X, y):], f.next[raster.Offset(area.Min.X, y):raster.Offset(area.Max.X, y)])
	}
	f.Image, f.Delay, f.Disposal = append(f.Image, frame), append(f.Delay, delay), append(f.Disposal, gif.DisposalNone)
	f.shown, f.next = f.next, f.shown
}

func (f *animation) encode() []byte {
	f.Config = image.Config{ColorModel: f.palette, Width: raster.Side, Height: raster.Side}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &f.GIF); err != nil {
		panic(err) // Every frame lies within the first and shares its palette.
	}
	return file.Bytes()
}
