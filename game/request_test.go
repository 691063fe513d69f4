package game_test

import (
	"slices"
	"testing"

	"xobot/game"
)

func TestRequestsAndEndings(t *testing.T) {
	for _, c := range []struct {
		name, words, moves string
		result             game.Result
		reason             game.Reason
	}{
		{"draw agreed", "A: draw draw!already_asked B: draw draw!game_over", "", game.Draw, game.ByAgreement},
		{"a draw offer stands while its maker moves", "A: draw h8 B: draw", "h8", game.Draw, game.ByAgreement},
		{"playing on turns a draw down", "h8 A: draw B: h9 draw", "h8h9", "", ""},
		{"draw declined", "B: decline!nothing_to_decline A: draw decline!nothing_to_decline B: decline draw", "", "", ""},
		{"undo needs consent", "h8 A: undo undo!already_asked", "h8", "", ""},
		{"undo needs a turn of one's own", "undo!nothing_to_undo h8 B: undo!nothing_to_undo", "h8", "", ""},
		{"playing on turns an undo down", "h8 A: undo B: h9 undo", "h8h9", "", ""},
		{"an undo lapses when its asker plays on", "h8 h9 A: undo h10 B: undo", "h8h9h10", "", ""},
		{"a draw does not grant an undo", "h8 A: undo B: draw", "h8", "", ""},
		{"an undone point is free", "h8 h9 B: undo A: undo B: a1 A: h9", "h8a1h9", "", ""},
		{"resigning out of turn", "h8 A: resign", "h8", game.WhiteWins, game.ByResignation},
		{"forfeit", "B: forfeit", "", game.BlackWins, game.ByForfeit},
		{"abort before both have acted", "h8 B: abort", "h8", game.NoResult, game.Aborted},
		{"no abort after that, but void", "h8 h9 abort!too_late_to_abort void", "h8h9", game.NoResult, game.Voided},
		{"an unknown action", "castle!invalid_move", "", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := start(t, game.Settings{}).play(c.words).wantMoves(c.moves).wantOutcome(c.result, c.reason)
			if s.Over() && s.Request() != (game.Request{}) {
				t.Errorf("%+v outlives the game", s.Request())
			}
		})
	}
}

func TestOnlyProposalsStandTogether(t *testing.T) {
	draw, undo := game.Request{Kind: game.AskDraw}, game.Request{Kind: game.AskUndo}
	for words, want := range map[string][]game.Request{
		"h8 A: draw undo":                                          {undo},
		"h8 A: draw B: decline A: draw":                            {draw},
		"h8 A: propose_draw propose_undo":                          {draw, undo},
		"h8 A: propose_draw propose_undo B: decline_draw":          {undo},
		"h8 A: propose_draw propose_undo B: propose_undo":          {draw},
		"h8 A: propose_draw propose_undo B: decline":               nil,
		"h8 A: propose_draw propose_undo B: h9":                    nil,
		"A: propose_draw B: decline A: propose_draw!already_asked": nil,
	} {
		if got := start(t, game.Settings{}).play(words).Requests(); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", words, got, want)
		}
	}
	for words, want := range map[string]int{"h8 A: draw retract": 0, "h8 A: propose_draw retract": 1} {
		if got := start(t, game.Settings{Opening: game.Swap2}).play(words).Requests(); len(got) != want {
			t.Errorf("%s: got %v", words, got)
		}
	}
}

func TestRetractTakesBackOnlyAnUnfinishedTurn(t *testing.T) {
	s := start(t, game.Settings{Opening: game.Swap2}).play("retract!nothing_to_undo h8 h9 B: retract!not_your_turn")
	before := s.Revision()
	s.play("retract h10").wantMoves("h8h10")
	if s.Revision() == before {
		t.Error("two positions share a revision")
	}
	s.play("A: h9 retract!not_your_turn B: retract!nothing_to_undo branch a1 retract retract black").wantMoves("h8h10h9")
}

func TestUndoTakesBackAWholeTurnAndTheReplyBegun(t *testing.T) {
	start(t, game.Settings{Opening: game.Swap2}).play("A: h8 h9 h10 B: branch a1 A: undo B: undo").wantMoves("").
		play("A: a1 a2 a3 B: white")
}

func TestResignationAfterASwapLosesForThePerson(t *testing.T) {
	start(t, game.Settings{Opening: game.Swap2}).play("A: h8 h9 h10 B: black resign").wantOutcome(game.WhiteWins, game.ByResignation)
}
