package train

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/lab/elo"
	"xobot/game/sharedtest"
)

// tiny has a test that any network passes at once.
func tiny(t *testing.T) Config {
	t.Helper()
	sharedtest.SkipUnderRace(t)
	return Config{
		Folder: filepath.Join(t.TempDir(), "runs"), Network: filepath.Join(t.TempDir(), "best.bin"),
		Rule: game.Renju, Games: batchGames + 20, Nodes: 16, Keep: 2, Epochs: 1, Rate: 0.01, Fresh: true,
		SPRT: elo.Test{-2000, -300}, MatchGames: 40, MatchNodes: 16, Cores: 2, Log: new(bytes.Buffer),
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func run(t *testing.T, c Config) string {
	t.Helper()
	var log strings.Builder
	c.Log = &log
	if err := Run(t.Context(), c); err != nil {
		t.Fatal(err)
	}
	return log.String()
}

func TestOnlyAWinnerReplacesTheNetwork(t *testing.T) {
	c := tiny(t)
	log := run(t, c)
	first, recipe := read(t, c.Network), read(t, c.recipeFile())
	if _, err := network.Decode([]byte(first)); err != nil || !strings.Contains(log, "is now the new network") ||
		!strings.Contains(recipe, "--games 220 --nodes 16") || !strings.Contains(recipe, "won its match") {
		t.Fatalf("%v\n%s\n%s", err, log, recipe)
	}
	c.SPRT, c.Fresh = elo.Test{400, 2000}, false
	log = run(t, c)
	if read(t, c.Network) != first || read(t, c.recipeFile()) != recipe ||
		!strings.HasPrefix(log, "generation 2\n") || !strings.Contains(log, "is not written") {
		t.Errorf("after a lost match:\n%s", log)
	}
	c.Rule = game.Classic
	if err := Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), "best.bin: it is for renju, and not for classic") {
		t.Errorf("with another rule's network: %v", err)
	}
	c.Network, c.Fresh = c.Network+".other", true
	if err := Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), "has games of renju; give classic a folder") {
		t.Errorf("with another rule's folder: %v", err)
	}
	c.Rule, c.Network = game.Renju, generation{c.Folder, 1}.networkFile()
	if err := Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), "a winner would overwrite") {
		t.Errorf("with a network in the folder: %v", err)
	}
}

func TestAWinnersRecipeFollowsThoseOfTheLosersSinceTheLastWinner(t *testing.T) {
	c := Config{Folder: t.TempDir(), Network: filepath.Join(t.TempDir(), "best.bin"), Log: new(bytes.Buffer)}
	const lost = "  did not win"
	for i, match := range []string{lost, won, lost, lost, won, lost} {
		g := generation{c.Folder, i + 1}
		err := errors.Join(writeWhole(g.recipeFile(), fmt.Appendln(nil, g.number)), writeWhole(g.matchFile(), fmt.Appendln(nil, match)))
		// The second time is as after a kill.
		if err := errors.Join(err, c.conclude(g), c.conclude(g)); err != nil {
			t.Fatal(err)
		}
	}
	const want = "1\n  did not win\n2\n  won\n3\n  did not win\n4\n  did not win\n5\n  won\n"
	if got := read(t, c.recipeFile()); got != want {
		t.Errorf("%q, want %q", got, want)
	}
}

// stopper calls a function, such as one that ends a context, at a line of the log.
type stopper struct {
	at   string
	stop func()
}

func (s stopper) Write(line []byte) (int, error) {
	if strings.Contains(string(line), s.at) {
		s.stop()
	}
	return len(line), nil
}

func TestItGoesOnAfterAStopAtAnyStep(t *testing.T) {
	whole, c := tiny(t), tiny(t)
	run(t, whole)
	g := generation{c.Folder, 1}
	stopAt := func(line string) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		c.Log = stopper{line, stop}
		if err := Run(ctx, c); !errors.Is(err, context.Canceled) {
			t.Fatalf("stopped at %q: %v", line, err)
		}
	}
	stopAt("generation")
	stopAt("training on")
	if err := errors.Join(os.Rename(g.batchFile(1), g.batchFile(1)+".part"), os.Truncate(g.batchFile(0), 0)); err != nil {
		t.Fatal(err)
	}
	other := c
	other.Nodes++
	if err := Run(t.Context(), other); err == nil || !strings.Contains(err.Error(), "--games 220 --nodes 16 --seed 0 and") {
		t.Errorf("going on with other options: %v", err)
	}
	other.Nodes, other.Network = c.Nodes, c.Network+".other"
	if err := writeWhole(other.Network, network.Embedded(c.Rule).Encode()); err != nil {
		t.Fatal(err)
	}
	if err := Run(t.Context(), other); err == nil || !strings.Contains(err.Error(), "the linear model, but --network has changed") {
		t.Errorf("going on with another network: %v", err)
	}
	stopAt("training:  ")
	stopAt("Sequential test")
	if exists(c.Network) {
		t.Error("the network came before its match was done")
	}
	run(t, c)
	// This is a kill just before the last write.
	if err := os.Remove(g.resultFile()); err != nil {
		t.Fatal(err)
	}
	log := run(t, c)
	if read(t, c.Network) != read(t, whole.Network) || strings.Count(read(t, c.recipeFile()), "--rule ") != 1 ||
		strings.Contains(log, "training") || !strings.Contains(log, "001.network is fitted already") {
		t.Errorf("the network differs from that of a run without stops, or a step was done twice:\n%s", log)
	}
}

func TestAWinnerReplacesOnlyTheNetworkThatItHasBeaten(t *testing.T) {
	c := tiny(t)
	newer := network.New(c.Rule).Encode()
	c.Log = stopper{"Sequential test", func() { _ = writeWhole(c.Network, newer) }}
	err := Run(t.Context(), c)
	if err == nil || !strings.Contains(err.Error(), "best.bin is not the network that the match was against") ||
		read(t, c.Network) != string(newer) || exists(c.recipeFile()) {
		t.Fatalf("with a network that came during the match: %v", err)
	}
	log := run(t, c)
	if strings.Contains(log, "training") || read(t, c.Network) != read(t, generation{c.Folder, 1}.networkFile()) ||
		!strings.HasSuffix(read(t, c.recipeFile()), "\n  against "+nameOf(newer)+"\n") {
		t.Errorf("the second run did not just win a match against the newer network:\n%s", log)
	}
}

func TestFinishedGamesOutlastAChangeOfNetworkButNotOfOptions(t *testing.T) {
	g := generation{t.TempDir(), 1}
	err := errors.Join(g.keepTo("--seed 1", "A", true), writeWhole(g.batchFile(0), nil), g.keepTo("--seed 1", "B", false))
	if err != nil {
		t.Fatal(err)
	}
	for _, err := range []error{g.keepTo("--seed 1", "B", true), g.keepTo("--seed 2", "A", false)} {
		if err == nil || !strings.Contains(err.Error(), "played with --seed 1 and A") {
			t.Errorf("got %v", err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	damage := func(c *Config, path string) {
		if err := errors.Join(os.MkdirAll(c.Folder, 0o700), os.WriteFile(path, []byte("x"), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for want, change := range map[string]func(*Config){
		"--keep must be":     func(c *Config) { c.Keep = 0 },
		"more than 0":        func(c *Config) { c.Rate = 0 },
		"the lower first":    func(c *Config) { c.SPRT = elo.Test{5, 0} },
		"does not exist":     func(c *Config) { c.Network = filepath.Join(c.Folder, "missing", "best.bin") },
		"best.bin: it is no": func(c *Config) { damage(c, c.Network) },
		"001-00000.games is damaged": func(c *Config) {
			damage(c, generation{c.Folder, 1}.batchFile(0))
			damage(c, generation{c.Folder, 1}.resultFile())
		},
		"add --fresh":        func(c *Config) { c.Fresh = false },
		"at most 1000 and 1": func(c *Config) { c.Rate = math.Inf(1) },
		"give more --games":  func(c *Config) { c.Games = 2 },
	} {
		c := tiny(t)
		change(&c)
		if err := Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}
