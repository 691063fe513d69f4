package mine_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"xobot/game/engine/lab/mine"
	"xobot/game/sharedtest"
)

func TestEqualSeedsGiveEqualCollections(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	mined := func(seed uint64) string {
		out, log := filepath.Join(t.TempDir(), "collection.txt"), new(bytes.Buffer)
		if err := mine.Run(t.Context(), mine.Config{Out: out, Puzzles: 100, Games: 6, Seed: seed, Log: log}); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(log.String(), "from 6 games\nshort by ") {
			t.Errorf("the log does not say what is lacking:\n%s", log)
		}
		text, err := os.ReadFile(out)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	first := mined(1)
	if !regexp.MustCompile(`^((classic|renju) vc[ft] \d+ \d+:( [a-o]\d+){8,50}\n)+$`).MatchString(first) {
		t.Errorf("mined %q", first)
	}
	if again, other := mined(1), mined(2); again != first || other == first {
		t.Errorf("seed 1 gave\n%sand\n%sand seed 2\n%s", first, again, other)
	}
}

func TestWarmUpsComeInEqualShares(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	out := filepath.Join(t.TempDir(), "warmups.txt")
	if err := mine.WarmUps(t.Context(), mine.Config{Out: out, Puzzles: 4, Games: 200, Seed: 1, Log: new(bytes.Buffer)}); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(out)
	for _, sort := range []string{"classic vcf 1 0:", "classic vcf 2 0:", "renju vcf 1 0:", "renju vcf 2 0:"} {
		if strings.Count(string(text), sort) != 1 {
			t.Errorf("there is not one %q in\n%s", sort, text)
		}
	}
}

func TestQuietWinsAreWrittenAsSuch(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	out := filepath.Join(t.TempDir(), "quiet.txt")
	config := mine.Config{Out: out, Puzzles: 1, Games: 3, Seed: 5, Log: new(bytes.Buffer)}
	if err := mine.QuietWins(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(out); !regexp.MustCompile(`^\w+ quiet \d+ 0:( [a-o]\d+)+\n$`).Match(text) {
		t.Errorf("mined %q", text)
	}
}

func TestAnInterruptedRunKeepsTheOldCollection(t *testing.T) {
	out := filepath.Join(t.TempDir(), "collection.txt")
	if err := os.WriteFile(out, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := mine.Run(ctx, mine.Config{Out: out, Puzzles: 10, Games: 10, Log: new(bytes.Buffer)})
	if text, _ := os.ReadFile(out); err == nil || string(text) != "old" {
		t.Errorf("got %v, and the file holds %q", err, text)
	}
}
