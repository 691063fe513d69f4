package engine

import (
	"cmp"

	"xobot/game"
)

// after gives a copy of the game, with an action by the seat to act applied. A refusal is kept in t.err.
func (t *thinker) after(g *game.Game, action game.Action) *game.Game {
	g = g.Clone()
	action.Seat = g.Turn().Seat
	t.err = cmp.Or(t.err, g.Apply(action))
	return g
}

func takeColour(colour game.Colour) game.Action {
	return game.Action{Kind: game.TakeColour, Colour: colour}
}

func declare(count int) game.Action { return game.Action{Kind: game.Declare, Count: count} }

func offer(point game.Point) game.Action { return game.Action{Kind: game.Offer, Point: point} }

// afterAnyAction gives the game after any stone, colour or declaration, to see what the opening asks next.
func (t *thinker) afterAnyAction(g *game.Game) *game.Game {
	switch turn := g.Turn(); turn.Task {
	case game.Declaring:
		return t.after(g, declare(1))
	case game.Swapping:
		return t.after(g, takeColour(turn.Stone))
	default:
		return t.after(g, game.Action{Kind: turn.OnPoint, Point: allowedPoints(g)[0]})
	}
}

// beforeOffers reports whether the opening goes on with something other than an offer.
func (t *thinker) beforeOffers(g *game.Game) bool {
	return g.Turn().InOpening && g.Turn().Task != game.Offering && t.err == nil
}

// swapFollows reports whether the opponent may swap once the present turn is done.
func (t *thinker) swapFollows(g *game.Game) bool {
	for seat := g.Turn().Seat; g.Turn().Seat == seat && t.beforeOffers(g); {
		g = t.afterAnyAction(g)
	}
	return g.Turn().Task == game.Swapping
}

// offersFollow reports whether the opening leads to offers without a branch.
func (t *thinker) offersFollow(g *game.Game) bool {
	for t.beforeOffers(g) {
		g = t.afterAnyAction(g)
	}
	return g.Turn().Task == game.Offering
}

// allowedPoints lists those that the opening allows for the next stone or offer.
func allowedPoints(g *game.Game) []game.Point {
	points := make([]game.Point, 0, game.Points)
	board, zone := g.Board(), g.Turn().Zone
	for point := range game.Point(game.Points) {
		if board[point] == game.Empty && zone.Contains(point) {
			points = append(points, point)
		}
	}
	return points
}
