package engine

import (
	"math/bits"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
)

const (
	// evenMargin is the greatest score at which neither colour is thought better.
	evenMargin = 25
	// An opening stone that is placed freely lies within looseSpread of the one before, and the stone that
	// has to even things out is the best of evenTries within evenSpread.
	looseSpread = 3
	evenSpread  = 5
	evenTries   = 32
	// fourthTries is how many good fourth stones are tried against the offers that they allow.
	fourthTries = 6
)

// isOpeningDecision reports whether the next action depends on the opening rule, and is not simply the best move.
func (t *thinker) isOpeningDecision(g *game.Game) bool {
	return g.Turn().Task != game.Placing || t.swapFollows(g) || t.offersFollow(g)
}

// decide chooses an opening's next action, or all its offers.
func (t *thinker) decide(g *game.Game, b budget) []game.Action {
	switch g.Turn().Task {
	case game.Swapping:
		return []game.Action{t.swap(g, t.share(b, 2))}
	case game.Declaring:
		count, _ := t.declaration(g, b)
		return []game.Action{declare(count)}
	case game.Offering:
		// The order would tell the opponent which is the worst.
		offers := t.offers(g, b)
		actions := make([]game.Action, len(offers))
		for i, from := range t.random.Perm(len(offers)) {
			actions[i] = offer(offers[from].Point)
		}
		return actions
	case game.Choosing:
		offers := t.best(g, g.Offers(), len(g.Offers()), t.share(b, 2))
		return []game.Action{{Kind: game.Choose, Point: offers[len(offers)-1].Point}}
	default:
		return []game.Action{place(t.stone(g, b))}
	}
}

// swap takes the better colour, or the branch where that scores higher.
func (t *thinker) swap(g *game.Game, b budget) game.Action {
	turn, branch := g.Turn(), game.Action{Kind: game.TakeBranch}
	if turn.Branch == game.OfferTen && t.openingScore(t.after(g, branch), b) > evenMargin {
		return branch
	}
	// Whoever must even out the position for a further swap can at best succeed, so that is left to the opponent.
	kept := t.after(g, takeColour(turn.Stone))
	if t.swapFollows(kept) {
		return takeColour(turn.Stone.Other())
	}
	switch score := t.openingScore(kept, b); {
	case turn.Branch == game.PlaceTwo && abs(score) <= evenMargin && t.random.IntN(2) == 0:
		return branch
	case score > 0:
		return takeColour(game.Black)
	default:
		return takeColour(game.White)
	}
}

// stone finds one that leaves the opponent little to gain by a swap or, with no swap to come, by the offers.
func (t *thinker) stone(g *game.Game, b budget) game.Point {
	turn, next := g.Turn(), t.afterAnyAction(g)
	if turn.Left > 1 || len(g.Moves()) == 0 {
		return t.shuffledNearby(g, looseSpread)[0]
	}
	if next.Turn().Task == game.Declaring {
		b = t.share(b, 2)
	}
	worth := func(score int) int { return -abs(score) }
	if !t.swapFollows(g) {
		worth = func(score int) int { return forColour(turn.Stone, score) }
	}
	var points []game.Point
	if turn.Stone == game.White && t.offersFollow(g) {
		// Only a good fourth stone leaves Black so few good moves that the offers can use them up.
		for _, o := range t.bestStones(g, fourthTries, t.share(b, 4)) {
			points = append(points, o.Point)
		}
	} else {
		// Where a zone leaves few points, trying only half of them keeps one opening from coming every time.
		points = t.shuffledNearby(g, evenSpread)
		points = points[:min(evenTries, (len(points)+1)/2)]
	}
	return t.bestByHalving(g, points, worth, b)
}

// bestByHalving picks the stone whose opening score is worth most. Each round drops the worse half, so most of the
// budget goes to those that matter.
func (t *thinker) bestByHalving(g *game.Game, points []game.Point, worth func(score int) int, b budget) game.Point {
	field := make([]search.Option, len(points))
	for i, point := range points {
		field[i].Point = point
	}
	for rounds := bits.Len(uint(len(field) - 1)); rounds > 0; rounds-- {
		round := t.share(b, rounds)
		for i, o := range field {
			score := t.openingScore(t.after(g, place(o.Point)), t.share(round, len(field)-i))
			field[i].Score = worth(score) + t.random.IntN(variety)
		}
		slices.SortStableFunc(field, search.BestFirst)
		field = field[:(len(field)+1)/2]
	}
	return field[0].Point
}

// shuffledNearby shuffles the allowed points, and puts first those within a spread of the last stone, or on an
// empty board of the centre.
func (t *thinker) shuffledNearby(g *game.Game, spread int) []game.Point {
	anchor, points := game.Centre, t.shuffled(allowedPoints(g))
	if moves := g.Moves(); len(moves) > 0 {
		anchor = moves[len(moves)-1].Point
	}
	slices.SortStableFunc(points, func(p, q game.Point) int {
		return max(position.Distance(p, anchor), spread) - max(position.Distance(q, anchor), spread)
	})
	return points
}
