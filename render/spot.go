package render

import (
	"slices"
	"strconv"
	"strings"

	"xobot/game"
	"xobot/render/internal/font"
)

const (
	digits          = "0123456789"
	labelCharacters = digits + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	longestLabel    = 2
	highestNumber   = 999
)

// spot is all that is shown on one point, whether in a picture or in a drawing.
type spot struct {
	stone game.Colour
	// label has at most three characters, all among labelCharacters.
	label string

	last, offered, forbidden, winning, foul bool
}

// spots is a whole board's, with a place for every value of a Point so that those off the board do no harm.
type spots [1 << 8]spot

func (b *Board) spots() *spots {
	var s spots
	for p, stone := range b.Stones {
		if stone == game.Black || stone == game.White {
			s[p].stone = stone
		}
	}
	for i, move := range b.Moves {
		if at := &s[move.Point]; !move.Pass && at.stone != game.Empty {
			at.last = i == len(b.Moves)-1
			if b.Numbered {
				at.label = number(i)
			}
		}
	}
	for i, p := range b.Offers {
		if s[p].stone == game.Empty {
			s[p].offered, s[p].label = true, number(i)
		}
	}
	for _, p := range b.Forbidden {
		s[p].forbidden = s[p].stone == game.Empty
	}
	for _, p := range b.Winning {
		s[p].winning = true
	}
	for _, p := range slices.Concat(b.FoulLines...) {
		s[p].foul = true
	}
	for _, mark := range b.Marks {
		s[mark.Point].label = printable(mark.Label)
	}
	return &s
}

func number(index int) string {
	if index >= highestNumber {
		return ""
	}
	return strconv.Itoa(index + 1)
}

func printable(label string) string {
	label = strings.Map(func(r rune) rune {
		if strings.ContainsRune(labelCharacters, r) {
			return r
		}
		return -1
	}, label)
	return label[:min(len(label), longestLabel)]
}

// shades reports whether the zone is shown at p.
func shades(zone game.Zone, p game.Point) bool { return zone.Side != 0 && zone.Contains(p) }

// isStar reports whether p is one of the five dotted points of a renju board.
func isStar(p game.Point) bool {
	const fromCentre = 4
	columns, rows := p.Column()-game.Centre.Column(), p.Row()-game.Centre.Row()
	return p == game.Centre || max(columns, -columns) == fromCentre && max(rows, -rows) == fromCentre
}

func columnName(column int) string { return string(rune('a' + column)) }

func rowName(row int) string { return strconv.Itoa(row + 1) }

// glyphsFor gives the larger glyphs if a label then fits on a point, and otherwise the smaller.
func glyphsFor(label string, large, small font.Glyphs) font.Glyphs {
	const room = 36
	if large.Width(label) > room {
		return small
	}
	return large
}
