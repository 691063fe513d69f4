package permissions

import (
	"cmp"
	"context"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

const placeLength = 100

// isUntold allows for what has been said about other chats that share their permissions with this one.
func (r refusingChat) isUntold(tx *store.Tx) bool {
	untold := r.missing
	for _, id := range store.Column[room.ChatID](tx, `SELECT chat_id FROM hindrances WHERE scope = ?`, r.scope) {
		if other, _ := load(tx, id); other.in.Network == r.in.Network {
			untold &^= other.told
		}
	}
	return untold != 0
}

func (r refusingChat) noteTold(tx *store.Tx, told chat.Permissions) {
	tx.Exec(`UPDATE hindrances SET told = missing & ? WHERE chat_id = ?`, told, r.in.ID)
}

// tell speaks in the chat itself if it can, where the players learn too why they see no board. Otherwise
// it goes past the outbox, which could not try one contact after another. If none takes the notice, the
// next check tries again.
func tell(s command.Scope, r refusingChat, mayWrite bool) error {
	r.noteTold(s.Tx, r.missing)
	if mayWrite {
		outbox.Send(s.Env, r.in.ID, command.Message(r.notice(s.In(r.in.ID).Printer)))
		return nil
	}
	var contacts []chat.Contact
	return job.Go(s, job.Spec{Timeout: callTimeout}, func(ctx context.Context, _ job.Worker) {
		var err error
		if contacts, err = s.Bot.Platforms[r.in.Network].(chat.Steward).Managers(ctx, r.in.Community); err != nil {
			s.Bot.Log.Debug("cannot find a community's managers", "network", r.in.Network, "community", r.in.Community, "error", err)
		}
	}, func(s command.Scope) error { return tellFirst(s, r, contacts) })
}

// tellFirst tells the first of some contacts who can be reached.
func tellFirst(s command.Scope, r refusingChat, contacts []chat.Contact) error {
	if len(contacts) == 0 {
		r.noteTold(s.Tx, r.told)
		return nil
	}
	reader := room.FindPerson(s.Tx, r.in.Network, contacts[0].User)
	notice := chat.Message{Text: r.notice(s.For(reader, room.OfCommunity(s.Tx, r.in.Network, r.in.Community)).Printer)}
	var failure error
	return job.Go(s, job.Spec{Timeout: callTimeout}, func(ctx context.Context, _ job.Worker) {
		_, failure = s.Bot.Platforms[r.in.Network].Send(ctx, contacts[0].Chat, notice)
	}, func(s command.Scope) error {
		if failure == nil {
			return nil
		}
		return tellFirst(s, r, contacts[1:])
	})
}

// tellAdmin adds a notice about an admin's community that has reached nobody, if there is one.
func tellAdmin(s command.Scope, a *feature.Answer) {
	for _, id := range store.Column[room.ChatID](s.Tx, `SELECT chat_id FROM hindrances WHERE missing != told ORDER BY chat_id`) {
		if r, _ := load(s.Tx, id); r.in.Network == a.Network && r.in.Community == a.Event.Chat.Community && r.isUntold(s.Tx) {
			r.noteTold(s.Tx, r.missing)
			a.Reply = cmp.Or(a.Reply, command.NewReply(command.Private, nil))
			a.Reply.Text = text.Paragraphs(r.notice(text.In(room.AuthorLanguage(s.Tx, a.Network, a.Event))), a.Reply.Text)
			return
		}
	}
}

func (r refusingChat) notice(p *text.Printer) chat.Text {
	id := text.ID("hindrance.no_boards")
	switch {
	case r.missing == chat.SendDocuments:
		id = "hindrance.no_files"
	case r.missing&^(chat.OpenThreads|chat.SendInThreads) == 0:
		id = "hindrance.no_threads"
	}
	return p.Text(id, text.Part("place", text.QuoteUpTo(r.place, placeLength)), text.Part("permissions", names(p, r.missing)))
}

// names lists permissions as the platforms' apps call them.
func names(p *text.Printer, set chat.Permissions) chat.Text {
	var listed []chat.Text
	for _, named := range []struct {
		permission chat.Permissions
		id         text.ID
	}{
		{chat.SeeChat, "permission.see"},
		{chat.SendMessages, "permission.send"},
		{chat.AttachFiles, "permission.files"},
		{chat.SendPictures, "permission.pictures"},
		{chat.SendDocuments, "permission.documents"},
		{chat.OpenThreads, "permission.threads"},
		{chat.SendInThreads, "permission.in_threads"},
	} {
		if set&named.permission != 0 {
			listed = append(listed, p.Text(named.id))
		}
	}
	return p.List(listed...)
}
