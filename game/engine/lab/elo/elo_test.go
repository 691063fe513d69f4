package elo

import (
	"math"
	"testing"
)

func TestEstimates(t *testing.T) {
	// The mean is 3/4, and a pair's variance 1/32, so the standard error of 800 pairs is 1/160.
	scores := Pairs{0, 0, 200, 400, 200}
	lead, low, high := scores.elo()
	for name, c := range map[string]struct{ got, want, tolerance float64 }{
		"lead":           {lead, 190.85, 0.01},
		"low":            {low, 179.7, 0.1},
		"high":           {high, 202.4, 0.1},
		"ratio halfway":  {scores.logLikelihoodRatio(eloOf(0.7), eloOf(0.8)), 0, 1e-6},
		"ratio for elo1": {scores.logLikelihoodRatio(eloOf(0.7), lead), 32, 0.3},
		"bound":          {testBound(), 2.944, 0.001},
	} {
		if !(math.Abs(c.got-c.want) <= c.tolerance) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}
