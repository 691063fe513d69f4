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
func hint(c *command.Call) error {
	asked, err := table.FriendlyTurn(c)
	if err == nil {
		err = checkMayHelp(c, asked.Game)
	}
	if err != nil {
		return err
	}
	seed := c.Host.Rand().Uint64()
	return desk.Quickly(c, 3*hintTime, func(ctx context.Context, tools *think.Tools) func(*command.Call) error {
		a, err := advise(ctx, tools, asked.Game, seed)
		return func(c *command.Call) error {
			if err != nil {
				return err
			}
			if now, _ := table.Load(c.Scope, asked.ID); now.Game == nil || now.Game.Over() || now.Game.Revision() != asked.Game.Revision() {
				return c.Refuse("hint_too_late")
			}
			return a.tell(c, asked)
		}
	})
}

func advise(ctx context.Context, tools *think.Tools, g *game.Game, seed uint64) (a advice, err error) {
	if position, limits := solve.Of(g), desk.Limits(tools, hintTime); !g.Turn().InOpening {
		var found bool
		if a.win, found = tools.Solver.Solve(ctx, position, limits); found {
			a.actions = []game.Action{{Kind: game.Place, Point: a.win.Line[0]}}
			return a, nil
		}
		position.Attacker, limits.OnlyFours = position.Attacker.Other(), true
		a.threat, _ = tools.Solver.Solve(ctx, position, limits)
	}
	tools.Pause()
	a.actions, err = tools.Engine.Play(ctx, engine.Job{Game: g, Power: hintTime, Seed: seed, Repeatable: true})
	return a, err
}

func (a advice) tell(c *command.Call, s table.Snapshot) error {
	lines := []chat.Text{c.Text("hint.heading", text.Name("name", c.Name), text.Word("table", fmt.Sprintf("#%d", s.ID))), a.reason(c.Printer)}
	board := diagram.Of(s.Game, true)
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
		c.Reply.Buttons = [][]chat.Button{{s.MoveButton(c, board.Marks[0].Point)}}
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
