package mine

import (
	"math/rand/v2"
	"time"

	"xobot/game"
	"xobot/game/engine"
)

const (
	// The two sides' power is weakestPower, doubled up to doublings times: they build, and they blunder.
	weakestPower = time.Millisecond / 4
	doublings    = 3
	// scattered stones begin each game, within two points of the centre.
	scattered = 3
	// longestGame is where boards get too crowded for a puzzle.
	longestGame = 50
)

func (m *miner) play(rule game.Rule, random *rand.Rand) (*game.Game, error) {
	g, err := game.New(game.Settings{Rule: rule, Opening: game.NoOpening})
	if err != nil {
		return nil, err
	}
	job := engine.Job{Game: g, Power: weakestPower << random.IntN(doublings+1), Seed: random.Uint64(), Repeatable: true}
	opening := random.Perm(5 * 5)[:scattered]
	for played := 0; played < longestGame && !g.Over(); played++ {
		var actions []game.Action
		if played < scattered {
			point, _ := game.PointAt(game.Centre.Column()-2+opening[played]%5, game.Centre.Row()-2+opening[played]/5)
			actions = []game.Action{{Kind: game.Place, Seat: g.Turn().Seat, Point: point}}
		} else {
			actions, err = m.engine.Play(m.ctx, job)
		}
		if err != nil {
			return nil, err
		}
		for _, action := range actions {
			if err := g.Apply(action); err != nil {
				return nil, err
			}
		}
	}
	return g, nil
}
