package train

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"xobot/game"
	"xobot/game/engine/internal/network"
	"xobot/game/engine/internal/search"
	"xobot/game/engine/lab/duel"
	"xobot/game/engine/lab/elo"
)

// won begins the line about a match that the new network has won.
const won = "  won"

// judge plays the match, unless that is done, and writes its lines of the recipe. It takes the best network as playAndFit does.
func (c Config) judge(ctx context.Context, g generation, bestFile []byte, best *network.Network) error {
	if exists(g.matchFile()) {
		return nil
	}
	candidate, err := duel.ReadModel(g.networkFile(), "")
	if err != nil {
		return err
	}
	rival := search.Linear()
	if best != nil {
		rival = search.With(best)
	}
	pairs, err := duel.Run(ctx, duel.Config{
		A: duel.Side{Model: candidate, Nodes: c.MatchNodes}, B: duel.Side{Model: rival, Nodes: c.MatchNodes},
		Rules: []game.Rule{c.Rule}, Games: c.MatchGames, Parallel: c.Cores, SPRT: c.SPRT, Seed: c.seedOf(g), Log: c.Log,
	})
	if err != nil {
		return err
	}
	verdict := map[elo.Verdict]string{
		elo.Passed: won, elo.Failed: "  did not win", elo.Undecided: "  reached --match-games without deciding",
	}[c.SPRT.Verdict(pairs)]
	return writeWhole(g.matchFile(), fmt.Appendf(nil, "%s its match (--sprt=%g,%g) at %d nodes, in %d games: %s\n  against %s\n",
		verdict, c.SPRT[0], c.SPRT[1], c.MatchNodes, 2*pairs.Count(), pairs, nameOf(bestFile)))
}

// conclude puts a winner in the best network's place, and marks the generation as finished. It can be done twice.
func (c Config) conclude(g generation) error {
	recipe, err1 := readIfAny(g.recipeFile())
	match, err2 := readIfAny(g.matchFile())
	candidate, err3 := readIfAny(g.networkFile())
	recipes, err4 := readIfAny(c.recipeFile())
	losers, err5 := g.resultsSinceLastWin()
	if err := errors.Join(err1, err2, err3, err4, err5); err != nil {
		return err
	}
	result, ending := slices.Concat(recipe, match), "is not written, and the new network is in "+g.networkFile()
	if bytes.HasPrefix(match, []byte(won)) {
		if err := c.replaceBeaten(g, match, candidate); err != nil {
			return err
		}
		added := slices.Concat(losers, result)
		if err := writeWhole(c.recipeFile(), append(bytes.TrimSuffix(recipes, added), added...)); err != nil {
			return err
		}
		ending = "is now the new network"
	}
	c.logf("%s%s %s", result, c.Network, ending)
	return writeWhole(g.resultFile(), result)
}

// replaceBeaten writes a winner over the network that it has beaten. Any other that has come to be there, as by a pull during the
// long run, may be the better one. So that is kept, and the match is void.
func (c Config) replaceBeaten(g generation, match, winner []byte) error {
	present, err := readIfAny(c.Network)
	if err != nil {
		return err
	}
	if bytes.Equal(present, winner) || bytes.Contains(match, []byte(nameOf(present))) {
		return writeWhole(c.Network, winner)
	}
	changed := fmt.Errorf("%s is not the network that the match was against, so it is left as it is; run this again for a new match",
		c.Network)
	return errors.Join(changed, os.Remove(g.matchFile()))
}
