package game_test

import (
	"errors"
	"testing"

	"xobot/game"
)

func TestOpenings(t *testing.T) {
	const rifStones = "A: h9!first_stone_centre h8 h10!second_stone_zone i9 k8!third_stone_zone j10 "
	const taraguchiStones = "A: a1!first_stone_centre h8 B: h10!second_stone_zone h9 " +
		"A: h11!third_stone_zone j10 B: l8!fourth_stone_zone k8 "
	for _, c := range []struct {
		opening      game.Opening
		words, moves string
		black, next  game.Seat
	}{
		{game.NoOpening, "B: a1!not_your_turn A: a1 a2!not_your_turn B: a1!cell_not_empty " +
			"black!no_swap_now branch!no_branch_now 2!no_declaration_now", "a1", seatA, seatB},
		{game.CentreOpening, "A: h9!first_stone_centre h8 B: a1", "h8a1", seatA, seatA},
		{game.Pro, "A: h9!first_stone_centre h8 B: a1 A: j10!third_stone_zone k8", "h8a1k8", seatA, seatB},
		{game.LongPro, "A: h9!first_stone_centre h8 B: a1 A: e5!third_stone_zone d8", "h8a1d8", seatA, seatB},
		{game.IGCFree, "A: h8 B: k8!second_stone_zone j10 A: f6!third_stone_zone e8", "h8j10e8", seatA, seatB},
		{game.IGCClassic, "A: h8 B: j8!second_stone_zone g7 A: e8!third_stone_zone f6", "h8g7f6", seatA, seatB},
		{game.Swap, "A: a1 a2 a3 B: branch!no_branch_now black", "a1a2a3", seatB, seatA},
		{game.Swap, "A: a1 a2 a3 B: white black!no_swap_now", "a1a2a3", seatA, seatB},
		{game.Swap2, "A: a1 a2 white!no_swap_now a3 black!not_your_turn B: a4", "a1a2a3a4", seatA, seatA},
		{game.Swap2, "A: a1 a2 a3 B: a1!cell_not_empty black A: a4", "a1a2a3a4", seatB, seatB},
		{game.Swap2, "A: a1 a2 a3 B: branch a4 black!no_swap_now a5 A: branch!no_branch_now black", "a1a2a3a4a5", seatA, seatB},
		{game.Swap2, "A: a1 a2 a3 B: branch a4 a5 A: white pass!no_pass_before_6", "a1a2a3a4a5", seatB, seatA},
		{game.Swap2, "A: a1 a2 a3 B: branch a4 a5 A: a6 B: pass", "a1a2a3a4a5a6--", seatB, seatA},
		{
			game.RIF, rifStones + "B: a2 A: h8!cell_not_empty c5 c5!already_offered d5 B: e5!choose_fifth d5 c5",
			"h8i9j10a2d5c5", seatA, seatA,
		},
		{game.RIF, rifStones + "B: black A: a2 B: c5 d5 A: c5", "h8i9j10a2c5", seatB, seatA},
		{
			game.Yamaguchi, rifStones + "a2!declare_first 0!invalid_count 3 B: black A: a2 B: c5 d5 e5 A: e5",
			"h8i9j10a2e5", seatB, seatA,
		},
		{
			game.Soosyrv8, rifStones + "B: a2 c5!declare_first 9!invalid_count 2 A: c5 white!no_swap_now d5 B: d5",
			"h8i9j10a2d5", seatA, seatB,
		},
		{game.Soosyrv8, rifStones + "B: black A: a2 1 B: white A: c5 B: c5", "h8i9j10a2c5", seatA, seatB},
		{game.Taraguchi10, taraguchiStones + "A: m8!fifth_stone_zone l8 B: black", "h8h9j10k8l8", seatB, seatA},
		{
			game.Taraguchi10, taraguchiStones + "A: branch a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 B: black!no_swap_now a7",
			"h8h9j10k8a7", seatA, seatB,
		},
		{
			game.Taraguchi10, "A: h8 B: black A: h9 B: white A: j10 B: black A: k8 B: white A: branch!no_branch_now l8 B: black",
			"h8h9j10k8l8", seatB, seatA,
		},
	} {
		t.Run(string(c.opening)+" "+c.moves, func(t *testing.T) {
			s := start(t, game.Settings{Rule: game.Renju, Opening: c.opening}).play(c.words).wantMoves(c.moves)
			if turn := s.Turn(); turn.InOpening || turn.Seat != c.next || s.SeatOf(game.Black) != c.black || len(s.Offers()) > 0 {
				t.Errorf("turn %+v with seat %d as Black; want normal play by seat %d, with seat %d as Black",
					turn, s.SeatOf(game.Black), c.next, c.black)
			}
		})
	}
}

func TestSymmetricOffers(t *testing.T) {
	for _, c := range []struct {
		name, stones, first, second string
		equivalent                  bool
	}{
		{"the middle column", "h8 h9 h10 h7", "g8", "i8", true},
		{"the long diagonal", "h8 i9 j10 g7", "h9", "i8", true},
		{"a row off the centre, exchanging the stones", "h8 g9 h10 i9", "f8", "f10", true},
		{"a half turn about a point off the centre", "h8 i9 j8 i7", "g10", "k6", true},
		{"an axis between two columns", "h8 h9 i8 i9", "g7", "j7", true},
		{"a half turn about the middle of a square", "h8 h9 i9 i8", "g6", "j11", true},
		{"a half turn and no mirror", "h8 h9 j9 j8", "g6", "k11", true},
		{"a mirror that those stones lack", "h8 h9 j9 j8", "g6", "k6", false},
		{"a mirror that would exchange the colours", "h8 h9 i8 i9", "g7", "g10", false},
		{"a mirror of the board but not of the stones", "h8 h9 i8 i9", "g7", "i7", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := start(t, game.Settings{Rule: game.Renju, Opening: game.RIF}).play(c.stones + " " + c.first)
			err := s.CheckPoint(point(t, c.second))
			refusal, refused := errors.AsType[*game.Refusal](err)
			if refused != c.equivalent || refused && (refusal.Code != game.SymmetricOffer || refusal.Twin.String() != c.first) {
				t.Errorf("%s after %s: %+v; want equivalent: %t", c.second, c.first, refusal, c.equivalent)
			}
		})
	}
}
