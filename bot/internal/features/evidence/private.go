package evidence

import (
	"context"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

const openTimeout = 15 * time.Second

// privateHandler gets a call whose chat is the speaker's own or, if that cannot be reached, one whose answer nobody else sees.
type privateHandler func(c *command.Call, canReach bool) error

// inPrivateChat goes on with a call, for the same room, in the speaker's private chat. It refuses if nothing would be private.
func inPrivateChat(c *command.Call, handle privateHandler) error {
	network := c.Chat.Network
	account := room.AccountOn(c.Tx, network, c.Person)
	opener, opens := c.Bot.Platforms[network].(chat.PrivateOpener)
	switch {
	case c.Chat.Private:
		return handle(c, true)
	case account.PrivateChat != 0:
		return moveTo(c, account.PrivateChat, handle)
	case !opens:
		return withoutPrivateChat(c, handle)
	}
	var key chat.ID
	var err error
	return job.Go(c, job.Spec{Timeout: openTimeout},
		func(ctx context.Context, _ job.Worker) { key, err = opener.OpenPrivate(ctx, account.ID) },
		func(c *command.Call) error {
			if err != nil {
				return withoutPrivateChat(c, handle)
			}
			return moveTo(c, room.SetPrivateChat(c.Tx, network, c.Person, key), handle)
		})
}

// moveTo tells the call's own chat only where the answer will be.
func moveTo(c *command.Call, private room.ChatID, handle privateHandler) error {
	moved := *c
	moved.Chat, moved.Scope = room.LoadChat(c.Tx, private), c.For(c.Person, c.Room)
	if err := handle(&moved, true); err != nil {
		return err
	}
	if moved.Reply != nil {
		outbox.Send(c.Env, private, moved.Reply.Outgoing)
	}
	ifLost := text.ID("evidence.if_blocked")
	if c.AnswersPrivately() {
		ifLost = "evidence.if_closed"
	}
	return c.Answer(command.Private, c.Sentences(c.Text("evidence.sent"), c.Text(ifLost)))
}

func withoutPrivateChat(c *command.Call, handle privateHandler) error {
	// Only the operator reads an unmetered chat.
	if c.AnswersPrivately() || c.Abilities(c.Chat).Unmetered {
		return handle(c, false)
	}
	refusal := c.Refuse("evidence_in_private")
	if link := c.Abilities(c.Chat).StartLink; link != "" {
		return refusal.Offering(chat.Button{Label: c.Label("button.open_private"), URL: link})
	}
	return refusal
}
