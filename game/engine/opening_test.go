package engine

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/sharedtest"
)

func opened(t *testing.T, rule game.Rule, opening game.Opening, stones string) *game.Game {
	t.Helper()
	var actions []game.Action
	for name := range strings.FieldsSeq(stones) {
		p, _ := game.ParsePoint(name)
		actions = append(actions, game.Action{Kind: game.Place, Point: p})
	}
	g, err := game.Replay(game.Settings{Rule: rule, Opening: opening}, actions)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func answer(t *testing.T, e *Engine, g *game.Game, seed uint64) *game.Game {
	t.Helper()
	actions, err := e.Play(t.Context(), Job{Game: g, Power: 8 * time.Millisecond, Seed: seed, Repeatable: true})
	if err == nil {
		g, err = game.Replay(g.Settings(), append(g.Clone().Plays(), actions...))
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestTakesTheBetterColour(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	e := New()
	for stones, want := range map[string]game.Colour{"h8 a1 i8": game.Black, "a1 h8 o14": game.White} {
		for seed := range uint64(3) {
			g := answer(t, e, opened(t, game.Classic, game.Swap2, stones), seed)
			if got := g.ColourOf(game.Second); got != want || g.Turn().InOpening {
				t.Errorf("after %s it holds %s in %s, want %s", stones, got, g.Moves(), want)
			}
		}
	}
}

func TestOwnOpeningsVaryAndAreNearEven(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	e, seen, total := New(), map[string]bool{}, 0
	judge := thinker{ctx: t.Context(), position: &e.position, searcher: &e.searcher, skill: 1, random: rand.New(rand.NewPCG(1, 1))}
	const openings = 20
	for seed := range uint64(openings) {
		g := answer(t, e, opened(t, game.Classic, game.Swap2, ""), seed)
		seen[g.Moves().String()] = true
		total += abs(judge.openingScore(g, budget{nodes: judge.nodes + 2000}))
	}
	lopsided := abs(judge.openingScore(opened(t, game.Classic, game.Swap2, "h8 a1 i8"), budget{nodes: judge.nodes + 2000}))
	if len(seen) < openings || total/openings > lopsided/4 {
		t.Errorf("%d different openings of %d, off even by %d on average; a lopsided one scores %d",
			len(seen), openings, total/openings, lopsided)
	}
}

func TestKeepsTheWorstOffer(t *testing.T) {
	t.Parallel()
	g := opened(t, game.Renju, game.RIF, "h8 i9 j6")
	for _, a := range []game.Action{
		{Kind: game.Place, Seat: game.Second, Point: game.Centre + 2*game.Size - 3},
		{Kind: game.Offer, Point: game.Centre - game.Size + 1},
		{Kind: game.Offer, Point: 0},
	} {
		if err := g.Apply(a); err != nil {
			t.Fatal(err)
		}
	}
	if moves := answer(t, New(), g, 1).Moves(); moves[4].Point != 0 {
		t.Errorf("it kept the three and not a1: %s", moves)
	}
}

func TestOffersTwentyDistinctMovesInASymmetricOpening(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	g := opened(t, game.Renju, game.Yamaguchi, "h8 h9 i9")
	for _, a := range []game.Action{
		{Kind: game.Declare, Count: 20},
		{Kind: game.Place, Seat: game.Second, Point: game.Centre + 1},
	} {
		if err := g.Apply(a); err != nil {
			t.Fatal(err)
		}
	}
	if offers := answer(t, New(), g, 1).Offers(); len(offers) != 20 {
		t.Errorf("offered %v", offers)
	}
}

func then(t *testing.T, g *game.Game, actions ...game.Action) *game.Game {
	t.Helper()
	var referee thinker
	for _, action := range actions {
		g = referee.after(g, action)
	}
	if referee.err != nil {
		t.Fatal(referee.err)
	}
	return g
}

// Kagetsu is a known win for Black and Suisei for White.
const kagetsu, suisei = "h8 h9 i9", "h8 i9 f6"

func TestSwapsInRenju(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	e := New()
	for _, c := range []struct {
		name string
		game *game.Game
		want game.Colour
	}{
		{"RIF, Kagetsu", opened(t, game.Renju, game.RIF, kagetsu), game.Black},
		{"RIF, Suisei", opened(t, game.Renju, game.RIF, suisei), game.White},
		{"Yamaguchi, Kagetsu with 1", then(t, opened(t, game.Renju, game.Yamaguchi, kagetsu), declare(1)), game.Black},
		{"Yamaguchi, Kagetsu with 20", then(t, opened(t, game.Renju, game.Yamaguchi, kagetsu), declare(20)), game.White},
		{"Soosyrv-8 keeps the last swap", opened(t, game.Renju, game.Soosyrv8, kagetsu), game.Black},
		{"Taraguchi-10 keeps the next swap", opened(t, game.Renju, game.Taraguchi10, "h8"), game.Black},
	} {
		for seed := range uint64(3) {
			if g := answer(t, e, c.game, seed); g.ColourOf(game.Second) != c.want {
				t.Errorf("%s: it holds %s in %s", c.name, g.ColourOf(game.Second), g.Moves())
			}
		}
	}
}

// A slow machine searches fewer nodes in the same time.
func TestRIFOpeningScoresHoldOnAnyBudget(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	e := New()
	for nodes := 12_000; nodes <= 32_000; nodes += 4000 {
		for stones, better := range map[string]game.Colour{kagetsu: game.Black, suisei: game.White} {
			judge := thinker{ctx: t.Context(), position: &e.position, searcher: &e.searcher, skill: 1, random: rand.New(rand.NewPCG(1, 1))}
			score := judge.openingScore(opened(t, game.Renju, game.RIF, stones), budget{nodes: nodes})
			if forColour(better, score) < 0 {
				t.Errorf("%s scores %d for Black on %d nodes", stones, score, nodes)
			}
		}
	}
}

func TestDeclaresMoreWhereBlackIsStronger(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	e := New()
	for seed := range uint64(3) {
		asWhite := func(stones string) *game.Game {
			return answer(t, e, then(t, opened(t, game.Renju, game.Soosyrv8, stones), takeColour(game.White)), seed)
		}
		if strong, weak := asWhite(kagetsu), asWhite(suisei); strong.Declared() <= weak.Declared() {
			t.Errorf("it declared %d in %s and %d in %s", strong.Declared(), strong.Moves(), weak.Declared(), weak.Moves())
		}
	}
}

func TestOffersTenOnlyAfterAWeakFourthStone(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	e := New()
	for stones, want := range map[string]int{kagetsu + " k5": 10, suisei + " g7": 0} {
		g := opened(t, game.Renju, game.Taraguchi10, "")
		for name := range strings.FieldsSeq(stones) {
			p, _ := game.ParsePoint(name)
			g = then(t, g, place(p))
		}
		if offers := answer(t, e, g, 1).Offers(); len(offers) != want {
			t.Errorf("after %s it offered %v", stones, offers)
		}
	}
}
