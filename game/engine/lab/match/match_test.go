package match

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine/lab/fake"
)

func TestMain(m *testing.M) { fake.Main(m) }

// blackWins is an opening after which the first empty point from the top left makes Black's five.
const blackWins = "a15a1b15c1c15e1d15g1\n"

func configOf(t *testing.T, a, b fake.Engine, openings string) Config {
	t.Helper()
	folder := t.TempDir()
	config := Config{
		A: a.CommandLine, B: b.CommandLine, Rule: game.Classic, Games: 4, Time: time.Millisecond, Parallel: 1,
		Openings: filepath.Join(folder, "openings"), Record: filepath.Join(folder, "record"),
	}
	if err := os.WriteFile(config.Openings, []byte(openings), 0o600); err != nil {
		t.Fatal(err)
	}
	return config
}

func expect(t *testing.T, config Config, wants ...string) {
	t.Helper()
	var out strings.Builder
	if err := Run(t.Context(), config, &out); err != nil {
		out.WriteString("error: " + err.Error())
	}
	for _, want := range wants {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}

func TestOpeningsArePlayedFromBothSides(t *testing.T) {
	a := fake.New(t, fake.Play)
	config := configOf(t, a, fake.New(t, fake.Chatter), "h8\n"+blackWins+"0,0, 1,-1\n")
	config.Skip, config.Games, config.MaxMoves = 1, 3, 9
	expect(t, config, "4 games: W/D/L 1/2/1, score 50.0%, Elo +0", "Drawn at the move limit: 2", "[0 0 2 0 0]")
	record, _ := os.ReadFile(config.Record)
	want := strings.Repeat("a15a1b15c1c15e1d15g1e15\n", 2) + strings.Repeat("h8i9a15b15c15d15e15f15g15\n", 2)
	if string(record) != want {
		t.Errorf("recorded:\n%s", record)
	}
	if launches := a.Heard("launched"); launches != 1 {
		t.Errorf("an engine was launched %d times", launches)
	}
}

func TestFaultsAreNeverWins(t *testing.T) {
	steady := fake.New(t, fake.Play)
	expect(t, configOf(t, steady, fake.New(t, fake.CrashOnce), blackWins),
		"fault of B: after a15a1b15c1c15e1d15g1 it crashed", "faults 1", "because of faults: 0", "W/D/L 2/0/2")
	expect(t, configOf(t, steady, fake.New(t, fake.Say("0,0")), blackWins),
		"illegal move", "faults 6", "because of faults: 4", "\n0 games", "error: the match is abandoned")
}

func TestFoulLosesAndSequentialTestStops(t *testing.T) {
	// Black wins at a15, but h8 is an overline.
	const opening = "b15a1c15c1d15e1e15g1e8i1f8k1g8m1i8o1j8a3\n"
	good, bad := fake.New(t, fake.Play), fake.New(t, fake.Say("7,7"))
	for verdict, config := range map[string]Config{
		"passed": configOf(t, good, bad, opening), "failed": configOf(t, bad, good, opening),
	} {
		config.Rule, config.Games, config.Parallel, config.SPRT = game.Renju, 1e6, 2, []float64{-50, 50}
		expect(t, config, "Elo: "+verdict, "losses by a foul 4", "\n8 games")
	}
}

func TestBadInput(t *testing.T) {
	steady := fake.New(t, fake.Play)
	for openings, want := range map[string]string{"": "no openings", "h8h8": "h8", "a15a1b15c1c15e1d15g1e15": "finished game"} {
		expect(t, configOf(t, steady, steady, openings), "error: ", want)
	}
	for want, spoil := range map[string]func(*Config){
		"engine B":     func(c *Config) { c.B = filepath.Join(t.TempDir(), "absent") },
		"at least 1":   func(c *Config) { c.Parallel = 0 },
		"at least 1ms": func(c *Config) { c.Time = 0 },
		"negative":     func(c *Config) { c.Skip = -1 },
		"lower first":  func(c *Config) { c.SPRT = []float64{5, 0} },
	} {
		config := configOf(t, steady, steady, "h8")
		spoil(&config)
		expect(t, config, "error: ", want)
	}
}
