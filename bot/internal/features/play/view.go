package play

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/tableui"
)

// board is a table as one chat is shown it.
type board struct {
	command.Scope
	*table.Table
	in     room.Chat
	notify outbox.Pings
}

func compose(s command.Scope, v outbox.View, notify outbox.Pings) outbox.Draft {
	t, in := table.State(s.Env, table.View.Subject(v)), room.LoadChat(s.Tx, v.Chat)
	b := board{readersIn(s, t, in), t, in, notify}
	switch {
	case v.WantsThread:
		return outbox.Draft{Thread: b.thread()}
	case t.Game == nil:
		card := b.card()
		if t.From != "" {
			card.Figure = diagram.Figure(b.Printer, b.startPicture())
			look, _ := b.look(v.LookOf)
			card.ApplyTheme(look)
		}
		return outbox.Draft{Outgoing: b.linkToPrivate(card), Revision: t.Revision()}
	}
	advice, marks := b.advice()
	picture := diagram.Of(t.Game, !t.ForbidsHelp())
	picture.Marks = marks
	look, alsoInWords := b.look(v.LookOf)
	message := diagram.Reply(b.Printer, command.Public, b.caption(look, advice), picture).Outgoing
	message.ApplyTheme(look)
	if alsoInWords {
		message.AddDescription()
	}
	message.Menus, message.Buttons = b.controls()
	b.addLiveButton(&message.Message)
	// A screen reader announces a new message, and not an edit.
	return outbox.Draft{Outgoing: b.linkToPrivate(message), Revision: t.Revision(), Anew: message.Figure == nil}
}

// readersIn gives the scope for what a chat is shown of a table. In a shared chat that speaks the language of
// those who play there, if they have one in common. A seat that anyone may take is offered in the room's.
func readersIn(s command.Scope, t *table.Table, in room.Chat) command.Scope {
	if in.IsShared() && t.Guest.Person == 0 {
		// The Lobby's language is nobody's choice.
		return s.For(t.Host.Person, t.Room)
	}
	if in.Private || t.Guest.Person == 0 {
		return s.In(in.ID)
	}
	readers := list.Filter(t.Players(), func(p *table.Player) bool { return p.Person.IsReal() && (p.Chat == in.ID || p.Chat == 0) })
	return s.Among(list.Map(readers, func(p *table.Player) room.PersonID { return p.Person }), t.Room)
}

// look gives the settings of whoever changed the chat's board last, or else of the first who is there.
// alsoInWords is set if another player there needs the board in words.
func (b board) look(of room.PersonID) (look room.Preferences, alsoInWords bool) {
	here := slices.DeleteFunc(b.Attendees(), func(a table.Attendee) bool { return a.Chat != b.in.ID })
	if of == 0 && len(here) > 0 {
		of = here[0].Person
	}
	return room.LoadPreferences(b.Tx, of), slices.ContainsFunc(here, func(a table.Attendee) bool {
		return a.Person != of && b.Seats(a.Person) && room.LoadPreferences(b.Tx, a.Person).Has(room.TextBoard)
	})
}

func (b board) name(placeholder string, p *table.Player) text.Arg {
	return text.Name(placeholder, tableui.Name(b.Scope, b.Table, p))
}

// pinged is name, and notifies the player if they are due that.
func (b board) pinged(placeholder string, p *table.Player) text.Arg {
	if p.Person != 0 && b.notify&b.PingOf(p) != 0 {
		return text.Part(placeholder, b.Ping(b.in.Network, b.Room, p.Person))
	}
	return b.name(placeholder, p)
}

func repostDeleted(s command.Scope, v outbox.View) {
	if table.View.Subject(v) == 0 {
		return
	}
	v.Message = ""
	v.Save(s.Tx)
	if table.IsCurrent(s.Tx, v) {
		v.Refresh(s.Env)
	}
}

func showAgain(s command.Scope, in []room.ChatID) {
	first := room.LoadChat(s.Tx, in[0])
	for _, v := range table.CurrentViews(s.Tx, room.OfCommunity(s.Tx, first.Network, first.Community), in...) {
		v.Refresh(s.Env)
	}
}

// restyle gives the boards that the speaker plays on or watches their new look.
func restyle(_ command.Scope, c *command.Call) {
	for _, t := range append(table.Of(c.Env, c.Person, table.Live), tableui.Known(c, table.WatchedBy(c.Env, c.Person))...) {
		a := list.Find(t.Attendees(), func(a table.Attendee) bool { return a.Person == c.Person })
		if v := t.ViewIn(a.Chat); t.DecidesFor(a) && v.ID != 0 {
			v.LookOf = c.Person
			v.Save(c.Tx)
			v.Refresh(c.Env)
		}
	}
}

// warnMover uses a message of its own, since posting the board anew would move the picker from under
// the thumb of someone who is short of time. The live board has a warning of its own.
func warnMover(s command.Scope, t *table.Table) {
	mover, warning := t.Mover(), text.ID("warning.low_time")
	if t.IsOnPage(mover.Person) && !t.IsSlow() {
		return
	}
	if !t.Settings.Clock.Timed() {
		warning = "warning.idle"
	}
	s = s.For(mover.Person, t.Room)
	message := command.Message(s.Text(warning, tableui.Number(t), text.Part("left", s.Duration(t.TurnEnd().Sub(s.Now))),
		text.Part("name", s.Ping(t.WaitsOn().Network, t.Room, mover.Person))))
	message.Until = t.TurnEnd()
	t.Tell(mover.Chat, message, mover)
}

// retranslate shows the tables that the speaker is at again.
func retranslate(_ command.Scope, c *command.Call) {
	own := append(table.Of(c.Env, c.Person, table.Live), table.Of(c.Env, c.Person, table.Waiting)...)
	for _, t := range append(own, tableui.Known(c, table.WatchedBy(c.Env, c.Person))...) {
		a := list.Find(t.Attendees(), func(a table.Attendee) bool { return a.Person == c.Person })
		if v := t.ViewIn(a.Chat); v.ID != 0 {
			v.Refresh(c.Env)
		}
	}
}

// showAfterGreeting posts the speaker's games in their private chat. They may have come because they get no boards, or have
// just unblocked the bot.
func showAfterGreeting(_ command.Scope, c *command.Call) {
	if !c.Chat.Private {
		return
	}
	games := tableui.Known(c, table.Of(c.Env, c.Person, table.Live))
	if len(games) > 0 && c.Answering == chat.NoAnswer {
		// As the reply, the greeting would come last, and push the boards out of sight.
		outbox.Send(c.Env, c.Chat.ID, c.Reply.Outgoing)
		c.Reply = nil
	}
	for _, t := range games {
		t.AddView(c.Chat.ID).Repost(c.Env, 0)
	}
}
