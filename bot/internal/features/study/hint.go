package study

import (
	"context"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/job"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/solve"
	"xobot/render"
)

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
	case t.Counts():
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
