package game_test

import (
	"testing"
	"time"

	"xobot/game"
)

func TestImpossibleSetupsAreRefused(t *testing.T) {
	for want, settings := range map[string]game.Settings{
		"a set-up position cannot have an opening": {Opening: game.Swap2, Setup: &game.Setup{Next: game.Black}},
		"a set-up position needs a colour to move": {Opening: game.NoOpening, Setup: &game.Setup{}},
		"a set-up position has a stone of no colour": {
			Opening: game.NoOpening, Setup: &game.Setup{Stones: game.Board{3}, Next: game.Black},
		},
	} {
		settings.Rule = game.Renju
		if _, err := game.New(settings); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestUndoGoesBackToTheSetup(t *testing.T) {
	setup := game.Setup{Stones: game.Board{game.Black}, Next: game.White}
	g, err := game.Replay(game.Settings{Rule: game.Renju, Opening: game.NoOpening, Setup: &setup}, []game.Action{
		{Kind: game.Place, Seat: game.Second, Point: game.Centre},
		{Kind: game.AskUndo, Seat: game.Second},
		{Kind: game.AskUndo, Seat: game.First},
	})
	if err != nil || g.Board() != setup.Stones || g.Turn().Stone != game.White {
		t.Errorf("the set-up position did not come back: %v", err)
	}
}

func TestGivenPlaysAreNeitherPlayers(t *testing.T) {
	clock := game.Clock{Total: time.Minute, Increment: time.Second}
	g, err := game.New(game.Settings{Rule: game.Classic, Opening: game.NoOpening, Clock: clock, Given: 3})
	if err != nil {
		t.Fatal(err)
	}
	type state struct {
		mayAbort, firstMayUndo, secondMayUndo bool
		first, second                         time.Duration
	}
	atStart, rewarded := state{true, false, false, time.Minute, time.Minute}, time.Minute+time.Second
	for i, want := range []state{
		atStart, atStart, atStart, {true, false, true, time.Minute, rewarded}, {false, true, true, rewarded, rewarded},
	} {
		if err := g.Apply(game.Action{Kind: game.Place, Seat: g.Turn().Seat, Point: game.Point(i)}); err != nil {
			t.Fatal(err)
		}
		got := state{g.MayAbort(), g.MayUndo(game.First), g.MayUndo(game.Second), g.Left(game.First, 0), g.Left(game.Second, 0)}
		if got != want {
			t.Errorf("after %d plays: got %+v, want %+v", i+1, got, want)
		}
	}
}
