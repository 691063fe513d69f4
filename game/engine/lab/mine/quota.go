package mine

import (
	"fmt"
	"slices"
	"strings"

	"xobot/game"
	"xobot/game/engine/solve"
)

// quota is a sort of puzzle, and how many more of it are wanted.
type quota struct {
	rule              game.Rule
	kind              solve.Kind
	shortest, longest int
	byFoul            bool
	remaining         int
}

// quotas has a quota for each sort of puzzle in a collection.
type quotas []quota

// quotasFor spreads some puzzles over both rules, both kinds and all lengths.
func quotasFor(puzzles int) quotas {
	var r quotas
	add := func(rule game.Rule, kind solve.Kind, shortest, longest int, byFoul bool, thousandths int) {
		r = append(r, quota{rule, kind, shortest, longest, byFoul, (puzzles*thousandths + 999) / 1000})
	}
	for _, rule := range [...]game.Rule{game.Classic, game.Renju} {
		add(rule, solve.VCF, 3, 3, false, 50)
		add(rule, solve.VCF, 4, 4, false, 45)
		add(rule, solve.VCF, 5, 5, false, 45)
		add(rule, solve.VCF, 6, 6, false, 40)
		add(rule, solve.VCF, 7, 8, false, 45)
		add(rule, solve.VCF, 9, 14, false, 25)
		add(rule, solve.VCT, 3, 4, false, 50)
		add(rule, solve.VCT, 5, 5, false, 55)
		add(rule, solve.VCT, 6, 6, false, 50)
		add(rule, solve.VCT, 7, 14, false, 65)
	}
	add(game.Renju, solve.VCF, 3, 14, true, 35)
	add(game.Renju, solve.VCT, 3, 14, true, 25)
	return r
}

// openFor gives nil if no more such wins are wanted.
func (r quotas) openFor(rule game.Rule, win solve.Win) *quota {
	for i, s := range r {
		sameSort := s.rule == rule && s.kind == win.Kind && s.byFoul == win.ByFoul
		if s.remaining > 0 && sameSort && s.shortest <= win.Moves && win.Moves <= s.longest {
			return &r[i]
		}
	}
	return nil
}

func (r quotas) wants(rule game.Rule, kind solve.Kind) bool {
	return slices.ContainsFunc(r, func(s quota) bool { return s.remaining > 0 && s.rule == rule && s.kind == kind })
}

// rules lists those of which more puzzles are wanted.
func (r quotas) rules() []game.Rule {
	var rules []game.Rule
	for _, s := range r {
		if s.remaining > 0 && !slices.Contains(rules, s.rule) {
			rules = append(rules, s.rule)
		}
	}
	return rules
}

// lacking gives a line for each quota that is not met.
func (r quotas) lacking() string {
	var text strings.Builder
	for _, s := range r {
		if s.remaining == 0 {
			continue
		}
		fmt.Fprintf(&text, "short by %d: %s %s in %d to %d", s.remaining, s.rule, s.kind, s.shortest, s.longest)
		if s.byFoul {
			text.WriteString(", by a foul")
		}
		text.WriteByte('\n')
	}
	return text.String()
}
