package study

import (
	"context"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/job"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/solve"
)

// hintTime is what each of a hint's three searches may take.
const hintTime = 100 * time.Millisecond

// hint answers on the game's own board, so that there is only one to play on, and an opponent knows of it.
func hint(c *command.Call, t *table.Table) error {
	switch {
	case t.ForbidsHelp():
		return fairplay.ErrNoHelp
	case t.Mover().Person != c.Person:
		return t.Refusal(game.NotYourTurn)
	}
	var h tableui.Hint
	var err error
	seed := c.Bot.Rand.Uint64()
	return job.Go(c, job.Spec{Lane: job.Short, Cost: 3 * hintTime, Asks: questionAbout(t.Game)},
		func(ctx context.Context, w job.Worker) { h, err = advise(ctx, w, t.Game, seed) },
		func(c *command.Call) error {
			now := table.State(c.Env, t.ID)
			switch {
			case err != nil:
				return err
			case now == nil || now.Stage != table.Live || now.Revision() != t.Revision():
				return c.Refuse("hint_too_late")
			}
			return h.Show(c, now)
		})
}

func advise(ctx context.Context, w job.Worker, g *game.Game, seed uint64) (h tableui.Hint, err error) {
	if position, limits := solve.Of(g), w.Limits(hintTime); !g.Turn().InOpening {
		var found bool
		if h.Win, found = w.Solver.Solve(ctx, position, limits); found {
			h.Actions = []game.Action{{Kind: game.Place, Point: h.Win.Line[0]}}
			return h, nil
		}
		position.Attacker, limits.OnlyFours = position.Attacker.Other(), true
		h.Threat, _ = w.Solver.Solve(ctx, position, limits)
	}
	// On a budget of nodes, giving way to games makes the hint later and no worse.
	h.Actions, err = w.Engine.Play(ctx, engine.Job{Game: g, Power: hintTime, Seed: seed, Repeatable: true, Pause: w.Pause})
	return h, err
}
