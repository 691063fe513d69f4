// Package permissions follows up a chat that refuses the bot: it finds the permissions that are missing,
// names them to the moderators once, and shows the boards again when they are granted.
package permissions

import (
	"cmp"
	"context"
	"errors"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// checkDeadline is when to ask a platform about a chat again.
const checkDeadline schedule.Kind[room.ChatID] = "hindrance"

const (
	// The platform is asked again after a tenth of the time that a chat has been refusing, within these bounds.
	shortestPause, longestPause = 30 * time.Second, time.Hour
	// memory is how long a refusal is followed up. One that comes after it is news again.
	memory      = 7 * 24 * time.Hour
	callTimeout = 20 * time.Second
)

// Feature gives the feature. It works on the platforms that are a chat.Steward.
func Feature() feature.Feature {
	return feature.Feature{
		Deadlines: []feature.Deadline{feature.When(checkDeadline, check)},
		Tables:    []string{"hindrances"},
		Listeners: []feature.Listener{
			feature.After(outbox.ChatRefused, noteRefusal), feature.After(feature.AnsweringAdmin, tellAdmin),
			feature.After(feature.BoardBarred, refuseBoard), feature.After(feature.AnsweringUnseen, explainUnseen),
		},
	}
}

// refusingChat is a row of the SQL table hindrances.
type refusingChat struct {
	in    room.Chat
	since time.Time
	// needed is what the refused calls take, missing is those of them that the bot lacks, and told is
	// those of these that the moderators have heard of.
	needed, missing, told chat.Permissions
	scope                 chat.ID
	place                 string
}

func load(tx *store.Tx, id room.ChatID) (r refusingChat, found bool) {
	found = tx.First(`SELECT since, needed, missing, told, scope, place FROM hindrances WHERE chat_id = ?`, id).
		Scan(&r.since, &r.needed, &r.missing, &r.told, &r.scope, &r.place)
	r.in = room.LoadChat(tx, id)
	return r, found
}

func (r refusingChat) save(tx *store.Tx) {
	tx.Exec(`INSERT OR REPLACE INTO hindrances (chat_id, since, needed, missing, told, scope, place) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		r.in.ID, r.since, r.needed, r.missing, r.told, r.scope, r.place)
}

func (r refusingChat) forget(tx *store.Tx) {
	tx.Exec(`DELETE FROM hindrances WHERE chat_id = ?`, r.in.ID)
	checkDeadline.Clear(tx, r.in.ID)
}

func noteRefusal(s command.Scope, call outbox.RefusedCall) {
	network := call.Network
	in := room.LoadChat(s.Tx, room.FindChat(s.Tx, network, call.Chat))
	if _, asks := s.Bot.Platforms[network].(chat.Steward); !asks || in.Community == "" {
		return
	}
	needed := chat.SeeChat | chat.AttachFiles | chat.SendPictures | call.Extra
	if in.Parent != "" {
		needed |= chat.SendInThreads
		in = room.EnsureChat(s.Tx, network, chat.Chat{ID: in.Parent, Community: in.Community})
	} else {
		needed |= chat.SendMessages
	}
	r, found := load(s.Tx, in.ID)
	if !found {
		r.since = s.Now
	}
	if needed&^r.needed != 0 {
		r.needed |= needed
		r.save(s.Tx)
		checkDeadline.Set(s.Tx, in.ID, s.Now)
	}
}

func check(s command.Scope, id room.ChatID) error {
	r, found := load(s.Tx, id)
	steward, served := s.Bot.Platforms[r.in.Network].(chat.Steward)
	age := s.Now.Sub(r.since)
	if !found || !served || age > memory {
		r.forget(s.Tx)
		return nil
	}
	checkDeadline.Set(s.Tx, id, s.Now.Add(min(max(age/10, shortestPause), longestPause)))
	if online, _ := schedule.Status(s.Tx, r.in.Network); !online {
		return nil
	}
	var lack chat.Lack
	var err error
	return job.Go(s, job.Spec{Timeout: callTimeout}, func(ctx context.Context, _ job.Worker) {
		lack, err = steward.Lacks(ctx, chat.Chat{ID: r.in.Key, Community: r.in.Community})
	}, func(s command.Scope) error {
		switch r, found := load(s.Tx, id); {
		case found && err == nil:
			return learn(s, r, lack)
		case errors.Is(err, chat.ErrUnreachable):
			r.forget(s.Tx)
		}
		return nil
	})
}

func learn(s command.Scope, r refusingChat, lack chat.Lack) error {
	before := r.missing
	r.missing, r.scope, r.place = lack.Missing&r.needed, lack.Scope, lack.Place
	r.told &= r.missing
	r.save(s.Tx)
	log := s.Bot.Log.With("network", r.in.Network, "community", r.in.Community, "chat", r.in.Key, "place", r.place)
	english := text.In(text.Default)
	if granted := before &^ r.missing; granted != 0 {
		log.Info("the bot has been given a permission", "granted", names(english, granted).String())
		feature.ChatRestored.Fire(s.Env, room.ChatAndThreads(s.Tx, r.in))
	}
	if r.missing&^before != 0 {
		log.Warn("the bot lacks a permission", "missing", names(english, r.missing).String())
	}
	switch {
	case r.isUntold(s.Tx):
		return tell(s, r, lack.Missing&(chat.SeeChat|chat.SendMessages) == 0)
	case r.missing == 0 && s.Now.Sub(r.since) >= shortestPause:
		// Until then the row keeps a chat that refuses for another reason from being asked about each time.
		r.forget(s.Tx)
	}
	return nil
}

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

// tell speaks in the chat itself if it can, where the players learn too why they see no board. Otherwise it goes past the outbox,
// which could not try one contact after another. If none takes the notice, the next check tries again.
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
	channels := store.List(room.Channels(s.Tx, a.Network, a.Event.Chat.Community))
	for _, id := range store.Column[room.ChatID](s.Tx, `SELECT chat_id FROM hindrances
		WHERE missing != told AND chat_id IN (SELECT value FROM json_each(?)) ORDER BY chat_id`, channels) {
		if r, _ := load(s.Tx, id); r.isUntold(s.Tx) {
			r.noteTold(s.Tx, r.missing)
			a.Reply = cmp.Or(a.Reply, command.NewReply(command.Private, nil))
			a.Reply.Text = text.Paragraphs(r.notice(text.In(room.AuthorLanguage(s.Tx, a.Network, a.Event))), a.Reply.Text)
			return
		}
	}
}

// refuseBoard follows the chat up as if it had refused the board itself.
func refuseBoard(s command.Scope, a *feature.Answer) {
	noteRefusal(s, outbox.RefusedCall{Network: a.Network, Chat: a.Event.Chat.ID})
	p := text.In(room.AuthorLanguage(s.Tx, a.Network, a.Event))
	a.Reply = command.Refuse(p, "no_board_here", text.Part("permissions", names(p, a.Event.Missing))).Reply()
}

// explainUnseen says why the chat shows nothing of a call, under whatever stands in for that.
func explainUnseen(_ command.Scope, unseen *feature.Unseen) {
	c := unseen.Call
	if unseen.Missing == 0 || c.Reply == nil && (unseen.View.ID == 0 || unseen.View.WantsThread) {
		return
	}
	c.Reply = cmp.Or(c.Reply, command.NewReply(command.Private, nil))
	c.Reply.Text = text.Paragraphs(c.Reply.Text,
		c.Text("refusal.no_board_here", text.Part("permissions", names(c.Printer, unseen.Missing))))
}

func (r refusingChat) notice(p *text.Printer) chat.Text {
	id := text.ID("permission.no_boards")
	switch {
	case r.missing == chat.SendDocuments:
		id = "permission.no_files"
	case r.missing&^(chat.OpenThreads|chat.SendInThreads) == 0:
		id = "permission.no_threads"
	}
	return p.Text(id, text.Part("place", text.QuoteUpTo(r.place, placeLength)), text.Part("permissions", names(p, r.missing)))
}

// names lists permissions as the platforms' apps call them.
func names(p *text.Printer, set chat.Permissions) chat.Text {
	type named struct {
		permission chat.Permissions
		id         text.ID
	}
	held := list.Filter([]named{
		{chat.SeeChat, "permission.see"}, {chat.SendMessages, "permission.send"}, {chat.AttachFiles, "permission.files"},
		{chat.SendPictures, "permission.pictures"}, {chat.SendDocuments, "permission.documents"},
		{chat.OpenThreads, "permission.threads"}, {chat.SendInThreads, "permission.in_threads"},
	}, func(n named) bool { return set&n.permission != 0 })
	return p.List(list.Map(held, func(n named) chat.Text { return p.Text(n.id) })...)
}
