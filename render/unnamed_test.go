package render_test

import (
	"slices"
	"testing"

	"xobot/render"
)

func TestUnnamedSeeds(t *testing.T) {
	var standings render.Standings
	for i, name := range []string{"Ann", "김민준", "Žofie 🙂", "さくら", "Борис", "🙂", "Li 李"} {
		standings.Rows = append(standings.Rows, render.StandingsRow{Seed: 7 - i, Name: name})
	}
	for seed := 8; seed <= 33; seed++ {
		standings.Rows = append(standings.Rows, render.StandingsRow{Seed: seed, Name: "Bob"})
	}
	standings.Rows[32].Name = "王"
	if got, want := standings.Unnamed(), []int{1, 2, 4, 6}; !slices.Equal(got, want) {
		t.Errorf("the standings leave %v unnamed, want %v", got, want)
	}

	// Of six rounds the first is not drawn.
	bracket := render.Bracket{Rounds: [][]render.BracketMatch{
		append(make([]render.BracketMatch, 31), render.BracketMatch{Seeds: [2]int{2, 63}, Names: [2]string{"王", "李"}}),
		{{Seeds: [2]int{1, 2}, Names: [2]string{"Ann", "王"}}}, {{Seeds: [2]int{2, 0}, Names: [2]string{"王", ""}}},
	}}
	if got, want := bracket.Unnamed(), []int{2}; !slices.Equal(got, want) {
		t.Errorf("the bracket leaves %v unnamed, want %v", got, want)
	}
}
