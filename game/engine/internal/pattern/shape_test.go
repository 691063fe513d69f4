package pattern

import (
	"strings"
	"testing"

	"xobot/game"
)

// windowOf reads a line in which * is the point judged, X its colour and O the other. Beyond it lies the edge.
func windowOf(line string) Window {
	var window Window
	for offset := -Reach; offset <= Reach; offset++ {
		switch i, shift := strings.IndexByte(line, '*')+offset, 2*(offset+Reach); {
		case i < 0 || i >= len(line):
			window |= Edge << shift
		case line[i] == 'O':
			window |= WhiteStone << shift
		case line[i] == 'X':
			window |= BlackStone << shift
		}
	}
	return window
}

func TestShapes(t *testing.T) {
	for line, want := range map[string]struct{ classic, freestyle Shape }{
		"OXX*XXO":     {Five, Five},
		"XXX*XX":      {Overline, Five},
		".XX*X.":      {StraightFour, StraightFour},
		"X.XX*X..":    {Four, StraightFour},
		"OXX*X.X":     {Dead, Four},
		"X.X*X.X":     {TwoFours, TwoFours},
		"XXX.*.XXX":   {TwoFours, TwoFours},
		"..X*X..":     {WideThree, WideThree},
		".X.*X.":      {OpenThree, OpenThree},
		"O.X*X.O":     {Three, Three},
		"X..X*X..X":   {Three, WideThree},
		"....X*....":  {WideTwo, WideTwo},
		".X..*.":      {OpenTwo, OpenTwo},
		"OX*...":      {Two, Two},
		".....*.....": {OpenOne, OpenOne},
		"*....":       {One, One},
		"OXX*XO":      {Dead, Dead},
	} {
		shape := func(rule game.Rule) Shape { return Cross(For(rule).Lines.Shapes(windowOf(line))).Shape(0) }
		if c, f := shape(game.Classic), shape(game.Freestyle); c != want.classic || f != want.freestyle {
			t.Errorf("%s is shape %d in classic and %d in freestyle, want %+v", line, c, f, want)
		}
	}
}

func TestKindsNumberTheSortedShapesWithoutGaps(t *testing.T) {
	seen := map[Kind][Shapes]int{}
	for i := range 1 << 16 {
		var counts [Shapes + 1]int
		for direction := range Directions {
			counts[Cross(i).Shape(direction)]++
		}
		if counts[Shapes] > 0 {
			continue
		}
		kind := Cross(i).Kind()
		if earlier, ok := seen[kind]; kind < 0 || kind >= Kinds || ok && earlier != [Shapes]int(counts[:]) {
			t.Fatalf("cross %04x has the kind %d", i, kind)
		}
		seen[kind] = [Shapes]int(counts[:])
	}
	if len(seen) != int(Kinds) {
		t.Errorf("%d kinds, want %d", len(seen), Kinds)
	}
}

// BenchmarkBuildingTables is all the work of a first search under one rule.
func BenchmarkBuildingTables(b *testing.B) {
	for b.Loop() {
		Build(game.Renju, Fitted(game.Renju))
	}
}

func TestEveryRuleHasWeights(t *testing.T) {
	for _, rule := range game.Rules() {
		if _, err := fitted.Open("weights/" + string(rule) + ".bin"); err != nil {
			t.Errorf("%s has no weights; fit them with xobot-lab tune: %v", rule, err)
		} else if weights := Fitted(rule); (weights[0] != weights[1]) != ColoursDiffer(rule) {
			t.Errorf("%s: the colours' weights must differ exactly if the rule treats them differently", rule)
		}
	}
}
