// Package desk runs study work: within a budget for each person, behind the live games, and with its
// progress shown when it is long.
package desk

import (
	"context"
	"errors"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/think"
	"xobot/game/engine/solve"
)

// Limits gives the solver about so much time on a core, as nodes, so that waiting for the core costs none of it.
func Limits(tools *think.Tools, allowed time.Duration) solve.Limits {
	return solve.Limits{Nodes: max(1, int(allowed.Seconds()*solve.NodesPerSecond)), Pause: tools.Pause}
}

// Quickly is for a handler to return. It runs work that costs under a second, and the handler which that gives
// takes the call. As with command.Slowly, what the first handler wrote is undone, and what it read may have changed.
func Quickly(c *command.Call, cost time.Duration, work func(context.Context, *think.Tools) func(*command.Call) error) error {
	if err := c.Spend(quota.Study, int(cost.Milliseconds())); err != nil {
		return err
	}
	host := c.Host
	return command.Slowly(func(ctx context.Context) (then func(*command.Call) error) {
		switch err := host.Study(ctx, think.Short, func(tools *think.Tools) { then = work(ctx, tools) }); {
		case err == nil:
			return then
		case errors.Is(err, ctx.Err()):
			return func(c *command.Call) error { return c.Refuse("study_crowded_out") }
		default:
			return func(*command.Call) error { return err }
		}
	})
}

// patience is how long work may take in all, waiting for cores included.
const patience = 3 * time.Minute

// Sometime runs work that nobody waits for, and then what that gives as a job. It is dropped if the cores
// stay busy, or the bot stops.
func Sometime(s command.Scope, work func(context.Context, *think.Tools) func(command.Scope) error) {
	host := s.Host
	s.Later(func(ctx context.Context) (then func(command.Scope) error) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		switch err := host.Study(ctx, think.Idle, func(tools *think.Tools) { then = work(ctx, tools) }); {
		case err == nil:
			return then
		case errors.Is(err, ctx.Err()):
			return func(command.Scope) error { return nil }
		default:
			return func(command.Scope) error { return err }
		}
	})
}
