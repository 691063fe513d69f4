package calibrate

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"
	"time"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/record"
)

// A game begins with up to leastStones stones scattered over a square, whose centre is up to drift from the board's.
const (
	square = 5
	drift  = 2
)

// selfPlay gives games without end. Each side draws its own power, so most are between unequal players.
func (c Config) selfPlay(ctx context.Context) iter.Seq2[finished, error] {
	return func(yield func(finished, error) bool) {
		e, random := engine.New(), rand.New(rand.NewPCG(c.Seed, 1))
		for more := true; more; {
			more = yield(c.play(ctx, e, random))
		}
	}
}

func (c Config) play(ctx context.Context, e *engine.Engine, random *rand.Rand) (finished, error) {
	g, err := game.New(game.Settings{Rule: c.Rule, Opening: game.NoOpening})
	if err != nil {
		return finished{}, err
	}
	powers := [2]time.Duration{c.Powers[random.IntN(len(c.Powers))], c.Powers[random.IntN(len(c.Powers))]}
	opening, seed := scatter(random), random.Uint64()
	for played := 0; !g.Over(); played++ {
		seat := g.Turn().Seat
		var actions []game.Action
		if played < len(opening) {
			actions = []game.Action{{Kind: game.Place, Seat: seat, Point: opening[played]}}
		} else if actions, err = e.Play(ctx, engine.Job{Game: g, Power: powers[seat], Seed: seed, Repeatable: true}); err != nil {
			return finished{}, err
		}
		for _, action := range actions {
			if err := g.Apply(action); err != nil {
				return finished{}, err
			}
		}
	}
	return finished{g.Moves(), g.Outcome().Winner}, nil
}

func scatter(random *rand.Rand) []game.Point {
	corner := func(centre int) int { return centre - square/2 - drift + random.IntN(2*drift+1) }
	column, row := corner(game.Centre.Column()), corner(game.Centre.Row())
	points := make([]game.Point, 2+random.IntN(leastStones-1))
	for i, cell := range random.Perm(square * square)[:len(points)] {
		points[i], _ = game.PointAt(column+cell%square, row+cell/square)
	}
	return points
}

// read gives the games of a file that has one a line: its result, and then its moves. It leaves out those whose result is
// "unknown", and those with an illegal move.
func (c Config) read(content string) iter.Seq2[finished, error] {
	winners := map[string]game.Colour{"black": game.Black, "white": game.White, "draw": game.Empty}
	return func(yield func(finished, error) bool) {
		for i, line := range strings.Split(strings.ToLower(content), "\n") {
			words := strings.Fields(line)
			if len(words) == 0 || words[0] == "unknown" {
				continue
			}
			winner, known := winners[words[0]]
			if !known {
				yield(finished{}, fmt.Errorf("%s: line %d begins with %q, not black, white, draw or unknown", c.From, i+1, words[0]))
				return
			}
			for judged := range record.Judge(strings.NewReader(strings.Join(words[1:], " ")), c.Rule) {
				if judged.Fault == nil && !yield(finished{judged.Game.Moves(), winner}, nil) {
					return
				}
			}
		}
	}
}
