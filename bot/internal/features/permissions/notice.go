package permissions

import (
	"context"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

const placeLength = 100

// isUntold allows for what has been said about other chats that share their permissions with this one.
func (h hindrance) isUntold(tx *store.Tx) bool {
	untold := h.missing
	for _, told := range store.Column[chat.Permissions](tx, `SELECT told FROM hindrances CROSS JOIN chats ON id = chat_id
		WHERE scope = ? AND network = ?`, h.scope, h.in.Network) {
		untold &^= told
	}
	return untold != 0
}

func (h hindrance) noteTold(tx *store.Tx, told chat.Permissions) {
	tx.Exec(`UPDATE hindrances SET told = missing & ? WHERE chat_id = ?`, told, h.in.ID)
}

// tell speaks in the chat itself if it can, where the players learn too why they see no board. Otherwise
// it goes past the outbox, which could not try one contact after another. If none takes the notice, the
// next check tries again.
func (w *Watch) tell(s command.Scope, h hindrance, mayWrite bool) {
	h.noteTold(s.Tx, h.missing)
	if mayWrite {
		outbox.Send(s.Tx, s.Now, h.in.ID, outbox.Outgoing{Message: h.notice(text.In(room.ChatLanguage(s.Tx, h.in.ID)))})
		return
	}
	s.Later(func(ctx context.Context) func(command.Scope) error {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		contacts, err := w.Platforms[h.in.Network].(chat.Steward).Managers(ctx, h.in.Community)
		if err != nil {
			w.Log.Debug("cannot find a community's managers", "network", h.in.Network, "community", h.in.Community, "error", err)
		}
		return w.tellFirst(h, contacts)
	})
}

// tellFirst gives the job that tells the first of some contacts who can be reached.
func (w *Watch) tellFirst(h hindrance, contacts []chat.Contact) func(command.Scope) error {
	return func(s command.Scope) error {
		if len(contacts) == 0 {
			h.noteTold(s.Tx, h.told)
			return nil
		}
		reader := room.FindPerson(s.Tx, h.in.Network, contacts[0].User)
		notice := h.notice(text.In(room.PersonLanguage(s.Tx, reader, room.OfCommunity(s.Tx, h.in.Network, h.in.Community))))
		s.Later(func(ctx context.Context) func(command.Scope) error {
			ctx, cancel := context.WithTimeout(ctx, callTimeout)
			defer cancel()
			if _, err := w.Platforms[h.in.Network].Send(ctx, contacts[0].Chat, notice); err != nil {
				return w.tellFirst(h, contacts[1:])
			}
			return func(command.Scope) error { return nil }
		})
		return nil
	}
}

// TakeUntold gives a notice about an admin's community that has reached nobody, if there is one. The
// caller must show it to them.
func TakeUntold(s command.Scope, network chat.Network, admins chat.Event) chat.Text {
	for _, id := range store.Column[room.ChatID](s.Tx, `SELECT chat_id FROM hindrances CROSS JOIN chats ON id = chat_id
		WHERE missing != told AND network = ? AND community = ? ORDER BY chat_id`, network, admins.Chat.Community) {
		if h, _ := load(s.Tx, id); h.isUntold(s.Tx) {
			h.noteTold(s.Tx, h.missing)
			return h.notice(text.In(room.AuthorLanguage(s.Tx, network, admins))).Text
		}
	}
	return nil
}

func (h hindrance) notice(p *text.Printer) chat.Message {
	id := text.ID("hindrance.no_boards")
	switch {
	case h.missing == chat.SendDocuments:
		id = "hindrance.no_files"
	case h.missing&^(chat.OpenThreads|chat.SendInThreads) == 0:
		id = "hindrance.no_threads"
	}
	return chat.Message{Text: p.Text(id, text.Part("place", text.QuoteUpTo(h.place, placeLength)), text.Part("permissions", names(p, h.missing)))}
}

// names lists permissions as the platforms' apps call them.
func names(p *text.Printer, set chat.Permissions) chat.Text {
	var listed []chat.Text
	for _, named := range []struct {
		permission chat.Permissions
		id         text.ID
	}{
		{chat.SeeChat, text.ID("permission.see")},
		{chat.SendMessages, text.ID("permission.send")},
		{chat.AttachFiles, text.ID("permission.files")},
		{chat.SendPictures, text.ID("permission.pictures")},
		{chat.SendDocuments, text.ID("permission.documents")},
		{chat.OpenThreads, text.ID("permission.threads")},
		{chat.SendInThreads, text.ID("permission.in_threads")},
	} {
		if set&named.permission != 0 {
			listed = append(listed, p.Text(named.id))
		}
	}
	return p.List(listed...)
}
