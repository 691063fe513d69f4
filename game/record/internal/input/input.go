// Package input reads text byte by byte, whatever its line ends and Unicode encoding, and counts lines.
// It waits for no more than it needs, so that a pipe gets an answer to each line.
package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxGameBytes is the most that one game may take up, with its comments and variations.
const MaxGameBytes = 1 << 20

// Text is a stream of text in which every line ends in "\n".
type Text struct {
	buffer  *bufio.Reader
	origin  *stickyErrorReader
	line    int
	afterCR bool
	unicode bool
}

// stickyErrorReader keeps a reader's first error, and never reads past it: a terminal would wait again.
type stickyErrorReader struct {
	io.Reader
	err error
}

func (l *stickyErrorReader) Read(p []byte) (n int, err error) {
	if l.err == nil {
		n, l.err = l.Reader.Read(p)
	}
	return n, l.err
}

// New starts at line 1.
func New(r io.Reader) *Text {
	origin := &stickyErrorReader{Reader: r}
	return &Text{buffer: bufio.NewReader(origin), origin: origin, line: 1}
}

// DetectUnicode recognises UTF-16 and byte order marks. Call it before reading.
func (t *Text) DetectUnicode() {
	head := t.Peek(2)
	switch {
	case len(head) < 2:
	case string(head) == "\xff\xfe", head[0] != 0 && head[1] == 0:
		t.Recode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))
	case string(head) == "\xfe\xff", head[0] == 0 && head[1] != 0:
		t.Recode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM))
	case string(head) == "\xef\xbb":
		t.Recode(unicode.UTF8BOM)
	}
}

// Recode takes the rest to be in an encoding, unless one is known already: a file that was saved again
// as UTF-16 still declares its old one.
func (t *Text) Recode(from encoding.Encoding) {
	if !t.unicode {
		t.buffer, t.unicode = bufio.NewReader(transform.NewReader(t.buffer, from.NewDecoder())), true
	}
}

// Line gives the number of the line that the next byte is on.
func (t *Text) Line() int { return t.line }

// Err gives the failure that ended the text early, if one did.
func (t *Text) Err() error {
	if errors.Is(t.origin.err, io.EOF) {
		return nil
	}
	return t.origin.err
}

// Peek shows the next n bytes as they are stored, or fewer at the end.
func (t *Text) Peek(n int) []byte {
	ahead, _ := t.buffer.Peek(n) // Err reports it.
	return ahead
}

// Take is Peek, and moves past the bytes. It is for input that is not text.
func (t *Text) Take(n int) []byte {
	taken := t.Peek(n)
	_, _ = t.buffer.Discard(len(taken)) // They are in the buffer.
	return taken
}

// Buffered gives how many bytes can be had without waiting.
func (t *Text) Buffered() int { return t.buffer.Buffered() }

// Next gives the next byte, or false at the end.
func (t *Text) Next() (byte, bool) {
	b, err := t.buffer.ReadByte()
	if b == '\n' && t.afterCR {
		b, err = t.buffer.ReadByte()
	}
	t.afterCR = b == '\r'
	if b == '\r' || b == '\n' {
		t.line++
		return '\n', true
	}
	return b, err == nil
}

// Follows reports whether, after any white space, one of some words comes next, in either case.
func (t *Text) Follows(words ...string) bool {
	const maxSpace = 256
	for n := 1; n <= maxSpace && len(t.Peek(n)) == n; n++ {
		if !IsSpace(t.Peek(n)[n-1]) {
			return t.hasAt(n-1, words)
		}
	}
	return false
}

func (t *Text) hasAt(offset int, words []string) bool {
	for _, word := range words {
		if bytes.EqualFold(t.Peek(offset + len(word))[offset:], []byte(word)) {
			return true
		}
	}
	return false
}

// IsSpace reports whether a byte is ASCII white space.
func IsSpace(b byte) bool { return b == ' ' || b >= '\t' && b <= '\r' }

// Decode gives s as UTF-8. Text that is UTF-8 already stays so, whatever it is said to be. An unknown
// charset is taken for Windows-1252.
func Decode(s, charset string) string {
	if utf8.ValidString(s) {
		return s
	}
	from, err := htmlindex.Get(charset)
	if err != nil {
		from = charmap.Windows1252
	}
	decoded, _ := from.NewDecoder().String(s) // Decoders replace what they cannot read.
	return strings.ToValidUTF8(decoded, "\ufffd")
}
