package chance

import (
	"math"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/search"
)

func TestEachRuleHasACurveThatStopsShortOfCertainty(t *testing.T) {
	for _, rule := range game.Rules() {
		c := For(rule, 100_000)
		if won, lost := c.Of(search.Win, 1), c.Of(-search.Win, 1); won < 0.9 || won > 0.99 || lost < 0.01 || lost > 0.1 {
			t.Errorf("%s: the ends are %v and %v", rule, lost, won)
		}
		if back := c.Score(c.Of(-123, 0.5), 0.5); !(math.Abs(back+123) < 1e-6) {
			t.Errorf("%s: -123 came back as %v", rule, back)
		}
	}
}

func TestALongSearchsScoreCountsForLess(t *testing.T) {
	of := func(nodes int) float64 { return For(game.Renju, nodes).Of(300, 0) }
	if of(0) != of(shortSearch) || of(100_000) >= of(shortSearch) || of(longSearch) >= of(100_000) || of(1e9) != of(longSearch) {
		t.Errorf("a score of 300 gives %v, %v, %v, %v and %v", of(0), of(shortSearch), of(100_000), of(longSearch), of(1e9))
	}
}
