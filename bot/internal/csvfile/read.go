package csvfile

import "strings"

// FromText undoes Text.
func FromText(cell string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		if plain, marked := strings.CutPrefix(part, "'"); marked && Text(plain) == part {
			parts[i] = plain
		}
	}
	return strings.Join(parts, ";")
}
