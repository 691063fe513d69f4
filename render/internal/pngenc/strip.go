package pngenc

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"

	"github.com/klauspost/compress/flate"

	"xobot/render/internal/raster"
)

const stripHeight = 20

// strip is some rows of a PNG, as deflate blocks that end on a whole byte.
type strip struct {
	deflated []byte
	// length and checksum, an Adler-32, are those of the rows before they were compressed.
	length, checksum uint32
}

// Base is a canvas that pictures start from, together with its compressed strips.
type Base struct {
	raster.Canvas
	strips [raster.Side / stripHeight]strip
}

// Compress must be called once the canvas is painted. After that the Base must not change.
func (b *Base) Compress() {
	var d deflater
	for i := range b.strips {
		b.strips[i] = d.strip(rows(&b.Canvas, i, i+1))
		b.strips[i].deflated = bytes.Clone(b.strips[i].deflated)
	}
}

// rows gives the pixels from one strip up to another.
func rows(c *raster.Canvas, from, to int) []uint8 {
	return c[raster.Offset(0, from*stripHeight):raster.Offset(0, to*stripHeight)]
}

// deflater compresses pixels. No step of that can fail, since all is in memory.
type deflater struct {
	writer *flate.Writer
	output bytes.Buffer
}

// strip compresses whole rows. The result is valid until the next call.
func (d *deflater) strip(pixels []uint8) strip {
	if d.writer == nil {
		d.writer, _ = flate.NewWriter(nil, flate.BestSpeed)
	}
	d.output.Reset()
	d.writer.Reset(&d.output)
	// A row starts with its filter, and 0 is none.
	row, checksum := make([]byte, 1+raster.Side), adler32.New()
	for from := 0; from < len(pixels); from += raster.Side {
		copy(row[1:], pixels[from:])
		_, _ = d.writer.Write(row)
		_, _ = checksum.Write(row)
	}
	_ = d.writer.Flush()
	return strip{d.output.Bytes(), uint32(len(pixels) / raster.Side * len(row)), checksum.Sum32()}
}

// appendStream adds a canvas that started as a copy of start, as a zlib stream (RFC 1950).
func (d *deflater) appendStream(stream []byte, c *raster.Canvas, start *Base) []byte {
	const header, lastBlock = "\x78\x01", "\x01\x00\x00\xff\xff"
	stream = append(stream, header...)
	checksum := adler32.Checksum(nil)
	for from := 0; from < len(start.strips); {
		to := from
		for to < len(start.strips) && !bytes.Equal(rows(c, to, to+1), rows(&start.Canvas, to, to+1)) {
			to++
		}
		next := start.strips[from]
		if to > from {
			next = d.strip(rows(c, from, to))
		}
		stream, checksum, from = append(stream, next.deflated...), next.checksumAfter(checksum), max(to, from+1)
	}
	return binary.BigEndian.AppendUint32(append(stream, lastBlock...), checksum)
}

// checksumAfter gives the Adler-32 of some earlier bytes followed by the strip's. Its low half is 1 plus the sum
// of the bytes, and its high half the sum of the low half after each byte.
func (s strip) checksumAfter(earlier uint32) uint32 {
	const modulus = 65521
	sumBefore := uint64(earlier&0xffff) + modulus - 1
	low := (sumBefore + uint64(s.checksum&0xffff)) % modulus
	high := (uint64(earlier>>16) + uint64(s.checksum>>16) + sumBefore*uint64(s.length)) % modulus
	return uint32(high<<16 | low)
}
