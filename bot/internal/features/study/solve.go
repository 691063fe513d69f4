package study

import (
	"context"
	"fmt"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/desk"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/think"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/game/engine/solve"
)

// Most wins are found at a glance, which needs no message about progress.
const (
	glance    = 250 * time.Millisecond
	longSolve = 10 * time.Second
)

// AdviceCommands gives the commands that help with a position.
func AdviceCommands() command.Registry {
	return command.Registry{
		{Name: "solve", Section: command.Learning, Run: solveMeant, Params: []command.Param{
			{Name: "record", Verbatim: true, Trailed: true},
			{Name: "file", File: true},
			{Name: "rule", Choices: []string{string(game.Classic), string(game.Renju), string(game.Freestyle)}},
			table.Param(),
		}},
		{Name: "prove", Run: solveExhibit, Params: []command.Param{{Name: "exhibit", Rest: true}, {Name: "to", Rest: true}}},
		{Name: "hint", Section: command.Learning, Run: hint, Params: []command.Param{table.Param()}},
	}
}

// solveMeant takes the position from a record, or else from one of the room's games.
func solveMeant(c *command.Call) error {
	if err := table.CheckOffTheClock(c); err != nil {
		return err
	}
	if given, err := withRecord(c, (*upload).solve); given {
		return err
	}
	snapshot, err := table.Find(c)
	switch {
	case command.IsRefusal(err, "no_game"):
		return c.Refuse("nothing_to_solve")
	case err != nil:
		return err
	case snapshot.Contest:
		return c.Refuse("no_help_in_rated")
	case snapshot.Game.Over():
		return c.Refuse("solve_game_over").Offering(c.Button("button.review", fmt.Sprintf("review #%d", snapshot.ID)))
	}
	return solveGame(c, snapshot.Game)
}

// solveExhibit is the button under a game that /show has drawn.
func solveExhibit(c *command.Call) error {
	id, plays := pointedAt(c)
	_, g, err := Exhibit(c, id)
	if err == nil {
		err = table.CheckFair(c, g)
	}
	if err == nil {
		g, err = asAfter(g, plays)
	}
	if err != nil {
		return err
	}
	return solveGame(c, g)
}

// solve will not go by a record that broke off, whose last position is not the one meant.
func (u *upload) solve(c *command.Call) error {
	if u.first == nil || len(u.faults) > 0 && u.faults[0].game == 1 {
		return u.refuse(c)
	}
	return solveGame(c, u.first)
}

func checkMayHelp(c *command.Call, g *game.Game) error {
	if err := table.CheckOffTheClock(c); err != nil {
		return err
	}
	return table.CheckFair(c, g)
}

func solveGame(c *command.Call, g *game.Game) error {
	switch err := checkMayHelp(c, g); {
	case err != nil:
		return err
	case g.Over():
		return c.Refuse("solve_game_over")
	}
	return desk.Quickly(c, glance, func(ctx context.Context, tools *think.Tools) func(*command.Call) error {
		win, found := tools.Solver.Solve(ctx, solve.Of(g), desk.Limits(tools, glance))
		if found {
			return func(c *command.Call) error { return tellSolution(c, g, win, found) }
		}
		return func(c *command.Call) error { return solveAtLength(c, g) }
	})
}

func solveAtLength(c *command.Call, g *game.Game) error {
	return desk.Begin(c, desk.Task{
		Title: c.Label("solve.looking", diagram.Colour(c.Printer, g.Turn().Stone), text.Part("time", c.Duration(longSolve))),
		Cost:  longSolve,
		Work: func(ctx context.Context, tools *think.Tools, progress func(done, total int)) desk.Finish {
			limits, pauses := desk.Limits(tools, longSolve), 0
			limits.Pause = func() {
				pauses++
				progress(pauses, int(longSolve.Milliseconds()))
				tools.Pause()
			}
			win, found := tools.Solver.Solve(ctx, solve.Of(g), limits)
			return func(c *command.Call) error { return tellSolution(c, g, win, found) }
		},
	})
}

func tellSolution(c *command.Call, g *game.Game, win solve.Win, found bool) error {
	// A rated game may have come to this position while the solver ran.
	if err := table.CheckFair(c, g); err != nil {
		return err
	}
	position := solve.Of(g)
	colour, rule := diagram.Colour(c.Printer, position.Attacker), text.Part("rule", c.Text(text.ID("game."+position.Rule)))
	body, board := c.Text("solve.none", colour, rule), diagram.Of(g, true)
	if found {
		var ending chat.Text
		if win.ByFoul {
			ending = c.Text("solve.by_foul", text.Word("point", win.Line[len(win.Line)-1].String()))
		}
		body, board = text.Lines(
			c.Text("solve.wins", colour, rule, text.Count(win.Moves), text.Word("point", win.Line[0].String())),
			c.Text(text.ID("solve."+win.Kind)), ending, text.Plain(desk.Numbered(win.Line)),
		), desk.Line(position, win.Line)
	}
	c.Reply = command.NewReply(command.Public, body)
	c.Reply.Figure = diagram.Figure(c.Printer, board)
	return nil
}
