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
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/solve"
	"xobot/render"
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
	if given, err := withRecord(c, (*upload).solve); given {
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
	g, err := asAfter(saved.Game, command.NumberArg[int](c, "to"))
	if err = cmp.Or(fairplay.CheckPosition(c.Env, c.Speaker, saved.Game), err); err != nil {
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
	return cmp.Or(fairplay.CheckOffTheClock(c.Env, c.Speaker), fairplay.CheckPosition(c.Env, c.Speaker, g))
}

func solveGame(c *command.Call, g *game.Game) error {
	switch err := checkMayHelp(c, g); {
	case err != nil:
		return err
	case g.Over():
		return c.Refuse("solve_game_over")
	}
	return solveWithin(c, g, job.Spec{Lane: job.Short, Cost: glance})
}

// solveWithin goes on from a glance to a long search, if that has found nothing.
func solveWithin(c *command.Call, g *game.Game, spec job.Spec) error {
	var win solve.Win
	var found bool
	return job.Go(c, spec, func(ctx context.Context, w job.Worker) {
		limits, pauses := w.Limits(spec.Cost), 0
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
	// A rated game may have come to this position while the solver ran.
	if err := fairplay.CheckPosition(c.Env, c.Speaker, g); err != nil {
		return err
	}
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

// hintTime is what each of a hint's three searches may take.
const hintTime = 100 * time.Millisecond

// advice is what Xobot would do in someone's place, and why.
type advice struct {
	actions []game.Action
	// win is the mover's forced win, and threat the one by fours that the opponent would have if it were
	// their turn. Each has no Line if none was found.
	win, threat solve.Win
}

// hint answers in public, so that an opponent knows of it.
func hint(c *command.Call, t *table.Table) error {
	switch {
	case t.ForbidsHelp():
		return fairplay.ErrNoHelp
	case t.Mover().Person != c.Person:
		return t.Refusal(game.NotYourTurn)
	}
	err := checkMayHelp(c, t.Game)
	if err != nil {
		return err
	}
	var a advice
	seed := c.Bot.Rand.Uint64()
	return job.Go(c, job.Spec{Lane: job.Short, Cost: 3 * hintTime},
		func(ctx context.Context, w job.Worker) { a, err = advise(ctx, w, t.Game, seed) },
		func(c *command.Call) error {
			now := table.State(c.Env, t.ID)
			switch {
			case err != nil:
				return err
			case now == nil || now.Stage != table.Live || now.Revision() != t.Revision():
				return c.Refuse("hint_too_late")
			}
			return a.tell(c, now)
		})
}

func advise(ctx context.Context, w job.Worker, g *game.Game, seed uint64) (a advice, err error) {
	if position, limits := solve.Of(g), w.Limits(hintTime); !g.Turn().InOpening {
		var found bool
		if a.win, found = w.Solver.Solve(ctx, position, limits); found {
			a.actions = []game.Action{{Kind: game.Place, Point: a.win.Line[0]}}
			return a, nil
		}
		position.Attacker, limits.OnlyFours = position.Attacker.Other(), true
		a.threat, _ = w.Solver.Solve(ctx, position, limits)
	}
	w.Pause()
	a.actions, err = w.Engine.Play(ctx, engine.Job{Game: g, Power: hintTime, Seed: seed, Repeatable: true})
	return a, err
}

func (a advice) tell(c *command.Call, t *table.Table) error {
	lines := []chat.Text{c.Text("hint.heading", text.Name("name", c.Name), tableui.Number(t)), a.reason(c.Printer)}
	board := diagram.Of(t.Game, true)
	for _, action := range a.actions {
		label := string(rune('A' + len(board.Marks)))
		if action.Kind == game.Place || action.Kind == game.Offer || action.Kind == game.Choose {
			board.Marks = append(board.Marks, render.Mark{Point: action.Point, Label: label})
		}
		if action.Kind != game.TakeBranch {
			lines = append(lines, c.Text(text.ID("hint."+action.Kind), text.Word("point", action.Point.String()), text.Word("mark", label),
				diagram.Colour(c.Printer, action.Colour), text.Int("number", action.Count)))
		}
	}
	c.Reply = command.NewReply(command.Public, text.Lines(lines...))
	if len(board.Marks) > 0 {
		c.Reply.Figure = diagram.Figure(c.Printer, board)
	}
	if len(a.actions) == 1 && len(board.Marks) == 1 {
		point := board.Marks[0].Point.String()
		c.Reply.Buttons = [][]chat.Button{{tableui.OwnButton(c, t, c.Label("button.put", text.Word("point", point)), "move "+point)}}
	}
	return nil
}

func (a advice) reason(p *text.Printer) chat.Text {
	switch {
	case a.win.Moves == 1 && !a.win.ByFoul:
		return p.Text("hint.five")
	case a.win.Moves > 0:
		return p.Text(text.ID("hint."+a.win.Kind), text.Count(a.win.Moves))
	case a.threat.Moves == 1 && !a.threat.ByFoul:
		return p.Text("hint.four_against")
	case a.threat.Moves > 0:
		return p.Text("hint.threat_against", text.Word("point", a.threat.Line[0].String()))
	default:
		return nil
	}
}
