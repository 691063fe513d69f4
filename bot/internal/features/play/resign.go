package play

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// resign asks again if it was a button, which a thumb can hit by mistake.
func resign(c *command.Call, t *table.Table) error {
	if c.Origin != command.Pressed {
		return act(c, t, game.Action{Kind: game.Resign})
	}
	if p := t.PlayerOf(c.Person); cannotAsk(c) {
		if p.Pick == firstTap+"resign" {
			return concede(c, t)
		}
		p.Pick = firstTap + "resign"
		t.Save()
		return c.Answer(command.Private, c.Text("resign.again"))
	}
	return c.Answer(command.Private, c.Text("resign.sure", text.Name("name", c.Name), tableui.Number(t)), []chat.Button{
		command.Styled(chat.Dangerous, tableui.OwnButton(c, t, c.Label("button.resign_yes"), "concede")), c.Dismiss("button.resign_no"),
	})
}

func concede(c *command.Call, t *table.Table) error {
	c.Reply = command.NewReply(command.Dismissing, c.Text("resign.done"))
	return t.Act(stayPut(c), 0, game.Action{Kind: game.Resign})
}

func dismiss(c *command.Call) error {
	if c.Owner == 0 {
		return c.Refuse("stale_button")
	}
	return c.Answer(command.Dismissing, c.Text("resign.dismissed"))
}

// abort ends a game that has hardly begun, or else withdraws the speaker's challenge, or ends their match between its games.
func abort(c *command.Call) error {
	switch t, _ := tableui.Named(c); {
	case t != nil && t.Stage == table.Waiting:
		return decline(c)
	case t != nil && t.AwaitsNextGame():
		return endMatch(c, t)
	case c.Arg("table") != "" || len(tableui.GamesHere(c)) > 0:
	case len(tableui.HostedBy(c)) > 0:
		t, err := tableui.OneOf(c, tableui.HostedBy(c), nil)
		if err == nil {
			t.Withdraw(c.Person)
		}
		return err
	default:
		if last := table.LastFinished(c.Env, c.Speaker); last != nil && last.AwaitsNextGame() {
			return endMatch(c, last)
		}
	}
	return acting(game.Action{Kind: game.Abort})(c)
}
