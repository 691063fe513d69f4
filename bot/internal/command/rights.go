package command

import (
	"xobot/bot/chat"
	"xobot/bot/internal/room"
)

// Admit checks that the speaker may make the call, however it was given.
func (c *Call) Admit() error {
	switch {
	case c.Person == 0 && !c.Command.Moderators:
		return c.Refuse("anonymous")
	case c.Owner != 0 && c.Owner != c.Person:
		return c.Refuse("not_your_button")
	case c.Command.Moderators && !c.IsModerator():
		return c.Refuse("not_moderator")
	case c.Command.EvenBanned || c.Command.Moderators && c.Admin || !room.IsBanned(c.Tx, c.Now, c.Room, c.Person):
		return nil
	case c.Origin == Overheard:
		return ErrNotForUs
	default:
		return c.Refuse("banned")
	}
}

// IsModerator is reliable only in a command that is for Moderators.
func (c *Call) IsModerator() bool { return c.Admin || room.IsModerator(c.Tx, c.Speaker, c.Roles) }

// Whisper answers with a secret. Where the answer would be seen by the whole chat, it offers a button
// instead, which repeats the call and can be answered privately. secret is called only if it is shown.
func (c *Call) Whisper(secret func() chat.Text) error {
	if c.Chat.Private || c.Answering != chat.NoAnswer {
		return c.Answer(Secret, secret())
	}
	return c.Answer(Public, c.Text("secret.ask"), []chat.Button{Press{Line: c.Line(), Owner: c.Person}.Button(c.Label("button.secret"))})
}
