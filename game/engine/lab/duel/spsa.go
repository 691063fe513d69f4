package duel

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"xobot/game/engine/internal/search"
)

// setting is a number of the search that is tuned. A step either way should cost some 5 to 10 Elo at the best value.
type setting struct {
	value       *int
	step, least float64
}

func settingsOf(s *search.Selectivity) []setting {
	return []setting{
		{&s.DefenceCost, 4, 1}, {&s.FourCost, 5, 4},
		{&s.LateShare, 4, 0}, {&s.PolicyGapShare, 2.5, 0}, {&s.PrincipalShare, 4, 0}, {&s.DefenceShare, 5, 0},
		{&s.NoHashMoveCost, 8, 0},
		{&s.MinMoves, 2, 1}, {&s.MoreMovesShare, 12, 0}, {&s.MinPolicyGap, 60, 0}, {&s.PolicyGapPerPly, 20, 0},
		{&s.MovesBeforeGivingUp, 4, 2},
		{&s.FutilityMargin, 30, 0}, {&s.ThreatMargin, 90, 0}, {&s.RazorMargin, 50, 0},
		{&s.NullMovePlies, 2, 1}, {&s.NullMoveCost, 20, 16},
		{&s.KillerBonus, 36, 0}, {&s.FirstWindow, 25, 4},
	}
}

// A pair that is won outright moves each setting by twice the rate times its step. The rate falls evenly.
const firstRate, lastRate = 0.03, 0.005

// TuneSearch tunes the selectivity of c.A by simultaneous perturbation (SPSA): in each pair of games, one side has every
// setting a step up or down at random, the other has the opposite, and all move towards the winner's. It logs the settings as
// ReadModel takes them, and gives the last. c.B and c.SPRT play no part.
func TuneSearch(ctx context.Context, c Config) (search.Selectivity, error) {
	tuned := c.A.Model.Selectivity
	c.B = c.A
	c = c.withRules()
	if err := c.check(); err != nil {
		return tuned, err
	}
	settings, random := settingsOf(&tuned), rand.New(rand.NewPCG(c.Seed, 0))
	values := make([]float64, len(settings))
	for i, s := range settings {
		values[i] = float64(*s.value)
	}
	shifted := func(signs uint64) Side {
		side := c.A
		side.Model = new(*c.A.Model)
		for i, s := range settingsOf(&side.Model.Selectivity) {
			// Rounding at random lets a fraction count.
			*s.value = int(max(values[i]+signOf(signs, i)*s.step, s.least) + random.Float64())
		}
		return side
	}
	signsOf, games, reported := map[int]uint64{}, 0, time.Now()
	report := func() {
		text, _ := json.Marshal(tuned) // It has only numbers.
		_, _ = fmt.Fprintf(c.Log, "%d games: %s\n", games, text)
		reported = time.Now()
	}
	c.playPairs(ctx, func(pair int) (a, b Side) {
		signsOf[pair] = random.Uint64()
		return shifted(signsOf[pair]), shifted(^signsOf[pair])
	}, func(pair, halfPoints int) bool {
		rate := firstRate + (lastRate-firstRate)*float64(games)/float64(c.Games)
		for i, s := range settings {
			values[i] = max(values[i]+rate*s.step*signOf(signsOf[pair], i)*float64(halfPoints-2), s.least)
			*s.value = int(math.Round(values[i]))
		}
		delete(signsOf, pair)
		if games += 2; time.Since(reported) >= 3*progressInterval {
			report()
		}
		return true
	})
	report()
	return tuned, ctx.Err()
}

func signOf(signs uint64, setting int) float64 { return float64(signs>>setting&1)*2 - 1 }
