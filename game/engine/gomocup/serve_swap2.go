package gomocup

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"xobot/game"
)

// The numbers of stones at which Swap2 has a choice of colour.
const (
	firstChoice  = 3
	secondChoice = 5
)

// swap2 answers SWAP2BOARD.
func (s *server) swap2(ctx context.Context) (string, error) {
	var given board
	if err := s.readStones(ctx, func(line string) error { return given.add(line, own) }); err != nil {
		return "", err
	}
	actions, err := s.swap2Turn(ctx, given)
	if err != nil {
		return "", err
	}
	var points []string
	for _, action := range actions {
		if action.Kind == game.Place {
			given = append(given, stone{point: action.Point})
			points = append(points, formatPoint(action.Point))
		}
	}

	// The colours may still be the opponent's to choose, but if a TURN comes next, it has the next stone's.
	for i := range given {
		given[i].owner = own
		if i%2 == len(given)%2 {
			given[i].owner = opponents
		}
	}
	s.board, s.hasMoved = given, true
	return cmp.Or(strings.Join(points, " "), swapAnswer), nil
}

func (s *server) swap2Turn(ctx context.Context, given board) ([]game.Action, error) {
	if n := len(given); n != 0 && n != firstChoice && n != secondChoice {
		return nil, fmt.Errorf("SWAP2BOARD takes 0, 3 or 5 stones, not %d", n)
	}
	settings, err := s.settings(game.Swap2)
	if err != nil {
		return nil, err
	}
	var plays []game.Action
	seat := game.First
	for i, stone := range given {
		if i == firstChoice {
			seat = game.Second
			plays = append(plays, game.Action{Kind: game.TakeBranch, Seat: seat})
		}
		plays = append(plays, game.Action{Kind: game.Place, Seat: seat, Point: stone.point})
	}
	g, err := game.Replay(settings, plays)
	if err != nil {
		return nil, err
	}
	return s.think(ctx, g)
}
