package duel

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/lab/elo"
	"xobot/game/sharedtest"
)

func TestTheNetworkBeatsTheLinearModelOnEqualNodes(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	for _, rule := range game.Rules() {
		var log strings.Builder
		c := Config{
			A: Side{Model: search.Neural(), Nodes: 300}, B: Side{Model: search.Linear(), Nodes: 300},
			Rules: []game.Rule{rule}, Games: 200, Parallel: 1, SPRT: elo.Test{0, 100}, Log: &log,
		}
		pairs, err := Run(t.Context(), c)
		if err != nil || !strings.Contains(log.String(), "Elo: passed") || 2*pairs.Count() == c.Games {
			t.Errorf("%s: %v: %s", rule, err, &log)
		}
		c.A, c.B = c.B, c.A
		if pairs, _ := Run(t.Context(), c); c.SPRT.Verdict(pairs) != elo.Failed {
			t.Errorf("%s, the other way round: %s", rule, pairs)
		}
	}
}

func TestConcurrentGamesGiveTheSameResults(t *testing.T) {
	c := Config{
		A: Side{Model: search.Neural(), Nodes: 50}, B: Side{Model: search.Linear(), Nodes: 100},
		Rules: game.Rules(), Games: 23, Parallel: 1, Log: io.Discard,
	}
	want, _ := Run(t.Context(), c)
	c.Parallel = 3
	if got, err := Run(t.Context(), c); err != nil || got != want || got.Count() != 12 {
		t.Errorf("%v, %v; want 12 pairs, %v", [5]int(got), err, [5]int(want))
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got, err := Run(ctx, c); !errors.Is(err, context.Canceled) || got.Count() != 0 {
		t.Errorf("with its context ended: %d pairs, %v", got.Count(), err)
	}
}

func TestANetworkPlaysOnlyItsOwnWinRule(t *testing.T) {
	renju, classic := search.With(network.Embedded(game.Renju)), search.With(network.Embedded(game.Classic))
	c := Config{Games: 20, Parallel: 1, Log: io.Discard}
	c.A, c.B = Side{Model: renju, Nodes: 50}, Side{Model: search.Neural(), Nodes: 50}
	got, err := Run(t.Context(), c)
	c.Rules = []game.Rule{game.Renju}
	if want, _ := Run(t.Context(), c); err != nil || got != want {
		t.Errorf("%v, %v; want renju's results, %v", [5]int(got), err, [5]int(want))
	}
	c.Rules = game.Rules()
	if _, err := Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), "for renju cannot play classic") {
		t.Errorf("under all rules: %v", err)
	}
	c.Rules, c.B.Model = nil, classic
	if _, err := Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), "different win rules") {
		t.Errorf("against classic's: %v", err)
	}
}

func TestTuningLoosensASearchThatTriesOnlyOneMove(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	const changes = `{"MinMoves":1, "MoreMovesShare":0, "MinPolicyGap":400}`
	model, err := ReadModel("linear", changes)
	if err != nil {
		t.Fatal(err)
	}
	c := Config{A: Side{Model: model, Nodes: 600}, Rules: []game.Rule{game.Classic}, Games: 160, Parallel: 1, Log: io.Discard}
	tuned, err := TuneSearch(t.Context(), c)
	if err != nil || tuned.MinMoves+tuned.MoreMovesShare < 4 || model.MinMoves != 1 || search.Linear().MinMoves == 1 {
		t.Errorf("%+v, %v", tuned, err)
	}
}

func TestAWrongModelIsNamed(t *testing.T) {
	junk := filepath.Join(t.TempDir(), "junk.bin")
	if err := os.WriteFile(junk, []byte("junk"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{junk, "", "junk.bin: it is no network"}, {"lineal", "", "lineal"},
		{"linear", `{"Late":1}`, `unknown field "Late"`}, {"embedded", "LateShare=9", "changes to the search"},
		{"linear", `{"LateShare":1.5}`, `"LateShare":8`},
	} {
		if _, err := ReadModel(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: %v", c, err)
		}
	}
}
