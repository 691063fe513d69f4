package overlap

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"xobot/game/engine/agreement"
	"xobot/game/sharedtest"
)

// Xobot plays at a twentieth of the power that the docs report on, to be quick.
func TestXobotStandsOutFromPeople(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	s, err := Measure(t.Context(), Config{
		From: sharedtest.Path(t, "data/human-renju-games.txt"), Journal: filepath.Join(t.TempDir(), "journal"),
		Humans: 10, Games: 6, Power: 50 * time.Millisecond, Rival: 8 * time.Millisecond, Seed: 3, Progress: io.Discard,
	})
	if err != nil {
		t.Fatal(err)
	}
	if c := s.compare(20, 1); c.xobot.percentile(50) <= c.humans.percentile(95) {
		t.Error(s.Report(1))
	}
}

func TestOverlapOfKnownSamples(t *testing.T) {
	hit, miss := agreement.Tally{Choices: 1, Matches: 1}, agreement.Tally{Choices: 1}
	// Five tosses of a coin are all heads once in 32 times.
	c := Sample{Humans: []agreement.Tally{hit, miss}, Xobot: []agreement.Tally{hit}}.compare(5, 1)
	if math.Abs(c.overlap()-1.0/32) > 0.005 || c.standingOut() != 1 {
		t.Errorf("the overlap is %v, and %v stand out", c.overlap(), c.standingOut())
	}
	if c := (Sample{Humans: []agreement.Tally{hit}, Xobot: []agreement.Tally{hit}}).compare(5, 1); c.standingOut() != 0 {
		t.Errorf("%v of equal sets stand out", c.standingOut())
	}
}

func TestAJournalGoesOnAfterALineWasCutShort(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	if err := os.WriteFile(path, []byte(`{"Key":"a","Value":7}`+"\n"+`{"Key":"b","Val`), 0o600); err != nil {
		t.Fatal(err)
	}
	worked := 0
	for range 2 {
		j, err := openJournal(path)
		if err != nil {
			t.Fatal(err)
		}
		for key, want := range map[string]int{"a": 7, "b": 1} {
			if got, err := recall(j, key, func() (int, error) { worked++; return worked, nil }); got != want || err != nil {
				t.Errorf("%s is %d, %v", key, got, err)
			}
		}
		if err := j.file.Close(); err != nil {
			t.Fatal(err)
		}
	}
}

// BenchmarkFirstLook measures as many sides as /mod evidence does in a room where nothing has been measured.
func BenchmarkFirstLook(b *testing.B) {
	games, err := humanGames(sharedtest.Path(b, "data/human-renju-games.txt"), 1)
	if err != nil {
		b.Fatal(err)
	}
	meter := new(agreement.Meter)
	for b.Loop() {
		for i, g := range games[:20+60] {
			if _, err := meter.Measure(b.Context(), g, colourIn(i), nil); err != nil {
				b.Fatal(err)
			}
		}
	}
}
