// Package modlog is the log of what a room's moderators have done.
package modlog

import (
	"strconv"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
)

// Entry is a line of the log. It holds people by id, so that one who is forgotten loses their name here too.
type Entry struct {
	// Kind is stored, and its words are the catalogue's "log.KIND".
	Kind string
	at   time.Time
	// by is 0 for an anonymous admin.
	by room.PersonID
	// The words have these as {name}, {other}, {table}, {event}, {length} and {amount}. A Round is part of {event}.
	About, Other room.PersonID
	Table        table.ID
	Event        int64
	Round        int
	Length       time.Duration
	Amount       string
	// Detail is the moderator's own text.
	Detail string
}

const (
	// DetailLength is the most of a Detail that is kept.
	DetailLength = 200
	entriesShown = 10

	columns = `kind, at, by_id, about_id, other_id, table_id, event_id, round, length, amount, detail`
)

// Write logs what the speaker has done, and gives it in words.
func (e Entry) Write(c *command.Call) command.Wording {
	e.at, e.by, e.Detail = c.Now, c.Person, text.Tidy(e.Detail, DetailLength)
	c.Tx.Exec(`INSERT INTO mod_log (room_id, `+columns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		c.Room, e.Kind, e.at, e.by, e.About, e.Other, e.Table, e.Event, e.Round, e.Length, e.Amount, e.Detail)
	return func(s command.Scope) chat.Text { return e.words(s, c.Room) }
}

func (e Entry) words(s command.Scope, in room.ID) chat.Text {
	by := s.Text("log.anonymous")
	if e.by != 0 {
		by = text.Quote(s.NameOf(in, e.by))
	}
	event := text.Plain("T" + strconv.FormatInt(e.Event, 10))
	if e.Round != 0 {
		event = s.Text("log.in_round", text.Part("event", event), text.Int("round", e.Round))
	}
	deed := s.Text(text.ID("log."+e.Kind), text.Part("by", by), s.NameArg("name", in, e.About), text.Word("table", e.Table.String()),
		s.NameArg("other", in, e.Other), text.Part("event", event),
		text.Part("length", s.Duration(e.Length)), text.Word("amount", e.Amount))
	return s.Detailed(deed, text.QuoteUpTo(e.Detail, DetailLength))
}

// Show answers with a page of the entries, the newest first.
func Show(c *command.Call) error {
	page := paging.Asked(c, entriesShown, store.Value[int](c.Tx, `SELECT count(*) FROM mod_log WHERE room_id = ?`, c.Room))
	entries := store.All(c.Tx, func(row store.Row, e *Entry) {
		row.Scan(&e.Kind, &e.at, &e.by, &e.About, &e.Other, &e.Table, &e.Event, &e.Round, &e.Length, &e.Amount, &e.Detail)
	}, `SELECT `+columns+` FROM mod_log WHERE room_id = ? ORDER BY id DESC LIMIT ? OFFSET ?`, c.Room, page.Size, page.Offset())
	if len(entries) == 0 {
		return c.Answer(command.Private, c.Text("log.empty"))
	}
	lines := []chat.Text{c.Text("log.heading")}
	for _, e := range entries {
		lines = append(lines, text.Join(" · ", text.Plain(c.DateTime(e.at.In(c.Zone(c.Room)))), e.words(c.Scope, c.Room)))
	}
	return c.Answer(paging.Mode(c, command.Private), text.LinesUpTo(chat.MaxText, lines...), page.Buttons(c.Scope, "mod log")...)
}

// MergePeople has the log speak of one person as another, who may be room.Former.
func MergePeople(tx *store.Tx, from, into room.PersonID) {
	tx.Exec(`UPDATE mod_log SET by_id = ? WHERE by_id = ?`, into, from)
	tx.Exec(`UPDATE mod_log SET about_id = ? WHERE about_id = ?`, into, from)
	tx.Exec(`UPDATE mod_log SET other_id = ? WHERE other_id = ?`, into, from)
}

// ForgetDetails erases the texts that may name a person: those about them or one of their games, and their own that
// have their name.
func ForgetDetails(tx *store.Tx, person room.PersonID, games []table.ID) {
	tx.Exec(`UPDATE mod_log SET detail = '' WHERE ? IN (about_id, other_id) OR table_id IN (SELECT value FROM json_each(?))`, person,
		store.List(games))
	for _, m := range room.Memberships(tx, person) {
		tx.Exec(`UPDATE mod_log SET detail = '' WHERE room_id = ? AND by_id = ? AND instr(lower(detail), lower(?))`, m.Room, person,
			m.Name)
	}
}

// MergeRooms makes two rooms' logs one.
func MergeRooms(tx *store.Tx, from, into room.ID) {
	tx.Exec(`UPDATE mod_log SET room_id = ? WHERE room_id = ?`, into, from)
}
