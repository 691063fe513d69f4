package play

import (
	"encoding/base32"
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// This file makes up for what a game lacks when it is played in one message, in a chat that the bot is not in: the bot can post
// nothing else there, and notify nobody.

// lookPrefix goes before a command line in a link to the private chat. Such a link loses the case of its letters.
const lookPrefix = "look-"

var lookEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// onlyLooks reports whether a button's line names a command that changes nothing. Anyone can make up a link and get someone to
// open it, so a link runs no other.
func onlyLooks(line string) bool {
	name, _, _ := strings.Cut(line, " ")
	return slices.Contains([]string{"rules", "explain", "review", "analyse", "show", "export", "profile", "top"}, name)
}

// linkToPrivate turns the buttons whose answers need a message into links to the private chat, where that can be sent.
func (b board) linkToPrivate(message outbox.Outgoing) outbox.Outgoing {
	start := b.Abilities(b.in).StartLink
	if !b.in.IsShared() || start == "" {
		return message
	}
	for _, row := range message.Buttons {
		for i, button := range row {
			code := lookPrefix + lookEncoding.EncodeToString([]byte(command.ParsePress(button.Data).Line))
			if onlyLooks(button.Data) && len(code) <= command.MostButtonData {
				row[i].Data, row[i].URL = "", start+code
			}
		}
	}
	return message
}

// followLookLink runs the button that linkToPrivate made a link of.
func followLookLink(_ command.Scope, link *feature.DeepLink) error {
	digits, ours := strings.CutPrefix(link.Code, lookPrefix)
	line, err := lookEncoding.DecodeString(digits)
	if isLook := ours && err == nil && onlyLooks(string(line)); !isLook {
		return nil
	}
	c := link.Call
	request, _ := c.Bot.Commands.Read(c.Printer, chat.Event{Press: string(line)}, command.OpenGate)
	if request == nil {
		return nil
	}
	link.Known, c.Request = true, *request
	c.Origin = command.Addressed
	return c.Command.Run(c)
}

// notifyPrivately tells the players whom a board could not notify, in their private chats if they have any.
func notifyPrivately(s command.Scope, v outbox.View, unnotified outbox.Pings) {
	t := table.State(s.Env, table.View.Subject(v))
	if t == nil || t.Game == nil {
		return
	}
	for _, p := range t.Players() {
		private := room.PrivateChat(s.Tx, p.Person)
		if unnotified&t.PingOf(p) == 0 || private == 0 || t.IsShownIn(private) {
			continue
		}
		s := s.In(private)
		news := tableui.Summary(s, t, p.Person)
		if t.Stage == table.Over {
			news = text.Join(" ", text.Plain(t.ID.String()), tableui.Result(s, t))
		}
		outbox.Send(s.Env, private, command.Message(news, s.Button("button.board", "board "+t.ID.String(), tableui.Number(t))))
	}
}

// cannotAsk reports whether the bot has no way to put a question with buttons where the call was made. It then has the button
// tapped twice.
func cannotAsk(c *command.Call) bool { return c.Chat.IsShared() && c.Answering == chat.Toast }

// firstTap goes before what awaits its second tap in Player.Pick, which every play clears.
const firstTap = "?"

// stayPut gives the speaker of a button that answers a private question. In a shared chat that question is a chat of its own, to
// which their game must not move.
func stayPut(c *command.Call) room.Speaker {
	if c.Chat.IsShared() {
		return room.Speaker{Person: c.Person}
	}
	return c.Speaker
}
