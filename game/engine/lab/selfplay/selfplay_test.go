package selfplay

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
)

func TestABatchHasLegalGamesThatRepeatAndReadBack(t *testing.T) {
	for _, rule := range game.Rules() {
		batch := Batch{Rule: rule, Network: network.Embedded(rule).Encode(), Games: 10, Nodes: 100, Seed: 1}
		games, err := batch.Play(t.Context())
		if err != nil || len(games) != batch.Games || games.Positions() < 100 {
			t.Fatalf("%s: %d games with %d positions, %v", rule, len(games), games.Positions(), err)
		}
		for _, g := range games {
			referee, _ := game.New(game.Settings{Rule: rule, Opening: game.NoOpening})
			for _, move := range g.Moves(len(g.Steps) - 1) {
				if err := referee.Apply(game.Action{Kind: game.Place, Seat: referee.Turn().Seat, Point: move.Point}); err != nil {
					t.Fatalf("%s: %s: %v", rule, g.Moves(len(g.Steps)), err)
				}
			}
		}
		again, _ := batch.Play(t.Context())
		content, _ := again.MarshalBinary()
		var read Games
		if err := read.UnmarshalBinary(content); err != nil || !reflect.DeepEqual(read, games) {
			t.Errorf("%s: the games differ the second time, or after reading: %v", rule, err)
		}
		batch.Network = nil
		if linear, _ := batch.Play(t.Context()); reflect.DeepEqual(linear, games) {
			t.Errorf("%s: the network played no part", rule)
		}
	}
}

func TestABatchRefusesTheNetworkOfAnotherWinRule(t *testing.T) {
	batch := Batch{Rule: game.Renju, Network: network.Embedded(game.Classic).Encode(), Games: 1, Nodes: 1}
	if _, err := batch.Play(t.Context()); err == nil || !strings.Contains(err.Error(), "for classic, and not for renju") {
		t.Error(err)
	}
}

func TestDamagedGamesAreRefused(t *testing.T) {
	classic := string(rune(game.Classic.Number()))
	for content, want := range map[string]string{
		classic + "\x01":                         "game 1: it is cut short",
		classic + "\x01\x01\x70\x71\x71\x00":     "game 1: it is cut short",
		classic + "\x00\x00\x63\x00\x00":         "game 2: no win rule has the number 99",
		classic + "\x01\x00\xe1":                 "off the board",
		classic + "\x01\x01\x70\x71\x70\x00\x00": "on another",
		classic + "\x01\x01\x70\x70\x71\x00\x00": "on another",
	} {
		if err := new(Games).UnmarshalBinary([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", content, err, want)
		}
	}
}

func TestLaterScoresCountUpToASlip(t *testing.T) {
	g := Game{Rule: game.Classic, Opening: []game.Point{112}, Steps: []Step{
		{Best: 113, Played: 113}, {Best: 98, Played: 0}, {Best: 98, Played: 98}, {Best: 97, Played: 97, Score: -search.Win + 4},
	}}
	want := []Lesson{
		{Chance: 0.5, Best: 113}, {Chance: 0.5, Best: 98}, {Chance: 0.5 + hindsight/2, Best: 98}, {Best: 97, Lost: true},
	}
	for got := range g.Lessons(new(position.Position)) {
		if math.Abs(float64(got.Chance-want[0].Chance)) > 1e-6 || got.Best != want[0].Best || got.Lost != want[0].Lost {
			t.Errorf("%+v, want %+v", got, want[0])
		}
		want = want[1:]
	}
	if len(want) > 0 {
		t.Errorf("%d lessons are missing", len(want))
	}
}
