package engine

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine/internal/search"
)

// rival makes its opening decisions without Xobot's opening code.
type rival struct {
	*thinker
	// searches takes Black whenever it may, and searches for its stones, offers and choices. Otherwise all is
	// chance, with stones near the others. Both declare by chance.
	searches bool
}

func (r rival) nodeBudget(nodes int) budget { return budget{nodes: r.nodes + nodes} }

func (r rival) decide(g *game.Game) game.Action {
	turn := g.Turn()
	switch {
	case turn.Task == game.Declaring:
		return game.Action{Kind: game.Declare, Count: 1 + r.random.IntN(min(turn.Most, 8))}
	case turn.Task != game.Swapping:
		return game.Action{Kind: turn.OnPoint, Point: r.point(g)}
	case r.searches:
		return game.Action{Kind: game.TakeColour, Colour: game.Black}
	case turn.Branch != game.NoBranch && r.random.IntN(3) == 0:
		return game.Action{Kind: game.TakeBranch}
	default:
		return game.Action{Kind: game.TakeColour, Colour: game.Black + game.Colour(r.random.IntN(2))}
	}
}

func (r rival) point(g *game.Game) game.Point {
	turn := g.Turn()
	if len(g.Moves()) == 0 {
		return game.Centre
	}
	r.load(g)
	if turn.Task == game.Choosing {
		return r.choice(g.Offers())
	}
	candidates := slices.DeleteFunc(r.candidates(turn.Zone), func(c search.Candidate) bool { return g.CheckPoint(c.Point) != nil })
	switch {
	case len(candidates) == 0:
		points := allowedPoints(g)
		return points[slices.IndexFunc(points, func(p game.Point) bool { return g.CheckPoint(p) == nil })]
	case !r.searches:
		return candidates[r.random.IntN(len(candidates))].Point
	}
	for i := range candidates {
		candidates[i].Bias = r.random.IntN(earlyVariety)
	}
	return r.search(candidates, r.nodeBudget(8000/turn.Left)).Point
}

func (r rival) choice(offers []game.Point) game.Point {
	kept, best := offers[r.random.IntN(len(offers))], -search.Win
	if !r.searches {
		return kept
	}
	for _, offer := range offers {
		r.position.Play(offer)
		if score := r.search(r.candidates(game.Zone{}), r.nodeBudget(8000/len(offers))).Score; score > best {
			kept, best = offer, score
		}
		r.position.Undo()
	}
	return kept
}

// playOpeningAgainst plays an opening between Xobot at 8 ms and a rival, and the rest at one strength for both. It gives
// Xobot's score.
func playOpeningAgainst(b *testing.B, e *Engine, settings game.Settings, searches bool, seed uint64) float64 {
	const nodesPerMove, drawnAt = 1000, 100
	g, err := game.New(settings)
	if err != nil {
		b.Fatal(err)
	}
	xobot := game.Seat(seed % 2)
	r := rival{searches: searches, thinker: &thinker{
		ctx: b.Context(), position: &e.position, searcher: &e.searcher, skill: 1, random: rand.New(rand.NewPCG(seed, 1)),
	}}
	for g.Turn().InOpening && r.err == nil {
		if g.Turn().Seat != xobot {
			g = r.after(g, r.decide(g))
			continue
		}
		actions, err := e.Play(b.Context(), Job{Game: g, Power: 8 * time.Millisecond, Seed: seed, Repeatable: true})
		if err != nil {
			b.Fatal(err)
		}
		for _, action := range actions {
			if g.Turn().InOpening {
				g = r.after(g, action)
			}
		}
	}
	for !g.Over() && len(g.Moves()) < drawnAt && r.err == nil {
		g = r.after(g, r.bestMove(g, r.nodeBudget(nodesPerMove)))
	}
	if r.err != nil {
		b.Fatal(r.err)
	}
	switch g.Outcome().Winner {
	case game.Empty:
		return 0.5
	case g.ColourOf(xobot):
		return 1
	default:
		return 0
	}
}

// BenchmarkOpenings measures what Xobot's opening decisions are worth. It has each seat in half of the games.
func BenchmarkOpenings(b *testing.B) {
	const games = 50
	e := New()
	for _, settings := range []game.Settings{
		{Rule: game.Classic, Opening: game.Swap}, {Rule: game.Classic, Opening: game.Swap2},
		{Rule: game.Renju, Opening: game.RIF}, {Rule: game.Renju, Opening: game.Yamaguchi},
		{Rule: game.Renju, Opening: game.Soosyrv8}, {Rule: game.Renju, Opening: game.Taraguchi10},
	} {
		b.Run(string(settings.Opening), func(b *testing.B) {
			for b.Loop() {
				var random, black float64
				for seed := range uint64(games) {
					random += playOpeningAgainst(b, e, settings, false, seed)
					black += playOpeningAgainst(b, e, settings, true, seed)
				}
				b.ReportMetric(100*random/games, "%random")
				b.ReportMetric(100*black/games, "%black")
			}
		})
	}
}
