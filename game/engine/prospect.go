package engine

import (
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/search"
)

// mostDeclared is the greatest number that Xobot thinks of declaring.
const mostDeclared = 12

func abs(n int) int { return max(n, -n) }

// evenForBlack is the score that an opening is taken to be even at. The weights come from quick games.
// Under a rule with fouls, Black's attack is easier to find in those than White's defence, so the weights
// overrate Black. The correction is set by judgement.
func evenForBlack(rule game.Rule) int {
	if rule.HasFouls(game.Black) {
		return 45
	}
	return 0
}

// forColour turns a score for Black into one for a colour, or back.
func forColour(colour game.Colour, score int) int {
	if colour == game.White {
		return -score
	}
	return score
}

// prospect scores for Black the position that an opening will end in, so that 0 is even. It expects sound
// stones, a declaration that evens things out, and that White keeps the worst offer.
func (t *thinker) prospect(g *game.Game, b budget) int {
	switch turn := g.Turn(); {
	case t.err != nil:
		return 0
	case turn.Task == game.Swapping:
		return t.prospect(t.skip(g), b)
	case turn.Task == game.Declaring:
		_, score := t.declaration(g, b)
		return score
	case turn.Task == game.Offering:
		return t.offers(g, b)[turn.Left-1].Score
	case t.skip(g).Turn().Task == game.Offering:
		return t.afterBestFourth(g, b)
	case t.offersFollow(g):
		return t.prospect(t.afterSoundStone(g, b), b)
	default:
		return forColour(turn.Stone, t.soundStones(g, 1, b)[0].Score)
	}
}

// declaration gives the number of offers whose worst comes nearest to even, and that offer's score.
func (t *thinker) declaration(g *game.Game, b budget) (count, score int) {
	g = t.imagine(g, declaring(min(g.Turn().Most, mostDeclared)))
	for g.Turn().Task != game.Offering {
		switch {
		case t.err != nil:
			return 1, 0
		case g.Turn().Task == game.Swapping:
			g = t.skip(g)
		default:
			g = t.afterSoundStone(g, b)
		}
	}
	offers := t.offers(g, b)
	evenest := slices.MinFunc(offers, func(a, b search.Option) int { return abs(a.Score) - abs(b.Score) })
	return 1 + slices.Index(offers, evenest), evenest.Score
}

// afterBestFourth gives the prospect after the fourth stone that does best against the offers. It tries a few,
// since one that a short search misjudged would flatter Black.
func (t *thinker) afterBestFourth(g *game.Game, b budget) int {
	const tries = 3
	least := search.Win
	for i, o := range t.soundStones(g, tries, t.share(b, 3)) {
		least = min(least, t.prospect(t.imagine(g, placing(o.Point)), t.share(b, tries-i)))
	}
	return least
}

// afterSoundStone spends a third of a budget on the stone.
func (t *thinker) afterSoundStone(g *game.Game, b budget) *game.Game {
	return t.imagine(g, placing(t.soundStones(g, 1, t.share(b, 3))[0].Point))
}

// soundStones gives the best few points for an opening's next stone.
func (t *thinker) soundStones(g *game.Game, few int, b budget) []search.Option {
	t.load(g)
	var points []game.Point
	for _, c := range t.candidates(g.Turn().Zone) {
		points = append(points, c.Point)
	}
	return t.best(g, points, few, b)
}

// offers gives the best distinct fifth moves, as many as are still due.
func (t *thinker) offers(g *game.Game, b budget) []search.Option {
	t.load(g)
	due := g.Turn().Left
	points := t.distinct(g, slices.Collect(t.position.Near().All()))
	if len(points) < due {
		points = t.distinct(g, allowedPoints(g))
	}
	return t.best(g, points, due, b)
}

// distinct gives those of some points that may all be offered together.
func (t *thinker) distinct(g *game.Game, points []game.Point) []game.Point {
	// Twins lie at the same distances from each colour's stones, so few pairs need the referee.
	type distances [game.White + 1]int
	alike := map[distances][]game.Point{}
	var kept []game.Point
	for _, point := range t.shuffled(points) {
		var key distances
		for _, stone := range g.Moves() {
			columns, rows := point.Column()-stone.Point.Column(), point.Row()-stone.Point.Row()
			key[stone.Colour] += columns*columns + rows*rows
		}
		isTwin := func(other game.Point) bool { return t.imagine(g, offering(other)).CheckPoint(point) != nil }
		if g.CheckPoint(point) == nil && (g.Turn().Left == 1 || !slices.ContainsFunc(alike[key], isTwin)) {
			kept, alike[key] = append(kept, point), append(alike[key], point)
		}
	}
	return kept
}

// best gives the best few of some points for an opening's next stone, the best first, scored for that stone's
// colour so that 0 is even. Ties fall by the seed.
func (t *thinker) best(g *game.Game, points []game.Point, few int, b budget) []search.Option {
	t.load(g)
	options, nodes := t.searcher.Rank(t.ctx, t.position, t.shuffled(points), few, t.limits(b))
	t.nodes += nodes
	for i := range options {
		options[i].Score -= forColour(g.Turn().Stone, evenForBlack(g.Settings().Rule))
	}
	return options
}

func (t *thinker) shuffled(points []game.Point) []game.Point {
	points = slices.Clone(points)
	t.random.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	return points
}
