// Package utf16text measures and shortens text in UTF-16 code units. Telegram states its limits in them, and
// Discord's count of a text is never higher.
package utf16text

import "unicode/utf16"

// Ellipsis marks the place where a text was cut.
const Ellipsis = "…"

// Len gives the length of text in UTF-16 code units.
func Len(text string) int {
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// Prefix gives the longest start of text that fits in limit code units. It never splits a code point.
func Prefix(text string, limit int) string {
	for i, r := range text {
		limit -= utf16.RuneLen(r)
		if limit < 0 {
			return text[:i]
		}
	}
	return text
}

// Truncate gives text itself if that fits in limit code units, and otherwise as much as fits with an Ellipsis.
func Truncate(text string, limit int) string {
	switch {
	case Len(text) <= limit:
		return text
	case limit < 1:
		return ""
	default:
		return Prefix(text, limit-1) + Ellipsis
	}
}
