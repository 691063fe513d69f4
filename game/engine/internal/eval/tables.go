package eval

import (
	"sync"

	"xobot/game"
	"xobot/game/engine/internal/pattern"
)

// PointInfo is what a stone would make on all its lines together, and what the weights make of that.
type PointInfo struct {
	// Policy is how likely a move there is: by the colour itself if it is Moving, else by its opponent.
	Policy   [2]int16
	Threat   pattern.Threat
	Legality pattern.Legality
}

// PointTable is indexed by a Cross. It spans the whole type so that look-ups need no bounds check. A move reads only the
// worths, which stand apart so that more of them stay in the cache.
type PointTable struct {
	Worths [1 << 16]Worth
	Infos  [1 << 16]PointInfo
}

func newPointTable(weights *SideWeights, hasFouls bool) *PointTable {
	table := new(PointTable)
	for i := range table.Infos {
		cross, info := pattern.Cross(i), &table.Infos[i]
		if !cross.Valid() {
			continue
		}
		info.Threat, info.Legality = cross.Classify(hasFouls)
		kind := cross.Kind()
		info.Policy[Moving], info.Policy[Waiting] = weights[PolicyOf(kind, Moving)], weights[PolicyOf(kind, Waiting)]
		table.Worths[i] = worthOf(weights[ValueOf(kind, Moving)], weights[ValueOf(kind, Waiting)], info.Threat)
	}
	return table
}

// Tables are all the look-ups for one win rule. They are shared: never change them.
type Tables struct {
	Rule    game.Rule
	Lines   *pattern.Lines
	Points  [2]*PointTable
	Weights *Weights
}

// ColoursDiffer reports whether a rule treats Black and White differently, so that each needs its own tables and weights.
func ColoursDiffer(rule game.Rule) bool {
	return rule.HasFouls(game.Black) != rule.HasFouls(game.White) || rule.OverlineWins(game.Black) != rule.OverlineWins(game.White)
}

// Build makes the tables for some weights.
func Build(rule game.Rule, weights *Weights) *Tables {
	black := newPointTable(&weights[0], rule.HasFouls(game.Black))
	white := black
	if ColoursDiffer(rule) {
		white = newPointTable(&weights[1], rule.HasFouls(game.White))
	}
	return &Tables{Rule: rule, Lines: pattern.NewLines(rule), Points: [2]*PointTable{black, white}, Weights: weights}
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
