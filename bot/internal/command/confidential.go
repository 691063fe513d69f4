package command

import (
	"xobot/bot/chat"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
)

// CheckConfidential refuses a call whose answer nobody else may see, if there is no way to the speaker alone. It is for
// before the work, and AnswerConfidentially for after it.
func (c *Call) CheckConfidential() error {
	switch link := c.Abilities(c.Chat).PrivateLink; {
	case c.isAlone() || c.ownChat() != 0:
		return nil
	case c.Person == 0:
		return c.Refuse("anonymous")
	case link == "" && c.Origin != Pressed:
		// The answer to a button can be private where that to a message cannot.
		return c.Refuse("ask_by_button").Offering(Press{Line: c.Line(), Owner: c.Person}.Button(c.Label("button.show_privately")))
	case link == "":
		return c.Refuse("no_private_chat")
	default:
		return c.Refuse("no_private_chat").Offering(chat.Button{Label: c.Label("button.open_private"), URL: link})
	}
}

// AnswerConfidentially gives a message to the speaker alone: as the answer if that can be private, or else in their private chat,
// and then its buttons stay here, where the speaker has their rights.
func (c *Call) AnswerConfidentially(message outbox.Outgoing) error {
	if err := c.CheckConfidential(); err != nil {
		return err
	}
	if c.isAlone() {
		c.Reply = &Reply{Outgoing: message, Mode: Private}
		return nil
	}
	buttons := message.Buttons
	message.Buttons = nil
	outbox.Send(c.Env, c.ownChat(), message)
	return c.Answer(Private, c.Text("confidential.sent"), buttons...)
}

// isAlone is true in the operator's terminal too.
func (c *Call) isAlone() bool { return c.AnswersPrivately() || c.Abilities(c.Chat).Unmetered }

func (c *Call) ownChat() room.ChatID {
	return room.AccountOn(c.Tx, c.Chat.Network, c.Person).PrivateChat
}
