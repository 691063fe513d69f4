package tune

import (
	"bytes"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/lab/selfplay"
	"xobot/game/sharedtest"
)

// If the tuner's features strayed from what the engine adds up, it would fit weights for another engine.
func TestSamplesAddUpToWhatTheEngineComputes(t *testing.T) {
	for _, rule := range []game.Rule{game.Classic, game.Renju} {
		tables := eval.For(rule)
		weight := func(i index) int {
			return int(tables.Weights[int(i)/int(eval.Features)][int(i)%int(eval.Features)])
		}
		games, err := (&selfplay.Player{Tables: tables, Nodes: 200}).PlayAll(t.Context(), 10, 1)
		if err != nil {
			t.Fatal(err)
		}
		p, checked := new(position.Position), 0
		for _, g := range games {
			for lesson := range g.Lessons(p) {
				if lesson.Lost {
					continue
				}
				s, value, policy := describe(p, lesson), 0, 0
				for _, term := range s.terms {
					value += weight(term.index) * int(term.count)
				}
				for _, i := range s.choices[0] {
					policy += weight(i)
				}
				var policies [256]int16
				p.Policy(p.Empty(), p.HasUnstoppable(p.Side().Other()), &policies)
				value /= eval.ValueScale / eval.ScoreScale
				if value != p.Evaluate() || policy != int(policies[lesson.Best]) {
					t.Fatalf("%s: the sample gives %d and %d, the engine %d and %d", rule, value, policy, p.Evaluate(), policies[lesson.Best])
				}
				checked++
			}
		}
		if checked < 50 {
			t.Errorf("%s: only %d positions were checked", rule, checked)
		}
	}
}

func TestFittingLearnsFromGames(t *testing.T) {
	if sharedtest.UnderRace() {
		t.Skip("it is slow, and TestEqualConfigurationsGiveEqualWeights starts the same goroutines")
	}
	samples, err := selfPlay(t.Context(), eval.For(game.Classic), 60, 200, 1)
	if err != nil {
		t.Fatal(err)
	}
	blank := fitReport{newModel(eval.ValueOf, valueLoss).meanLoss(samples), newModel(eval.PolicyOf, policyLoss).meanLoss(samples)}
	if _, got := fit(samples, 1); !(got.policyLoss < 0.8*blank.policyLoss) || math.IsNaN(got.valueLoss) {
		t.Errorf("after fitting, %s; before, %s", got, blank)
	}
}

func TestEqualConfigurationsGiveEqualWeights(t *testing.T) {
	var files [2][]byte
	for i := range files {
		out := filepath.Join(t.TempDir(), "weights.bin")
		err := Run(t.Context(), Config{Rule: game.Renju, Out: out, Games: []int{12}, Nodes: []int{100}, Seed: 3, Log: io.Discard})
		if err == nil {
			files[i], err = os.ReadFile(out)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(files[0], files[1]) || bytes.Count(files[0], []byte{0}) == len(files[0]) {
		t.Error("the weights differ, or are blank")
	}
}
