package game_test

import (
	"testing"

	"xobot/game"
)

func TestEveryStartInsideTheZonesIsOneOfThe26Openings(t *testing.T) {
	names := map[string]bool{}
	start := func(second, third game.Point) game.Moves {
		return game.Moves{
			{Colour: game.Black, Point: game.Centre}, {Colour: game.White, Point: second}, {Colour: game.Black, Point: third},
		}
	}
	for second := range game.Point(game.Points) {
		for third := range game.Point(game.Points) {
			if second == game.Centre || third == game.Centre || second == third {
				continue
			}
			name := start(second, third).OpeningName()
			if inZones := (game.Zone{Side: 3}).Contains(second) && (game.Zone{Side: 5}).Contains(third); inZones != (name != "") {
				t.Errorf("h8 %s %s is called %q", second, third, name)
			}
			names[name] = true
		}
	}
	delete(names, "")
	if len(names) != 26 {
		t.Errorf("%d names, want 26", len(names))
	}
	g8, _ := game.ParsePoint("g8")
	g7, _ := game.ParsePoint("g7")
	if name := start(g8, g7).OpeningName(); name != "D4 Kagetsu" {
		t.Errorf("h8 g8 g7 is called %q, want D4 Kagetsu", name)
	}
}
