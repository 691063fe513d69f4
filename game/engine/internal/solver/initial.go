package solver

import (
	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/pattern"
)

// A move's first numbers. They steer the search and decide nothing, and were picked by trying a few
// values of each on wins from real games.
var (
	initialDefence = proofNumbers{proof: 1, disproof: 2}
	initialThree   = proofNumbers{proof: 2, disproof: 12}
	// Most fours lead nowhere, and most quiet moves turn out to threaten nothing.
	initialFour  = proofNumbers{proof: 10, disproof: 12}
	initialQuiet = proofNumbers{proof: 14, disproof: 2}
)

const (
	// policyGapPerStep of the engine's move ordering adds one to the mover's number.
	policyGapPerStep = eval.PolicyScale / 4
	// Each scorePerStep by which the attacker stands below goodScore adds one to the proof number.
	goodScore    = 3 * eval.ScoreScale
	scorePerStep = eval.ScoreScale / 8
)

// initialNumbers gives a move's first numbers. policyGap is how far its policy score lies below the best one.
func (s *Searcher) initialNumbers(point game.Point, policyGap int) proofNumbers {
	p, n := &s.position, initialFour
	if p.Side() != s.attacker {
		return proofNumbers{initialDefence.proof, initialDefence.disproof + uint32(policyGap/policyGapPerStep)}
	}
	if threat := p.Threat(s.attacker, point); threat == pattern.Quiet {
		n = initialQuiet
	} else if threat < pattern.MakesFour {
		n = initialThree
	}
	n.proof += uint32(policyGap/policyGapPerStep + max(goodScore-p.Evaluate(), 0)/scorePerStep)
	return n
}
