package netfit

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/eval"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/lab/selfplay"
	"xobot/game/sharedtest"
)

func quickGames(t *testing.T, rule game.Rule, count int, seed uint64) (games selfplay.Games) {
	t.Helper()
	p := &selfplay.Player{Tables: eval.For(rule), Nodes: 200}
	for i := range count {
		games = append(games, p.Play(t.Context(), rand.New(rand.NewPCG(seed, uint64(i)))))
	}
	return games
}

// If the two strayed, the trainer would fit a network for another engine.
func TestTheTrainerComputesWhatTheEngineDoes(t *testing.T) {
	e, p, forward := network.NewEvaluator(), new(position.Position), &pass{kernels: fastest}
	for _, rule := range game.Rules() {
		n := network.Embedded(rule)
		w := weightsOf(n)
		if !bytes.Equal(w.quantised().Encode(), n.Encode()) {
			t.Errorf("%s: quantising does not give back the network", rule)
		}
		e.Use(n)
		var valueGap, policyGap, values, moves float64
		for _, g := range quickGames(t, rule, 5, 1) {
			samples := new(replayer).appendSamples(nil, &g)
			for lesson := range g.Lessons(p) {
				s := &samples[0]
				samples = samples[1:]
				score := min(max(float64(forward.forward(w, s))*eval.ScoreScale, -eval.MaxScore), eval.MaxScore)
				valueGap += math.Abs(score-float64(e.Evaluate(p))) / eval.ScoreScale
				values++
				var scores [256]int16
				e.CorrectPolicy(p, scoreChoices(p, lesson.Best, &scores), &scores)
				for i, c := range s.choices {
					policyGap += math.Abs(float64(forward.logits[i]) - float64(scores[c.point])/eval.PolicyScale)
					moves++
				}
			}
		}
		if !(valueGap/values < 0.02 && policyGap/moves < 0.05) {
			t.Errorf("%s: the log-odds differ by %.3f for a value and %.3f for a move", rule, valueGap/values, policyGap/moves)
		}
	}
}

func TestOnlyAWinByFoursNeedsNoValue(t *testing.T) {
	won := selfplay.Step{Score: search.Win - 9}
	for stones, want := range map[string]bool{
		"h8 g8 i8 a1 j8 o1 k9 a15 k10 o15": false,
		"i8 a1 j8 o1 k9 a15 k10 o15":       true,
	} {
		g := selfplay.Game{Rule: game.Classic}
		for name := range strings.FieldsSeq(stones + " k8") {
			won.Best, _ = game.ParsePoint(name)
			g.Opening = append(g.Opening, won.Best)
		}
		won.Played = won.Best
		g.Opening, g.Steps = g.Opening[:len(g.Opening)-1], []selfplay.Step{won}
		samples := new(replayer).appendSamples(nil, &g)
		if len(samples) != 1 || samples[0].needsValue != want || len(samples[0].choices) == 0 {
			t.Errorf("%s: %+v", stones, samples)
		}
		if loss := Measure(network.New(game.Classic), selfplay.Games{g}); (loss.Value > 0) != want {
			t.Errorf("%s: %s", stones, loss)
		}
	}
}

func lossOf(p *pass, w weights, s *sample) float64 {
	var loss float64
	if guess := selfplay.Sigmoid(p.forward(w, s)); s.needsValue {
		loss = crossEntropyShare*selfplay.ValueLoss(guess, s.chance) + squaredErrorShare*math.Pow(float64(guess-s.chance), 2)
	}
	if chances := p.logits[:len(s.choices)]; len(chances) > 0 {
		softmax(chances)
		loss -= policyShare * math.Log(float64(chances[0]))
	}
	return loss
}

// A small step along the gradient of any one part of the weights has to raise the loss by the gradient's squared length.
func TestTheGradientIsThatOfTheLoss(t *testing.T) {
	var samples []sample
	for _, g := range quickGames(t, game.Renju, 2, 2) {
		samples = new(replayer).appendSamples(samples, &g)
	}
	for _, k := range []*kernels{&portable, fastest} {
		w := newOptimiser(game.Renju, nil, rand.New(rand.NewPCG(1, 1)), k).weights
		gradient, p := newWeights(game.Renju), &pass{kernels: k}
		// This leaves no feature of an empty window exactly where it begins to be clipped.
		for i := range w.rows {
			for c := range w.rows[i] {
				w.rows[i][c] += 0.02*float32(c%5-2) + 0.01
			}
		}
		for i := range samples {
			p.learn(w, gradient, &samples[i], true)
		}
		head := samples[len(samples)/4].head
		type part struct {
			of       func(weights) []vector
			stride   int
			from, to int
		}
		layer := func(s span) part {
			return part{func(w weights) []vector { return s.in(w.head(head)) }, 1, 0, network.Width}
		}
		lineRows := func(w weights) []vector { return w.rows[1:] }
		for name, part := range map[string]part{
			"Point":    {func(w weights) []vector { return w.rows }, 2, 0, network.Width},
			"AllLines": {lineRows, 2, 0, network.LineChannels}, "OwnLine": {lineRows, 2, network.LineChannels, network.Width},
			"first": layer(firstLayer), "second": layer(secondLayer), "value": layer(valueLayer),
			"point policy": layer(pointPolicyLayer), "line policy": layer(linePolicyLayer),
		} {
			step := func(size float64) (squaredLength, loss float64) {
				for i := 0; i < len(part.of(w)); i += part.stride {
					for c := part.from; c < part.to; c++ {
						g := float64(part.of(gradient)[i][c])
						part.of(w)[i][c] += float32(size * g)
						squaredLength += g * g
					}
				}
				for i := range samples {
					loss += lossOf(p, w, &samples[i])
				}
				return squaredLength, loss
			}
			want, _ := step(0)
			size := 0.002 / math.Sqrt(want)
			_, up := step(size)
			_, down := step(-2 * size)
			step(size)
			if got := (up - down) / (2 * size); !(math.Abs(got/want-1) < 0.05) {
				t.Errorf("%s, portable %v: the loss rose by %g, want %g", name, k == &portable, got, want)
			}
		}
	}
}

func TestAHeadLearnsMostFromThoseInALikeSituation(t *testing.T) {
	o := newOptimiser(game.Renju, network.New(game.Renju), nil, fastest)
	taught := network.Situation{Side: position.White}
	o.gradient().head(taught.HeadIndex())[0][0] = -1
	o.descendHeads(0.01, 1)
	// moved has how far a head has moved, by how many of side, tension and stage it has in common with the one taught.
	var moved [4]float32
	for s := range network.Situations(game.Renju) {
		inCommon := 0
		for _, same := range []bool{s.Side == taught.Side, s.Tension == taught.Tension, s.Stage == taught.Stage} {
			if same {
				inCommon++
			}
		}
		got := o.weights.head(s.HeadIndex())[0][0]
		if moved[inCommon] != 0 && math.Abs(float64(got/moved[inCommon]-1)) > 1e-4 {
			t.Errorf("%+v moved by %g, and another as alike by %g", s, got, moved[inCommon])
		}
		moved[inCommon] = got
	}
	if !(0 < moved[0] && moved[0] < moved[1] && moved[1] < moved[2] && moved[2] < moved[3]) {
		t.Errorf("the heads moved by %v", moved)
	}
}

func TestAllKernelsTakeTheSameSteps(t *testing.T) {
	var samples []sample
	for _, g := range quickGames(t, game.Classic, 2, 3) {
		samples = new(replayer).appendSamples(samples, &g)
	}
	var losses [2]float64
	for i, k := range []*kernels{&portable, fastest} {
		o := newOptimiser(game.Classic, nil, rand.New(rand.NewPCG(1, 1)), k)
		team := newWorkers(o, 1+i)
		for range 3 {
			team.learn(o, samples, true)
			o.descendHeads(0.002, len(samples))
			o.descendRows(0.002, len(samples))
		}
		for j := range samples {
			losses[i] += lossOf(&team[0].pass, o.weights, &samples[j])
		}
	}
	if !(math.Abs(losses[0]/losses[1]-1) < 1e-3) {
		t.Errorf("the losses are %v", losses)
	}
}

func TestFittingLearnsWhatHoldsForOtherGames(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	games, heldOut := quickGames(t, game.Classic, 1500, 4), quickGames(t, game.Classic, 150, 5)
	n, err := Fit(t.Context(), Config{Rule: game.Classic, Games: games, Epochs: 2, Rate: 0.01, Threads: 2})
	if err != nil {
		t.Fatal(err)
	}
	before, after := Measure(network.New(game.Classic), heldOut), Measure(n, heldOut)
	if !(after.Value < before.Value && after.Policy < 0.95*before.Policy) {
		t.Errorf("before: %s; after: %s", before, after)
	}
}

func TestEqualConfigurationsGiveEqualNetworks(t *testing.T) {
	games := quickGames(t, game.Renju, 50, 6)
	c := Config{Rule: game.Renju, From: network.Embedded(game.Renju), Games: games, Epochs: 3, Rate: 0.1, Threads: 3}
	first, err1 := Fit(t.Context(), c)
	second, err2 := Fit(t.Context(), c)
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(first.Encode(), second.Encode()) || bytes.Equal(first.Encode(), c.From.Encode()) {
		t.Error("the networks differ, or have not changed")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Fit(ctx, c); !errors.Is(err, context.Canceled) {
		t.Errorf("with its context ended: %v", err)
	}
	c.Rule, c.From = game.Classic, nil
	if _, err := Fit(t.Context(), c); err == nil || !strings.Contains(err.Error(), "cannot learn from a game of renju") {
		t.Errorf("on another rule's games: %v", err)
	}
	if _, err := Fit(t.Context(), Config{Epochs: 1}); err == nil {
		t.Error("it trained on no games")
	}
}
