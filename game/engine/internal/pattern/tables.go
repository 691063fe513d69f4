package pattern

import (
	"sync"

	"xobot/game"
)

// Window is a stretch of a line, two bits to a point. Its eleven lowest points are those around an empty one.
type Window uint64

// What a point of a Window holds, if it is not empty.
const (
	BlackStone Window = 1
	WhiteStone Window = 2
	Edge       Window = 3
)

const (
	halfBits = 2 * Reach
	halfMask = 1<<halfBits - 1
)

// Lines gives both colours' shapes, four bits each, for the two halves of a Window.
type Lines [1 << (2 * halfBits)]uint8

// Shapes gives Black's shape in the lowest four bits, and White's sixteen bits higher.
func (l *Lines) Shapes(w Window) uint32 {
	both := uint32(l[w&halfMask|w>>2&(halfMask<<halfBits)])
	return (both | both<<12) & 0x000f_000f
}

func newLines(black, white *shapes) *Lines {
	const halfKeys = 243 // 3 to the power Reach
	var blackKeys, whiteKeys [1 << halfBits]key
	for half := range Window(len(blackKeys)) {
		for i := Reach - 1; i >= 0; i-- {
			point := half >> (2 * i) & 3
			blackKeys[half] = 3*blackKeys[half] + [...]key{0, own, blocked, blocked}[point]
			whiteKeys[half] = 3*whiteKeys[half] + [...]key{0, blocked, own, blocked}[point]
		}
	}
	lines := new(Lines)
	for i := range lines {
		low, high := i&halfMask, i>>halfBits
		lines[i] = uint8(black[blackKeys[low]+halfKeys*blackKeys[high]] | white[whiteKeys[low]+halfKeys*whiteKeys[high]]<<4)
	}
	return lines
}

// Tables are all the look-ups for one win rule. They are shared: never change them.
type Tables struct {
	Rule     game.Rule
	Lines    *Lines
	Outlooks [2]*Outlooks
	Weights  *Weights
}

// ColoursDiffer reports whether a rule treats Black and White differently, so that each needs its own tables and weights.
func ColoursDiffer(rule game.Rule) bool {
	return rule.HasFouls(game.Black) != rule.HasFouls(game.White) || rule.OverlineWins(game.Black) != rule.OverlineWins(game.White)
}

// Build makes the tables for some weights.
func Build(rule game.Rule, weights *Weights) *Tables {
	black, blackOutlooks := newShapes(rule.OverlineWins(game.Black)), newOutlooks(&weights[0], rule.HasFouls(game.Black))
	white, whiteOutlooks := black, blackOutlooks
	if ColoursDiffer(rule) {
		white, whiteOutlooks = newShapes(rule.OverlineWins(game.White)), newOutlooks(&weights[1], rule.HasFouls(game.White))
	}
	return &Tables{Rule: rule, Lines: newLines(black, white), Outlooks: [2]*Outlooks{blackOutlooks, whiteOutlooks}, Weights: weights}
}

var fittedTables = func() map[game.Rule]func() *Tables {
	tables := map[game.Rule]func() *Tables{}
	for _, rule := range game.Rules() {
		tables[rule] = sync.OnceValue(func() *Tables { return Build(rule, Fitted(rule)) })
	}
	return tables
}()

// For gives the tables of a rule's Fitted weights, building them on first use.
func For(rule game.Rule) *Tables { return fittedTables[rule]() }
