package studies

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"xobot/game"
)

// drawable is a label that a board can show whole.
var drawable = regexp.MustCompile(`^[A-Za-z0-9]{1,2}$`)

// marks gives what is written on each point of the board: its label if that can be drawn, and else a letter that no label
// uses. Every next move has one, and so has every label.
func (at position) marks() map[game.Point]string {
	marks := maps.Clone(at.labels)
	maps.DeleteFunc(marks, func(_ game.Point, label string) bool { return !drawable.MatchString(label) })
	used := map[string]bool{}
	for _, label := range marks {
		used[strings.ToUpper(label)] = true
	}
	next := 0
	mark := func(p game.Point) {
		for ; marks[p] == ""; next++ {
			if !used[letters(next)] {
				marks[p] = letters(next)
			}
		}
	}
	for _, v := range at.variations {
		if !v.Pass {
			mark(v.Point)
		}
	}
	for _, p := range at.labelled() {
		mark(p)
	}
	return marks
}

// letters counts A to Z, then AA, AB and so on.
func letters(n int) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	last := alphabet[n%len(alphabet):][:1]
	if n < len(alphabet) {
		return last
	}
	return letters(n/len(alphabet)-1) + last
}

func (at position) labelled() []game.Point { return slices.Sorted(maps.Keys(at.labels)) }
