package command

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
)

// CheckConfidential refuses a call whose answer nobody else may see, if there is no way to the speaker alone. It is for
// before the work, and AnswerConfidentially for after it.
func (c *Call) CheckConfidential() error {
	switch link := c.Abilities(c.Chat).StartLink; {
	case c.isAlone() || c.ownChat() != 0:
		return nil
	case c.Person == 0:
		return RefuseWith("anonymous", c.Text("confidential.anonymous"))
	case link != "":
		return c.Refuse("no_private_chat").Offering(chat.Button{Label: c.Label("button.open_private"), URL: link})
	case c.Origin != Pressed && !slices.ContainsFunc(c.Command.Params, func(p Param) bool { return p.Kind == Person }):
		// The answer to a button can be private where that to a message cannot. But a button names nobody.
		return c.Refuse("ask_by_button").Offering(Press{Line: c.Line(), Owner: c.Person}.Button(c.Label("button.show_privately")))
	default:
		return c.Refuse("no_private_chat")
	}
}

// AnswerConfidentially gives a message to the speaker alone.
func (c *Call) AnswerConfidentially(message outbox.Outgoing) error {
	return c.Confidentially(func(c *Call) error {
		c.Reply = &Reply{Outgoing: message, Mode: Private}
		return nil
	})
}

// Confidentially runs a handler where only the speaker sees its reply and its job's progress: here if an answer can be private,
// or else as if called in their private chat. Then the reply's buttons stay here, where the speaker has their rights. A job
// without progress answers in the call's own chat, so it must end with AnswerConfidentially.
func (c *Call) Confidentially(handle Handler) error {
	if err := c.CheckConfidential(); err != nil {
		return err
	}
	if c.isAlone() {
		return handle(c)
	}
	moved := *c
	moved.Chat, moved.Scope = room.LoadChat(c.Tx, c.ownChat()), c.For(c.Person, c.Room)
	if err := handle(&moved); err != nil {
		return err
	}
	var buttons [][]chat.Button
	if moved.Reply != nil {
		buttons, moved.Reply.Buttons = moved.Reply.Buttons, nil
		outbox.Send(c.Env, moved.Chat.ID, moved.Reply.Outgoing)
	}
	return c.Answer(Private, c.Sentences(c.Text("confidential.sent"), c.Text("confidential.if_blocked")), buttons...)
}

// isAlone is true in the operator's terminal too.
func (c *Call) isAlone() bool { return c.AnswersPrivately() || c.Abilities(c.Chat).Unmetered }

func (c *Call) ownChat() room.ChatID {
	return room.AccountOn(c.Tx, c.Chat.Network, c.Person).PrivateChat
}
