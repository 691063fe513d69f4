package network

import (
	"slices"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/position"
)

func TestEachSituationHasAHeadOfItsOwn(t *testing.T) {
	for rule, want := range map[game.Rule]int{game.Classic: 12, game.Freestyle: 12, game.Renju: 24} {
		all := slices.Collect(Situations(rule))
		if len(all) != want || HeadCount(rule) != want {
			t.Errorf("%s: %d situations and %d heads, want %d", rule, len(all), HeadCount(rule), want)
		}
		for i, s := range all {
			if s.HeadIndex() != i {
				t.Errorf("%s: %+v has head %d, want %d", rule, s, s.HeadIndex(), i)
			}
		}
	}
}

func TestTheMostUrgentThreatSetsTheTension(t *testing.T) {
	const fourThree = "h8 g8 i8 a1 j8 o1 k9 a15 k10"
	p := new(position.Position)
	for _, c := range []struct {
		rule   game.Rule
		stones string
		want   Situation
	}{
		{game.Classic, "h8", Situation{}},
		{game.Renju, "h8", Situation{Side: position.White}},
		{game.Classic, "h8 a1 i8 o1 k9 a15 k10 o15", Situation{Tension: canAttack}},
		{game.Classic, fourThree + " o15", Situation{Tension: canAttack}},
		{game.Renju, fourThree, Situation{Side: position.White, Tension: facesFourThree}},
		// White could make two threes at e3 in both.
		{game.Classic, "o15 c3 o1 d3 a15 e4 h15 e5 o8", Situation{Tension: canAttack}},
		{game.Classic, "h8 g8 i8 c3 j8 d3 k9 e4 k10 e5 o1", Situation{Tension: facesFourThree}},
		{game.Classic, fourThree + " o15 k11", Situation{Tension: facesUnstoppable}},
	} {
		var moves game.Moves
		next := game.Black
		for name := range strings.FieldsSeq(c.stones) {
			point, _ := game.ParsePoint(name)
			moves, next = append(moves, game.Move{Colour: next, Point: point}), next.Other()
		}
		if p.Load(c.rule, moves, next); SituationOf(p) != c.want {
			t.Errorf("%s, %s: %+v, want %+v", c.rule, c.stones, SituationOf(p), c.want)
		}
	}
}

func TestTheStonesSetTheStage(t *testing.T) {
	p := new(position.Position)
	for stones, want := range map[int]Stage{0: early, 19: early, 20: middle, 43: middle, 44: late, 70: late} {
		p.Load(game.Classic, nil, game.Black)
		for i := range stones {
			p.Play(game.Point(3 * i))
		}
		if got := SituationOf(p).Stage; got != want {
			t.Errorf("%d stones: stage %d, want %d", stones, got, want)
		}
	}
}
