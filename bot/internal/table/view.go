package table

import (
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// View is a table's board, or its challenge's card, in one chat.
const View outbox.ViewKind[ID] = "table"

// Views gives the table's views, the oldest first.
func (t *Table) Views() []outbox.View { return View.Of(t.env.Tx, t.ID) }

// ViewIn gives the table's view in a chat, or the zero View.
func (t *Table) ViewIn(in room.ChatID) outbox.View { return View.In(t.env.Tx, t.ID, in) }

// IsShownIn reports whether the table has a view in a chat.
func (t *Table) IsShownIn(in room.ChatID) bool { return t.ViewIn(in).ID != 0 }

// AddView gives the table's view in a chat, which it makes if need be. Chat 0 gets none.
func (t *Table) AddView(in room.ChatID) outbox.View {
	if in == 0 {
		return outbox.View{}
	}
	return View.Add(t.env.Tx, t.ID, in)
}

// Show brings every view up to date, in place if its message is still in sight.
func (t *Table) Show() { t.showViews(func(v outbox.View) { v.Refresh(t.env) }) }

// ShowAnew posts every view again, notifying some players, each in their own chat, unless they are on the live board.
func (t *Table) ShowAnew(notify ...*Player) {
	t.showViews(func(v outbox.View) {
		var pings outbox.Pings
		for _, p := range notify {
			if p.Person.IsReal() && (p.Chat == v.Chat || p.Chat == 0) && !t.IsOnPage(p.Person) {
				pings |= t.PingOf(p)
			}
		}
		v.Repost(t.env, pings)
	})
}

// showViews has show update the views that a player relies on. The others get a game's start and end in place, and the rest
// when they CatchUp.
func (t *Table) showViews(show func(outbox.View)) {
	isUnderWay := t.Stage == Live && len(t.OwnPlays()) > 0
	if isUnderWay && t.isAllOnPages() {
		t.catchUpLater()
		return
	}
	for _, v := range t.Views() {
		switch {
		case t.needsChat(v.Chat):
			show(v)
		case !isUnderWay:
			v.Refresh(t.env)
		default:
			t.catchUpLater()
		}
	}
}

// PingOf gives a player's bit in the Pings of the table's views. The bits are stored.
func (t *Table) PingOf(p *Player) outbox.Pings { return 1 << slices.Index(t.Players(), p) }

// Tell sends a message to a chat. If that refuses it, the table's view there hears of it, and of the players whom it was for.
func (t *Table) Tell(in room.ChatID, message outbox.Outgoing, players ...*Player) {
	message.Beside = outbox.Aside{View: t.ViewIn(in).ID}
	for _, p := range players {
		message.Beside.For |= t.PingOf(p)
	}
	outbox.Send(t.env, in, message)
}

// DropUnattendedViews takes the table out of the chats in which nobody is at it.
func (t *Table) DropUnattendedViews() {
	present := t.Attendees()
	for _, v := range t.Views() {
		if !slices.ContainsFunc(present, func(a Attendee) bool { return a.Chat == v.Chat }) {
			v.Withdraw(t.env)
		}
	}
}

// MovePlayers has those who play in one chat play in another, and notifies them there. With no new fallback, it moves only
// those whose fallback that is.
func (t *Table) MovePlayers(from, to, fallback room.ChatID) {
	var pings outbox.Pings
	for _, p := range t.Players() {
		if p.Chat == from && (fallback != 0 || p.Fallback == to) {
			p.Chat, p.Fallback, pings = to, fallback, pings|t.PingOf(p)
		}
	}
	t.Save()
	view := t.AddView(to)
	t.DropUnattendedViews()
	view.Repost(t.env, pings)
}

// Shown takes in that a view was delivered, from when the mover's clock counts, or that its chat cannot be reached.
func Shown(e env.Env, v outbox.View, receipt outbox.Receipt) {
	if !isLive(e.Tx, View.Subject(v), receipt.Unreachable) {
		return
	}
	t := State(e, View.Subject(v))
	for _, p := range t.Players() {
		if receipt.Unreachable && p.Fallback != 0 && p.Chat == v.Chat {
			t.MovePlayers(p.Chat, p.Fallback, 0)
		}
	}
	mover, in := t.Mover(), room.LoadChat(e.Tx, v.Chat)
	switch {
	case receipt.Revision != t.Revision() || t.turnSeen:
	case v.Chat == mover.Chat && receipt.Unreachable && !in.Private:
		t.awaitRefusedBoard()
	// Someone who has blocked the bot counts as having seen the board, so that blocking earns no time.
	case v.Chat == mover.Chat && (receipt.Unreachable || !receipt.Failed),
		in.Private && !receipt.Failed && v.Chat == room.AccountOn(e.Tx, in.Network, mover.Person).PrivateChat:
		t.markTurnSeen()
		Changed.Fire(e, t)
	}
}

// ShownInAnswer takes in that a person gets the board as it is now, in the answer to their command.
func (t *Table) ShownInAnswer(person room.PersonID) {
	if t.AwaitsShowing(person) {
		t.markTurnSeen()
		Changed.Fire(t.env, t)
	}
}

// markTurnSeen starts the mover's clock.
func (t *Table) markTurnSeen() {
	timerWasPutOff := !t.nextAlarm().due.After(t.env.Now)
	t.creditDelays()
	t.turnSeen = true
	if timerWasPutOff {
		t.Save()
	} else {
		t.saveTurnSeen()
	}
}

// awaitRefusedBoard stops the mover's clock until their chat or their private chat takes the board, and tries it again for as
// long as the game can wait for it.
func (t *Table) awaitRefusedBoard() {
	t.creditDelays()
	t.boardRefused = true
	t.Save()
	// A shared chat is tried again at the next press in it, before which nothing can have changed.
	if pause := 30 * time.Second; t.refusalCreditLeft() > 0 && !t.WaitsOn().IsShared() {
		if t.IsSlow() {
			pause = time.Hour
		}
		HeldBoard.SetOn(t.env.Tx, t.ID, t.env.Now.Add(pause), t.WaitsOn().Network)
	}
}

// Visit is what someone who is not playing is to a table. The names are stored, so they never change.
type Visit string

// The kinds of visit.
const (
	Invited  Visit = "invited"
	Watching Visit = "watching"
	Kicked   Visit = "kicked"
)

// VisitOf gives what a person is to the table, or "".
func (t *Table) VisitOf(person room.PersonID) Visit {
	return store.Value[Visit](t.env.Tx, `SELECT standing FROM visitors WHERE table_id = ? AND person_id = ?`, t.ID, person)
}

// SetVisit records what a person is to the table. Only a watcher has a chat. A table that AwaitsLink takes no watcher, since one
// could invite others to the seat that is its host's to give.
func (t *Table) SetVisit(person room.PersonID, as Visit, in room.ChatID) {
	if as == Watching && t.AwaitsLink() {
		return
	}
	t.env.Tx.Exec(`INSERT OR REPLACE INTO visitors (table_id, person_id, standing, chat_id) VALUES (?, ?, ?, nullif(?, 0))`,
		t.ID, person, as, in)
	Changed.Fire(t.env, t)
}

func (t *Table) removeVisitor(person room.PersonID) {
	t.env.Tx.Exec(`DELETE FROM visitors WHERE table_id = ? AND person_id = ?`, t.ID, person)
	Changed.Fire(t.env, t)
}

// Attendee is a player or a watcher, and where they are.
type Attendee struct {
	Person room.PersonID
	Chat   room.ChatID
}

// Attendees lists the host, the guest and the watchers, in that order.
func (t *Table) Attendees() []Attendee {
	return append([]Attendee{{t.Host.Person, t.Host.Chat}, {t.Guest.Person, t.Guest.Chat}},
		store.All(t.env.Tx, func(row store.Row, a *Attendee) { row.Scan(&a.Person, &a.Chat) },
			`SELECT person_id, chat_id FROM visitors WHERE table_id = ? AND chat_id NOTNULL ORDER BY person_id`, t.ID)...)
}

// DecidesFor reports whether an attendee's wishes hold for their chat. A watcher's do not where players are.
func (t *Table) DecidesFor(a Attendee) bool {
	return t.Seats(a.Person) || a.Chat != t.Host.Chat && a.Chat != t.Guest.Chat
}

func visitedBy(e env.Env, person room.PersonID) []*Table {
	return loadAll(e, `SELECT table_id FROM visitors WHERE person_id = ? AND chat_id NOTNULL`, person)
}

// WatchedBy gives the challenges and live games that a person watches.
func WatchedBy(e env.Env, person room.PersonID) []*Table {
	return loadAll(e, `SELECT table_id FROM visitors CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND standing = 'watching' AND state IN ('waiting', 'live') ORDER BY table_id`, person)
}
