package puzzle

import (
	"context"

	"xobot/bot/internal/command"
	"xobot/bot/internal/desk"
	"xobot/bot/internal/table"
	"xobot/bot/internal/think"
	"xobot/game/engine/solve"
)

// The first hint for a move gives its row, and the second its point.
const mostHints = 2

func (a *attempt) hint(c *command.Call) error {
	if !a.takesMoves() {
		return c.Refuse("puzzle_over").Offering(a.nextButton())
	}
	return a.withLine(c, func(a *attempt, c *command.Call) error {
		a.reopen()
		if a.hints = min(a.hints+1, mostHints); a.stake == rated {
			a.stake = hinted
		}
		return a.show(c, false)
	})
}

// reveal shows the rest of a win, which gives the puzzle up if it was open.
func (a *attempt) reveal(c *command.Call) error {
	if !a.takesMoves() {
		return a.repost(c)
	}
	return a.withLine(c, func(a *attempt, c *command.Call) error {
		a.miss = nil
		a.reach(revealed)
		return a.show(c, false)
	})
}

// withLine takes a step that needs to know a win from here.
func (a *attempt) withLine(c *command.Call, then step) error {
	g, err := a.game()
	if err != nil {
		return err
	}
	if len(a.line) > 0 {
		if err := table.CheckFair(c, g); err != nil {
			return err
		}
		a.touch()
		return then(a, c)
	}
	return a.study(c, g, judgingTime, func(ctx context.Context, tools *think.Tools) step {
		win, found := tools.Solver.Solve(ctx, solve.Of(g), desk.Limits(tools, judgingTime))
		return func(a *attempt, c *command.Call) error {
			if !found {
				return c.Refuse("puzzle_too_deep")
			}
			a.line = win.Line
			return a.withLine(c, then)
		}
	})
}

// retry takes a missed move back, or starts a finished puzzle again.
func (a *attempt) retry(c *command.Call) error {
	wasOpen := a.state == solving
	a.reopen()
	return a.show(c, wasOpen)
}

func (a *attempt) repost(c *command.Call) error { return a.show(c, true) }
