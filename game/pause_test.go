package game_test

import (
	"testing"

	"xobot/game"
)

func TestAPauseStopsTheClocksOnceItIsGranted(t *testing.T) {
	timed(t, "1+0", game.NoOpening).
		play("B: pause +10s resume!not_paused A: pause +1h flag!time_remains").wantClocks("50s", "1m").
		play("B: resume=30s +30s").wantClocks("50s", "1m").
		play("+5s").wantClocks("45s", "1m")
}

func TestTheGraceAfterAPauseOutlastsAMove(t *testing.T) {
	timed(t, "1+2", game.NoOpening).play("+10s A: pause B: pause A: resume=30s +1s h8 +29s").wantClocks("52s", "1m").
		play("+5s").wantClocks("52s", "55s")
}

func TestAPauseInTheGraceKeepsNoneOfIt(t *testing.T) {
	timed(t, "1+0", game.NoOpening).play("A: pause B: pause resume=1h +1s pause A: pause resume=10s +15s").wantClocks("55s", "1m")
}

func TestNothingIsPlayedOrTakenBackInAPause(t *testing.T) {
	s := timed(t, "1+0", game.Swap2).play("A: h8 pause B: pause A: h9!game_paused retract!game_paused pause!game_paused")
	if code := codeOf(s.CheckPoint(point(t, "h9"))); code != game.GamePaused {
		t.Errorf("CheckPoint gives %q", code)
	}
	s.play("A: resume h9 h10 propose_undo pause B: pause propose_undo!game_paused resume propose_undo!nothing_to_undo").
		wantMoves("h8h9h10")
}

func TestCreditDoesNotReachIntoAPause(t *testing.T) {
	timed(t, "1+0", game.NoOpening).
		play("+10s A: pause B: pause +1m credit=1m resume=10s +5s credit=5s").wantClocks("50s", "1m").
		play("+8s").wantClocks("47s", "1m").
		play("credit=1h").wantClocks("50s", "1m")
}

func TestAGameCanEndInAPause(t *testing.T) {
	s := timed(t, "1+0", game.NoOpening).play("+10s A: pause B: pause +1h resign").
		wantOutcome(game.BlackWins, game.ByResignation).wantClocks("50s", "1m")
	if s.Paused() {
		t.Error("it is still paused")
	}
}

func TestAPauseIsAskedForOnceATurn(t *testing.T) {
	timed(t, "1+0", game.NoOpening).
		play("A: pause pause!already_asked B: decline_pause A: pause!already_asked h8 pause B: h9 A: decline!nothing_to_decline").
		play("A: pause B: pause resume A: pause")
}
