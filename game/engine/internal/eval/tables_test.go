package eval

import (
	"testing"

	"xobot/game"
)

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
