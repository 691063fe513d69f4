package render

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"xobot/render/internal/colour"
)

// Look is how a player likes the board drawn. The zero Look is stones on light wood.
type Look struct {
	// Dark is the dark theme.
	Dark bool `json:",omitempty"`
	// Paper is noughts and crosses in squares, instead of stones on lines. Black is the cross.
	Paper bool `json:",omitempty"`
	// Desk is the colour of the board or the page. Without one, the design has its own.
	// The dark theme dims it.
	Desk Colour `json:",omitempty"`
	// Highlight strengthens the coordinates, and picks out the last move's column and row.
	Highlight bool `json:",omitempty"`
}

// Colour is six lower-case hex digits. Anything else counts as no colour.
type Colour string

// ParseColour reads a CSS colour name, #rgb, rrggbb or #rrggbb, in either case.
// "green" is 2c9a2c, a card-table green that is lighter than the green of CSS.
func ParseColour(s string) (Colour, bool) {
	s = strings.ToLower(strings.TrimSpace(s))
	if s == "green" {
		return "2c9a2c", true
	}
	if named, ok := colornames.Map[strings.ReplaceAll(s, " ", "")]; ok {
		return Colour(fmt.Sprintf("%02x%02x%02x", named.R, named.G, named.B)), true
	}
	code, marked := strings.CutPrefix(s, "#")
	if marked && len(code) == len("rgb") {
		code = string([]byte{code[0], code[0], code[1], code[1], code[2], code[2]})
	}
	if _, ok := Colour(code).rgb(); !ok {
		return "", false
	}
	return Colour(code), true
}

func (c Colour) rgb() (colour.RGB, bool) {
	value, err := strconv.ParseUint(string(c), 16, 24)
	if err != nil || len(c) != len("rrggbb") {
		return colour.RGB{}, false
	}
	return colour.Hex(value), true
}
