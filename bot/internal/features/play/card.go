package play

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// card is the message that shows a challenge.
func (b board) card() outbox.Outgoing {
	host, guest := b.pinged("host", &b.Host), b.pinged("guest", &b.Guest)
	heading := b.Text("card.heading", tableui.Number(b.Table), text.Part("terms", tableui.Terms(b.Printer, b.Terms)))
	invitation := text.ID("card.challenge")
	switch {
	case b.Stage != table.Waiting:
		return command.Message(text.Lines(heading, b.Text(text.ID("card."+b.Stage), host, guest)))
	case b.IsOpen():
		invitation = "card.open"
	case b.RematchOf != 0:
		invitation = "card.rematch"
	}
	lines := []chat.Text{heading, b.Text(invitation, host, guest, text.Int("elo", room.LoadMember(b.Tx, b.Room, b.Host.Person).Elo))}
	if b.HostTurn != table.ByLot {
		lines = append(lines, b.Text(text.ID("card."+b.HostTurn), b.name("host", &b.Host)))
	}
	if b.Warned {
		lines = append(lines, b.Text("card.expiring", text.Part("when", b.Countdown(b.Expiry(), b.Now))))
	}
	return command.NewReply(command.Public, text.Lines(lines...), b.cardButtons()...).Outgoing
}

func (b board) cardButtons() [][]chat.Button {
	if !b.IsOpen() {
		return [][]chat.Button{{command.Styled(chat.Primary, b.now("button.accept", "join")), b.now("button.decline", "decline")}}
	}
	// Each of these steps to the next usual value, so that the host can set the terms without typing.
	change := func(now chat.Text, argument string) chat.Button {
		return b.now("button.change", "amend "+argument, text.Part("now", now))
	}
	clock, opening := b.Settings.Clock, b.Settings.Opening
	rows := [][]chat.Button{
		{command.Styled(chat.Primary, b.now("button.join", "join")), b.now("button.play_xobot", "solo"), b.now("button.cancel", "decline")},
		{
			change(b.Text(text.ID("game."+b.Type)), "game="+command.After(b.Type, gametype.Common()...)),
			change(tableui.Clock(b.Printer, clock), "time="+command.After(clock.String(), "10+10", "5+3", "3+2", "1d", "untimed")),
			change(tableui.Mode(b.Printer, b.Rated), map[bool]string{true: "friendly", false: "rated"}[b.Rated]),
		},
	}
	if openings := b.Type.Openings(); openings != nil {
		rows = append(rows, []chat.Button{change(b.Text("button.opening_rule", text.Part("name", b.Text(text.ID("opening."+opening)))),
			"game="+string(b.Type)+" opening="+command.After(opening, openings...))})
	}
	return rows
}
