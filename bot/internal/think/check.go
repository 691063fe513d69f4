package think

import (
	"errors"
	"fmt"

	"xobot/game"
)

// checkTurn replays a worker's answer on a copy of an untimed game. It gives the actions if they are one whole
// legal turn that does not throw the game away.
func checkTurn(g *game.Game, plays []play) ([]game.Action, error) {
	g = g.Clone()
	seat := g.Turn().Seat
	goesOn := func() bool { return !g.Over() && g.Turn().Seat == seat }
	var actions []game.Action
	for _, p := range plays {
		if !goesOn() {
			return nil, errors.New("it played on after its turn")
		}
		if p == play(game.Resign) && !onlyBlocksAreFouls(g) || p == play(game.Pass) && hasPlayablePoint(g) {
			return nil, fmt.Errorf("it had no need to %s", p)
		}
		action, err := p.apply(g)
		if err != nil {
			return nil, err
		}
		// Black can always pass or resign instead.
		if outcome := g.Outcome(); action.Kind != game.Resign && outcome.Winner == g.ColourOf(seat.Other()) {
			return nil, fmt.Errorf("%q is a foul (%s)", p, outcome.Reason)
		}
		actions = append(actions, action)
	}
	if goesOn() {
		return nil, errors.New("it did not finish its turn")
	}
	return actions, nil
}

// foulsApply reports whether the next stone can be a foul.
func foulsApply(g *game.Game) bool {
	return g.Settings().Rule.HasFouls(g.Turn().Stone) && !g.Turn().InOpening
}

// playable reports whether the next stone can go on a point without a foul.
func playable(g *game.Game, point game.Point) bool {
	board := g.Board()
	return board[point] == game.Empty && (!foulsApply(g) || board.Foul(point) == game.NoFoul)
}

func hasPlayablePoint(g *game.Game) bool {
	for point := range game.Point(game.Points) {
		if playable(g, point) {
			return true
		}
	}
	return false
}

func mustPassOrResign(g *game.Game) bool {
	return foulsApply(g) && (onlyBlocksAreFouls(g) || !hasPlayablePoint(g))
}

// onlyBlocksAreFouls reports whether the opponent threatens five, and the mover can neither block nor win first.
func onlyBlocksAreFouls(g *game.Game) bool {
	board := g.Board()
	makesFive := func(point game.Point, colour game.Colour) bool {
		return board[point] == game.Empty && g.Settings().Rule.WinningLine(&board, point, colour) != nil
	}
	mover, threatened := g.Turn().Stone, false
	for point := range game.Point(game.Points) {
		threat := makesFive(point, mover.Other())
		if makesFive(point, mover) || threat && playable(g, point) {
			return false
		}
		threatened = threatened || threat
	}
	return threatened
}
