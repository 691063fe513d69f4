// Package elo turns the results of a match into a lead in Elo, and runs a sequential test (SPRT) on them. It promises nothing
// to other programs.
package elo

import (
	"errors"
	"fmt"
	"math"
)

const (
	// deviations is the half-width of a normal distribution's central 95%.
	deviations = 1.959964
	// testError is the chance of either wrong verdict of the sequential test.
	testError = 0.05
	// prior is how much of a pair each score starts with when the variance is estimated. Without it, a few
	// pairs with equal scores would look like certainty.
	prior = 0.2
)

// Pairs counts pairs by A's half-points in them. The two games of a pair share an opening and are
// not independent, so the pair is the unit of every estimate.
type Pairs [5]int

// Count gives the number of pairs.
func (p Pairs) Count() (n int) {
	for _, pairs := range p {
		n += pairs
	}
	return n
}

// estimate gives A's mean score for a game, and that mean's variance. There must be a pair.
func (p Pairs) estimate() (mean, variance float64) {
	n := float64(p.Count())
	for halfPoints, pairs := range p {
		mean += float64(halfPoints*pairs) / 4 / n
	}
	for halfPoints, pairs := range p {
		gap := float64(halfPoints)/4 - mean
		variance += (float64(pairs) + prior) * gap * gap
	}
	return mean, variance / (n + prior*float64(len(p))) / n
}

// elo gives A's lead, and the ends of its 95% interval.
func (p Pairs) elo() (lead, low, high float64) {
	mean, variance := p.estimate()
	margin := deviations * math.Sqrt(variance)
	return eloOf(mean), eloOf(mean - margin), eloOf(mean + margin)
}

// logLikelihoodRatio weighs a lead of elo1 against one of elo0, in the normal approximation.
func (p Pairs) logLikelihoodRatio(elo0, elo1 float64) float64 {
	mean, variance := p.estimate()
	score0, score1 := scoreOf(elo0), scoreOf(elo1)
	return (score1 - score0) * (2*mean - score0 - score1) / (2 * variance)
}

// testBound is the ratio, either way, at which Wald's sequential test stops.
func testBound() float64 { return math.Log((1 - testError) / testError) }

func scoreOf(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// eloOf is infinite for a score of all or nothing.
func eloOf(score float64) float64 {
	score = min(max(score, 0), 1)
	return 400 * math.Log10(score/(1-score))
}

// String gives A's score and lead. There must be a pair.
func (p Pairs) String() string {
	score, _ := p.estimate()
	lead, low, high := p.elo()
	return fmt.Sprintf("score %.1f%%, Elo %+.0f (95%%: %+.0f to %+.0f)", 100*score, lead, low, high)
}

// Test is the two leads that a sequential test decides between, the lower first. It is empty if there is no test.
type Test []float64

// Verdict is how a Test stands.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	Passed    Verdict = "passed"
	Failed    Verdict = "failed"
)

// Check says what is wrong with a test that someone typed.
func (t Test) Check() error {
	if len(t) != 0 && (len(t) != 2 || !(t[0] < t[1])) {
		return errors.New("the sequential test takes two Elo differences, the lower first, such as 0,10")
	}
	return nil
}

func (t Test) ratio(p Pairs) float64 {
	if len(t) == 0 || p.Count() == 0 {
		return 0
	}
	return p.logLikelihoodRatio(t[0], t[1])
}

// Verdict judges some results.
func (t Test) Verdict(p Pairs) Verdict {
	switch ratio := t.ratio(p); {
	case ratio >= testBound():
		return Passed
	case ratio <= -testBound():
		return Failed
	default:
		return Undecided
	}
}

// Progress gives the score, the lead and, if there is a test, how near that is to a verdict. There must be a pair.
func (t Test) Progress(p Pairs) string {
	if len(t) == 0 {
		return p.String()
	}
	return fmt.Sprintf("%s, LLR %.2f of ±%.2f", p, t.ratio(p), testBound())
}

// Summary gives the verdict as a line of text, or nothing if there is no test.
func (t Test) Summary(p Pairs) string {
	if len(t) == 0 || p.Count() == 0 {
		return ""
	}
	return fmt.Sprintf("Sequential test of %+g against %+g Elo: %s\n", t[1], t[0], t.Verdict(p))
}
