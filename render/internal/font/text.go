package font

import (
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Clean gives users' text on one line and of a bounded length. It drops what could control a terminal or has no agreed
// width: control characters, joiners, variation selectors, skin tones and long runs of combining accents.
func Clean(text string) string {
	const maxRunes, maxMarks = 100, 3
	var kept []rune
	marks := maxMarks
	for _, r := range norm.NFC.String(text) {
		isSkinTone := '\U0001f3fb' <= r && r <= '\U0001f3ff'
		switch {
		case len(kept) == maxRunes:
		case unicode.IsSpace(r):
			kept, marks = append(kept, ' '), maxMarks
		case !unicode.IsGraphic(r), r == unicode.ReplacementChar, isSkinTone,
			unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point, unicode.Me):
		case !unicode.Is(unicode.Mn, r):
			kept, marks = append(kept, r), 0
		case marks < maxMarks:
			kept, marks = append(kept, r), marks+1
		}
	}
	return singleSpaced(string(kept))
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// Drawable is a name without the emoji and other ornaments that a face lacks, or nothing if it lacks a
// letter. The embedded font has no script that runs from right to left, so such names are never drawn.
func Drawable(name string, face Face) string {
	lacks := func(r rune) bool {
		_, has := face.GlyphAdvance(r)
		return !has
	}
	var kept strings.Builder
	for _, r := range Clean(name) {
		switch plain := norm.NFKC.String(string(r)); {
		case !lacks(r):
			kept.WriteRune(r)
		case !strings.ContainsFunc(plain, lacks):
			kept.WriteString(plain) // such as a full-width or a mathematical letter
		case unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number):
			return ""
		default:
			kept.WriteByte(' ')
		}
	}
	return singleSpaced(kept.String())
}

// Measure gives the width of a text.
type Measure func(text string) int

// Pixels measures text as a face draws it.
func Pixels(face Face) Measure {
	return func(text string) int { return font.MeasureString(face, text).Ceil() }
}

// Cells measures text in terminal columns. The text must have been through Clean.
func Cells(text string) int {
	count := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			count += 2
		default:
			count++
		}
	}
	return count
}

// Truncate cuts a text that is wider than its room, and ends it with the ellipsis.
func (measure Measure) Truncate(text string, room int, ellipsis string) string {
	if measure(text) <= room {
		return text
	}
	fits := ""
	for end := range text {
		longer := strings.TrimRight(text[:end], " ") + ellipsis
		if measure(longer) > room {
			break
		}
		fits = longer
	}
	return fits
}
