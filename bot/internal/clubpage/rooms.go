package clubpage

import (
	"crypto/rand"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/ui/tableui"
	"xobot/bot/live"
)

// Slug is the part of an address that names a room. It is random, so that nobody can list the clubs.
type Slug string

const slugLength = 10

// Withdrawn is fired by Withdraw.
const Withdrawn env.Hook[struct{}] = "withdrawn from club pages"

// Withdraw must be called by whatever takes something off the pages, so that no copy outlives the commit.
func Withdraw(e env.Env) { Withdrawn.Fire(e, struct{}{}) }

// SetPublic turns a room's pages on or off.
func SetPublic(e env.Env, in room.ID, public bool) {
	e.Tx.Exec(`INSERT INTO club_pages (room_id, slug, public) VALUES (?, ?, ?)
		ON CONFLICT (room_id) DO UPDATE SET public = excluded.public`, in, strings.ToLower(rand.Text()[:slugLength]), public)
	Withdraw(e)
}

// IsPublic reports whether a room's pages are on.
func IsPublic(tx *store.Tx, in room.ID) bool { return slugOf(tx, in) != "" }

func slugOf(tx *store.Tx, in room.ID) Slug {
	return store.Value[Slug](tx, `SELECT slug FROM club_pages WHERE room_id = ? AND public`, in)
}

// RoomAt gives the room whose pages are on under a slug, or 0.
func RoomAt(tx *store.Tx, slug Slug) room.ID {
	return store.Value[room.ID](tx, `SELECT room_id FROM club_pages WHERE slug = ? AND public`, slug)
}

// MergeRooms turns both rooms' pages off. The one that remains takes the other's address if it has none.
func MergeRooms(e env.Env, from, into room.ID) {
	e.Tx.Exec(`UPDATE OR IGNORE club_pages SET room_id = ? WHERE room_id = ?`, into, from)
	e.Tx.Exec(`DELETE FROM club_pages WHERE room_id = ?`, from)
	e.Tx.Exec(`UPDATE club_pages SET public = false WHERE room_id = ?`, into)
	Withdraw(e)
}

// URL gives a page's whole address, or "" if the room's pages are off or nothing serves them. Like Buttons, it is not for a job.
func URL(s command.Scope, in room.ID, page Address) (string, error) {
	if s.Bot.LiveBoard == nil {
		return "", nil
	}
	slug := slugOf(s.Tx, in)
	if slug == "" {
		return "", nil
	}
	site, err := s.Bot.LiveBoard.PublicURL()
	return page.under(site+live.ClubPath+string(slug), ""), err
}

// Buttons gives a row with a link to a page, or nothing if there is no such link or the chat cannot show it.
func Buttons(s command.Scope, to room.Chat, in room.ID, page Address) [][]chat.Button {
	abilities := s.Abilities(to)
	if !abilities.LinkButtons {
		return nil
	}
	// A message does without its link if the server cannot start. /club says why.
	if address, err := URL(s, in, page); err == nil && tableui.CanLinkTo(abilities, address) {
		return [][]chat.Button{{{Label: s.Label("button.club_page"), URL: address}}}
	}
	return nil
}
