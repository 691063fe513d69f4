package calibrate

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine/internal/chance"
)

func TestFitFindsTheTrueCurveAndAMoreCautiousOne(t *testing.T) {
	truth := chance.Curve{Scale: 300, Doubt: 0.03, HeadStart: 100}
	samples := []sample{{chance: 1, proved: true}}
	for score := -1500.0; score <= 1500; score += 4 {
		for _, lean := range []chance.Lean{-1, 1} {
			samples = append(samples, sample{score: score, result: truth.Of(score, lean), lean: lean})
		}
	}
	best, got := fit(samples, true)
	if best != truth {
		t.Errorf("the best fit is %+v for %+v", best, truth)
	}
	if gap := truth.Of(400, 0) - got.Of(400, 0); gap <= 0 || gap > 0.06 || math.Abs(got.HeadStart-truth.HeadStart) > 50 {
		t.Errorf("got %+v for %+v", got, truth)
	}
}

func report(t *testing.T, games string) (string, error) {
	t.Helper()
	var log strings.Builder
	c := Config{
		Rule: game.Renju, Powers: []time.Duration{time.Millisecond}, Games: 3, Each: 9, Time: time.Millisecond, Lines: 1, Log: &log,
	}
	if games != "" {
		c.From = filepath.Join(t.TempDir(), "games.txt")
		if err := os.WriteFile(c.From, []byte(games), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	err := Run(t.Context(), c)
	return log.String(), err
}

func TestSelfPlayIsRepeatable(t *testing.T) {
	first, err := report(t, "")
	if second, _ := report(t, ""); err != nil || first != second || !strings.Contains(first, "of 3 games") {
		t.Errorf("%s then %s: %v", first, second, err)
	}
}

func TestAFilesResultsAreComparedWithTheChances(t *testing.T) {
	const moves = " h8 a1 i8 a3 j8 a5 k8 a7 l8\n"
	got, err := report(t, "Black"+moves+"\nwhite"+moves+"unknown"+moves+"black h8 h8 a1 a2 a3 a4 a5\n")
	if err != nil || !strings.Contains(got, "8 positions of 2 games") || !strings.Contains(got, "4  100.0%   50.0%  -50.0") {
		t.Errorf("got %s%v", got, err)
	}
	if _, err := report(t, "1-0"+moves); err == nil || !strings.Contains(err.Error(), `line 1 begins with "1-0"`) {
		t.Errorf("got %v", err)
	}
}
