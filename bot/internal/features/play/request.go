package play

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// request is something that a player can ask of the other. The command that asks, and grants, has the name of its kind.
type request struct {
	decline                       game.ActionKind
	pending, granted, declined    text.ID
	grantButton, declineOneButton text.ID
	// onlyThis answers someone who declines the other kind.
	onlyThis text.ID
}

var requests = map[game.ActionKind]request{
	game.AskDraw: {
		game.DeclineDraw, "request.draw", "result.agreement", "request.draw_declined", "button.accept_draw", "button.decline_draw",
		"request.only_draw",
	},
	game.AskUndo: {
		game.DeclineUndo, "request.undo", "request.undo_granted", "request.undo_declined", "button.allow_undo", "button.decline_undo",
		"request.only_undo",
	},
}

func requestParam() command.Param {
	return command.Param{Name: "request", Choices: command.Choices(game.AskDraw, game.AskUndo)}
}

// requestsTo gives the games in which the opponent has asked the speaker something.
func requestsTo(c *command.Call) []*table.Table {
	return list.Filter(tableui.GamesHere(c), func(t *table.Table) bool { return t.AskedOf(c.Person) != nil })
}

// grant agrees to the opponent's request, and asks which if there are several.
func grant(c *command.Call, t *table.Table) error {
	asked := t.AskedOf(c.Person)
	if len(asked) == 1 {
		return act(c, t, game.Action{Kind: asked[0]})
	}
	return c.Refuse("which_request").Asking(list.Map(asked, func(kind game.ActionKind) chat.Button {
		return tableui.OwnButton(c, t, c.Label(requests[kind].grantButton), grantLine(kind))
	}), 2)
}

// grantLine is for buttons, which outlive their request. The command that asks would then make a new one.
func grantLine(kind game.ActionKind) string { return "grant " + string(kind) }

func grantNamed(c *command.Call, t *table.Table) error {
	kind := game.ActionKind(c.Arg("request"))
	if !slices.Contains(t.AskedOf(c.Person), kind) {
		return c.Refuse("stale_button")
	}
	return act(c, t, game.Action{Kind: kind})
}

// refuseUnasked is for a player who accepts when nothing is asked of them.
func refuseUnasked(c *command.Call, code command.Code, t *table.Table) *command.Refusal {
	return command.RefuseWith(code, c.Text("request.none", tableui.Number(t)))
}

// turnDown declines the request that a call names, or else all.
func turnDown(c *command.Call, t *table.Table) error {
	kind, meant := game.Decline, game.ActionKind(c.Arg("request"))
	if named, ok := requests[meant]; ok {
		if asked := t.AskedOf(c.Person); len(asked) > 0 && !slices.Contains(asked, meant) {
			return command.RefuseWith(command.Code(game.NothingToDecline), c.Text(requests[asked[0]].onlyThis))
		}
		kind = named.decline
	}
	return t.Act(c.Speaker, c.Stamp, game.Action{Kind: kind})
}

func (b board) isAsked(kind game.ActionKind) bool {
	return slices.ContainsFunc(b.Game.Requests(), func(r game.Request) bool { return r.Kind == kind })
}

// requestLines tell what has been answered, and what is still asked.
func (b board) requestLines() (lines chat.Text) {
	for _, answer := range b.Game.Answers() {
		said := requests[answer.Kind].declined
		if answer.Granted {
			said = requests[answer.Kind].granted
		}
		lines = text.Lines(lines, b.Text(said, b.name("name", b.At(answer.By.Other()))))
	}
	for _, asked := range b.Game.Requests() {
		lines = text.Lines(lines, b.Text(requests[asked.Kind].pending, b.name("name", b.At(asked.By))))
	}
	return lines
}

func (b board) requestButtons() (row []chat.Button) {
	for _, asked := range b.Game.Requests() {
		decline := text.ID("button.decline")
		if len(b.Game.Requests()) > 1 {
			decline = requests[asked.Kind].declineOneButton
		}
		row = append(row, b.onTurn(requests[asked.Kind].grantButton, grantLine(asked.Kind)),
			b.onTurn(decline, "decline "+string(asked.Kind)))
	}
	return row
}
