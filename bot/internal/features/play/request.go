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
	decline game.ActionKind
	// granted is empty if granting ends or pauses the game, which leaves no answers to tell.
	pending, granted, declined    text.ID
	grantButton, declineOneButton text.ID
	// onlyThis answers someone who declines another kind, and tooSoon someone who asks twice in a turn.
	onlyThis, tooSoon text.ID
}

var requests = map[game.ActionKind]request{
	game.AskDraw: {
		decline: game.DeclineDraw, pending: "request.draw", declined: "request.draw_declined",
		grantButton: "button.accept_draw", declineOneButton: "button.decline_draw",
		onlyThis: "request.only_draw", tooSoon: "request.once_a_turn",
	},
	game.AskUndo: {
		decline: game.DeclineUndo, pending: "request.undo", granted: "request.undo_granted", declined: "request.undo_declined",
		grantButton: "button.allow_undo", declineOneButton: "button.decline_undo", onlyThis: "request.only_undo",
	},
	game.AskPause: {
		decline: game.DeclinePause, pending: "request.pause", declined: "request.pause_declined",
		grantButton: "button.allow_pause", declineOneButton: "button.decline_pause",
		onlyThis: "request.only_pause", tooSoon: "request.pause_once_a_turn",
	},
}

func requestParam() command.Param {
	return command.Param{Name: "request", Choices: command.Choices(game.AskDraw, game.AskUndo, game.AskPause)}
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
	switch {
	case slices.Contains(t.AskedOf(c.Person), kind):
		return act(c, t, game.Action{Kind: kind})
	case slices.Contains(t.AskedOf(t.OpponentOf(c.Person).Person), kind):
		// Where the two share a board, the asker has the button too.
		return command.RefuseWith("stale_button", c.Text("refusal.already_asked"))
	default:
		return c.Refuse("stale_button")
	}
}

// refuseUnasked is for a player who accepts when nothing is asked of them.
func refuseUnasked(c *command.Call, code command.Code, t *table.Table) *command.Refusal {
	return command.RefuseWith(code, c.Text("request.none", tableui.Number(t)))
}

// refuseRepeat is for a player who asks what they have asked already.
func refuseRepeat(c *command.Call, t *table.Table) *command.Refusal {
	kind, code := game.ActionKind(c.Command.Name), command.Code(game.AlreadyAsked)
	if tooSoon := requests[kind].tooSoon; tooSoon != "" && !slices.Contains(t.AskedOf(t.OpponentOf(c.Person).Person), kind) {
		return command.RefuseWith(code, c.Text(tooSoon))
	}
	return c.Refuse(code)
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
		lines = text.Lines(lines, b.Text(requests[asked.Kind].pending, b.name("name", b.At(asked.By)),
			text.Part("life", b.Duration(b.PauseLife()))))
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
