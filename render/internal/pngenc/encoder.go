// Package pngenc writes a [raster.Canvas] as a paletted PNG. Compressing is most of what a picture costs, and much of a
// board's picture is still the empty board. So the empty board is compressed once, as a [Base], in strips of rows that
// refer to nothing outside themselves, and only the strips that were painted on are compressed again.
//
// image/png cannot be given rows that are compressed already. BenchmarkEncode in package render compares the two.
package pngenc

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/color"

	"xobot/render/internal/raster"
)

// Encoder writes PNG files, one at a time, and keeps its buffers (about a megabyte) from one to the next. The zero value
// is ready.
type Encoder struct {
	deflater     deflater
	stream, file []byte
}

// Encode gives the canvas as a PNG of at most 256 opaque colours. The more strips it shares with start, the quicker that is.
func (e *Encoder) Encode(c *raster.Canvas, start *Base, palette color.Palette) []byte {
	const signature, bitDepth, indexedColour = "\x89PNG\r\n\x1a\n", 8, 3
	header := append(binary.BigEndian.AppendUint64(nil, raster.Side<<32|raster.Side), bitDepth, indexedColour, 0, 0, 0)
	colours := make([]byte, 0, 3*len(palette))
	for _, c := range palette {
		r, g, b, _ := c.RGBA()
		colours = append(colours, byte(r>>8), byte(g>>8), byte(b>>8))
	}
	e.stream = e.deflater.appendStream(e.stream[:0], c, start)

	e.file = append(e.file[:0], signature...)
	e.addChunk("IHDR", header)
	e.addChunk("PLTE", colours)
	e.addChunk("IDAT", e.stream)
	e.addChunk("IEND", nil)
	return bytes.Clone(e.file)
}

func (e *Encoder) addChunk(name string, content []byte) {
	e.file = binary.BigEndian.AppendUint32(e.file, uint32(len(content)))
	checkedFrom := len(e.file)
	e.file = append(append(e.file, name...), content...)
	e.file = binary.BigEndian.AppendUint32(e.file, crc32.ChecksumIEEE(e.file[checkedFrom:]))
}
