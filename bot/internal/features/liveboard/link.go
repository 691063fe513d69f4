package liveboard

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// linkView is a message with a personal link. As an ordinary message, its token would be stored in the outbox.
const linkView outbox.ViewKind[signin.ID] = "live.link"

// undelivered has the messages of the links that wait in the outbox. It belongs to the event loop's goroutine.
type undelivered map[signin.ID]outbox.Outgoing

// give sends the speaker a link that signs them in as if from a chat. Only they may be able to read the call's answer.
func (links undelivered) give(c *command.Call, from room.Chat, first table.ID) error {
	address, err := c.Bot.LiveBoard.PublicURL()
	if err != nil {
		return err
	}
	id, token := signin.IssueLink(c.Env, c.Person, from, first)
	// No browser sends the fragment to a server, so neither a preview nor a proxy's log sees the token.
	url := address + "#link=" + string(token)
	message := command.Message(text.Lines(
		c.Text("live.link", text.Part("life", c.Duration(signin.LinkLife))), chat.Text{{Kind: chat.Link, Value: url}}))
	if tableui.CanLinkTo(c.Abilities(c.Chat), address) {
		message.Buttons = [][]chat.Button{{{Label: c.Label("button.live_open"), URL: url}}}
	}
	if c.Answering == chat.FullAnswer {
		c.Reply = &command.Reply{Outgoing: message, Mode: command.Secret}
		return nil
	}
	linkView.Add(c.Tx, id, c.Chat.ID).Refresh(c.Env)
	c.Tx.AfterCommit(func() { links[id] = message })
	return nil
}

// compose has only an apology for a link that a restart has wiped.
func (links undelivered) compose(s command.Scope, v outbox.View, _ outbox.Pings) outbox.Draft {
	if message, known := links[linkView.Subject(v)]; known {
		return outbox.Draft{Outgoing: message}
	}
	return outbox.Draft{Outgoing: command.Message(s.In(v.Chat).Text("live.link_lost"))}
}

func (links undelivered) forget(s command.Scope, v outbox.View, _ outbox.Receipt) {
	v.Remove(s.Tx)
	s.Tx.AfterCommit(func() { delete(links, linkView.Subject(v)) })
}
