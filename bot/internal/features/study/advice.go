package study

import (
	"cmp"
	"context"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/job"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/recordui"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/game/engine/solve"
)

// Most wins are found at a glance, which needs no message about progress.
const (
	glance    = 250 * time.Millisecond
	longSolve = 10 * time.Second
)

// solveMeant takes the position from a record, or else from one of the room's games.
func solveMeant(c *command.Call) error {
	if err := fairplay.CheckOffTheClock(c.Env, c.Speaker); err != nil {
		return err
	}
	if given, err := recordui.With(c, solveUpload); given {
		return err
	}
	t, err := tableui.ResolveGame(c, "nothing_to_solve")
	switch {
	case err != nil:
		return err
	case t.IsLiveWithoutHelp():
		return fairplay.ErrNoHelp
	case t.Game.Over():
		return c.Refuse("solve_game_over").Offering(c.Button("button.review", "review "+t.ID.String()))
	}
	return solveGame(c, t.Game)
}

// solveSaved is the button under a game that /show has drawn.
func solveSaved(c *command.Call, saved savedrecord.Saved) error {
	g, err := notation.After(saved.Game, command.NumberArg[int](c, "to"))
	whole := fairplay.Question{Game: saved.Game, About: fairplay.Given}
	if err = cmp.Or(fairplay.Check(c.Env, c.Speaker, whole), err); err != nil {
		return err
	}
	return solveGame(c, g)
}

func solveUpload(c *command.Call, u *recordui.Upload) error {
	g, err := u.Position(c)
	if err != nil {
		return err
	}
	return solveGame(c, g)
}

func questionAbout(g *game.Game) fairplay.Question {
	return fairplay.Question{Game: g, About: fairplay.LastPosition}
}

func solveGame(c *command.Call, g *game.Game) error {
	if g.Over() {
		// That a move would end a rated game, as a foul does, is help too.
		return cmp.Or[error](fairplay.Check(c.Env, c.Speaker, questionAbout(g)), c.Refuse("solve_game_over"))
	}
	return solveWithin(c, g, job.Spec{Lane: job.Short, Cost: glance})
}

// solveWithin goes on from a glance to a long search, if that has found nothing.
func solveWithin(c *command.Call, g *game.Game, spec job.Spec) error {
	var win solve.Win
	var found bool
	spec.Asks = questionAbout(g)
	return job.Go(c, spec, func(ctx context.Context, w job.Worker) {
		limits, pauses := w.Limits(spec.Cost), 0
		// A glance is too short for most quiet wins, and for shortening those that it would find.
		limits.Quiet = spec.Lane == job.Long
		limits.Pause = func() {
			pauses++
			w.Progress(pauses, int(spec.Cost.Milliseconds()))
			w.Pause()
		}
		win, found = w.Solver.Solve(ctx, solve.Of(g), limits)
	}, func(c *command.Call) error {
		if found || spec.Lane == job.Long {
			return tellSolution(c, g, win, found)
		}
		title := c.Label("solve.looking", diagram.Colour(c.Printer, g.Turn().Stone), text.Part("time", c.Duration(longSolve)))
		return solveWithin(c, g, job.Spec{Lane: job.Long, Cost: longSolve, Progress: job.Progress{Title: title}})
	})
}

func tellSolution(c *command.Call, g *game.Game, win solve.Win, found bool) error {
	position := solve.Of(g)
	colour, rule := diagram.Colour(c.Printer, position.Attacker),
		text.Part("rule", c.Text(text.ID("game."+gametype.Of(position.Rule))))
	body, board := c.Text("solve.none", colour, rule), diagram.Of(g, true)
	if found {
		var ending chat.Text
		if win.ByFoul {
			ending = c.Text("solve.by_foul", text.Word("point", win.Line[len(win.Line)-1].String()))
		}
		body, board = text.Lines(
			c.Text("solve.wins", colour, rule, text.Count(win.Moves), text.Word("point", win.Line[0].String())),
			c.Text(text.ID("solve."+win.Kind)), ending, text.Plain(diagram.Numbered(win.Line)),
		), diagram.Line(position, win.Line)
	}
	c.Reply = diagram.Reply(c.Printer, command.Public, body, board)
	return nil
}
