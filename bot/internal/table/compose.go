package table

import (
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
)

// Views composes the tables' views for the outbox.
type Views struct {
	// Scope gives the scope for work in a transaction.
	Scope func(tx *store.Tx, now time.Time) command.Scope
}

// Compose implements outbox.Views.
func (v Views) Compose(tx *store.Tx, now time.Time, update outbox.Update) outbox.Draft {
	t := load(v.Scope(tx, now), tableOf(tx, update.View))
	var id room.ChatID
	var lookOf room.PersonID
	var wantsThread bool
	tx.First(`SELECT chat_id, look_of, wants_thread FROM views WHERE id = ?`, update.View).Scan(&id, &lookOf, &wantsThread)
	in := room.LoadChat(tx, id)
	t = t.spokenIn(t.readersIn(in))
	if wantsThread {
		return outbox.Draft{Thread: t.thread(in)}
	}
	name := func(p *player) chat.Text {
		if update.Pings&t.pingBit(p) != 0 {
			return room.Ping(tx, in.Network, p.person, p.name)
		}
		return text.Quote(p.name)
	}
	draft := outbox.Draft{Revision: t.stamp()}
	if t.game == nil {
		draft.Outgoing.Message = t.card(name)
		return draft
	}
	advice, marks := t.advice()
	board := diagram.Of(t.game, !t.counts())
	board.Marks = marks
	look, spell := t.lookIn(in.ID, lookOf)
	draft.Outgoing.Text, draft.Outgoing.Figure = t.caption(t.Host.Abilities(in), look.Look().Paper, name, advice), diagram.Figure(t.Printer, board)
	if diagram.ApplyTheme(&draft.Outgoing, look); spell {
		diagram.Spell(&draft.Outgoing)
	}
	// A screen reader announces a new message, and not an edit.
	draft.Anew = draft.Outgoing.Figure == nil
	draft.Outgoing.Menus, draft.Outgoing.Buttons = t.controls()
	return draft
}

// lookIn gives the settings of whoever changed a chat's board last, or else of the first who is there.
// spell is set if another player there needs the board in words.
func (t *table) lookIn(in room.ChatID, lookOf room.PersonID) (look room.Preferences, spell bool) {
	here := slices.DeleteFunc(t.attendees(), func(a attendee) bool { return a.chat != in })
	if lookOf == 0 && len(here) > 0 {
		lookOf = here[0].person
	}
	return room.LoadPreferences(t.Tx, lookOf), slices.ContainsFunc(here, func(a attendee) bool {
		return a.person != lookOf && t.seats(a.person) && room.LoadPreferences(t.Tx, a.person).Has(room.TextBoard)
	})
}

// Shown implements outbox.Views. The mover's clock counts from here.
func (v Views) Shown(tx *store.Tx, now time.Time, receipt outbox.Receipt) {
	t := load(v.Scope(tx, now), store.Value[int64](tx, `SELECT table_id FROM views JOIN tables ON tables.id = table_id
		WHERE views.id = ? AND state = 'live' AND (NOT turn_seen OR ?)`, receipt.View, receipt.Unreachable))
	if t != nil && receipt.Unreachable {
		t.fallBack(receipt.View)
	}
	if t != nil && receipt.Revision == t.stamp() && receipt.View == t.viewIn(t.mover().chat) {
		t.markTurnSeen()
	}
}

// markTurnSeen writes only that, unless the board was late enough to move the deadline.
func (t *table) markTurnSeen() {
	actions := t.actions
	t.creditDelays()
	if t.turnSeen = true; t.actions == actions {
		t.Tx.Exec(`UPDATE tables SET turn_seen = 1 WHERE id = ?`, t.id)
	} else {
		t.save()
	}
}
