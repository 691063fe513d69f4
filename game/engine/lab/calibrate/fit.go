package calibrate

import (
	"math"

	"xobot/game/engine/internal/chance"
)

// The curves that are tried: scales and head starts in steps, and doubts in whole per cents that leave the outer tenths
// of the scale within reach.
const (
	scaleStep, mostScale         = 10, 800
	headStartStep, mostHeadStart = 50, 600
	mostDoubt                    = 9
)

// slack is by how much a curve's log-likelihood may fall short of the best one's. Chance alone gives about as much.
const slack = 3

// fit gives the curve that fits the estimates best, and the most cautious of those that fit about as well.
func fit(samples []sample, withHeadStart bool) (likeliest, cautious chance.Curve) {
	type trial struct {
		curve                chance.Curve
		likelihood, boldness float64
	}
	var trials []trial
	for scale := scaleStep; scale <= mostScale; scale += scaleStep {
		for doubt := 1; doubt <= mostDoubt; doubt++ {
			for headStart := 0; headStart == 0 || withHeadStart && headStart <= mostHeadStart; headStart += headStartStep {
				curve := chance.Curve{Scale: float64(scale), Doubt: float64(doubt) / 100, HeadStart: float64(headStart)}
				trials = append(trials, trial{curve: curve})
			}
		}
	}
	for _, s := range samples {
		if s.proved {
			continue
		}
		for i := range trials {
			t := &trials[i]
			p := t.curve.Of(s.score, s.lean)
			t.likelihood += s.result*math.Log(p) + (1-s.result)*math.Log(1-p)
			t.boldness += math.Abs(p - 0.5)
		}
	}
	best := trials[0]
	for _, t := range trials {
		if t.likelihood > best.likelihood {
			best = t
		}
	}
	chosen := best
	for _, t := range trials {
		if t.likelihood >= best.likelihood-slack && t.boldness < chosen.boldness {
			chosen = t
		}
	}
	return best.curve, chosen.curve
}
