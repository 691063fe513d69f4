package engine

import (
	"xobot/game"
	"xobot/game/engine/internal/pattern"
	"xobot/game/engine/internal/position"
	"xobot/game/engine/internal/search"
)

// Each move gets a random bias of up to variety, so that near-equal moves take turns. It is greater for
// the first stones, where there are many such moves and a line that won once must not work again.
const (
	variety      = 6
	earlyVariety = 24
	earlyStones  = 10
)

// move decides on a stone that is simply to be good, or on what to do when there is none to play.
func (t *thinker) move(g *game.Game, b budget) game.Action {
	if g.Board() == (game.Board{}) {
		return place(t.shuffledNearby(g, 1)[0])
	}
	return t.bestMove(g, b)
}

func place(point game.Point) game.Action { return game.Action{Kind: game.Place, Point: point} }

func (t *thinker) bestMove(g *game.Game, b budget) game.Action {
	t.load(g)
	if t.onlyBlockIsFoul() {
		return game.Action{Kind: game.Resign}
	}
	// The candidates are listed before any line is hidden, so that even the lowest skill never plays a foul.
	candidates := t.candidates(g.Turn().Zone)
	if len(candidates) == 0 {
		return game.Action{Kind: game.Pass}
	}
	spread := variety
	if len(g.Moves()) < earlyStones {
		spread = earlyVariety
	}
	for i := range candidates {
		candidates[i].Bias = t.random.IntN(spread + t.skill.Noise())
	}
	if t.skill < 1 {
		t.skill.HideLines(t.position, t.random)
	}
	return place(t.search(candidates, b).Point)
}

func (t *thinker) load(g *game.Game) {
	var stones game.Moves
	if setup := g.Settings().Setup; setup != nil {
		stones = position.StonesOf(&setup.Stones)
	}
	t.position.Load(g.Settings().Rule, append(stones, g.Moves()...), g.Turn().Stone)
}

func (t *thinker) onlyBlockIsFoul() bool {
	p, us := t.position, t.position.Side()
	for block := range p.Points(us.Other(), pattern.MakesFive).All() {
		if !p.Forbidden(us, block) {
			return false
		}
	}
	return p.Count(us.Other(), pattern.MakesFive) > 0 && p.Count(us, pattern.MakesFive) == 0
}

// candidates lists the legal moves in a zone that are near the stones, or failing that all of them.
func (t *thinker) candidates(zone game.Zone) []search.Candidate {
	p := t.position
	candidates := make([]search.Candidate, 0, game.Points)
	for _, points := range [...]position.Set{p.Near(), p.Empty()} {
		for point := range points.All() {
			if zone.Contains(point) && !p.Forbidden(p.Side(), point) {
				candidates = append(candidates, search.Candidate{Point: point})
			}
		}
		if len(candidates) > 0 {
			break
		}
	}
	return candidates
}
