package dispatch

import (
	"cmp"
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// This file is for the chats that several people read and no room owns, such as two friends' own conversation. Nothing is shown
// there but views, and never a hidden table's, so no command has to think of who else is reading.

func (r *request) isInSharedChat() bool { return r.event.Chat.Kind == chat.SharedChat }

func (r *request) isInOneMessage() bool {
	return r.isInSharedChat() && r.Platform.Abilities(r.event.Chat.ID).OneMessage
}

// runInSharedChat runs a handler, and refuses the call if it would show a hidden table there, or take the chat's only message
// from a table that is still using it. It judges by what the handler did.
func (r *request) runInSharedChat(c *command.Call, handler command.Handler) error {
	if c.Command.Moderators {
		// Even the Lobby's moderators, if it has any, have no business in other people's conversations.
		return c.Refuse("not_moderator")
	}
	before := outbox.NewestView(c.Tx, c.Chat.ID)
	if err := handler(c); err != nil {
		return err
	}
	after := outbox.NewestView(c.Tx, c.Chat.ID)
	t := table.State(c.Env, table.View.Subject(after))
	switch {
	case t != nil && t.Hidden && (after.ID != before.ID || after.IsPending(c.Tx)):
		return c.Refuse("hidden_in_shared")
	case after.ID == before.ID || !r.isInOneMessage():
	case table.IsCurrent(c.Tx, before):
		return c.Refuse("message_in_use")
	case t != nil:
		closeOlderMessages(c, t)
	}
	return nil
}

// closeOlderMessages takes a table out of the shared chats in which nobody plays any more. Each /board or /move may make one.
func closeOlderMessages(c *command.Call, t *table.Table) {
	for _, v := range t.Views() {
		if !slices.Contains([]room.ChatID{c.Chat.ID, t.Host.Chat, t.Guest.Chat}, v.Chat) && room.LoadChat(c.Tx, v.Chat).IsShared() {
			v.Remove(c.Tx)
			outbox.Close(c.Env, v.Chat, command.Message(c.Text("shared.continued", text.Word("table", t.ID.String()))))
		}
	}
}

// withoutCommands has other words for the refusals of a button whose usual ones name a command. In a chat of one message, whoever
// pressed it may have no way to type one.
var withoutCommands = map[string]text.ID{
	"own_table": "shared.own_table", "not_your_game": "shared.not_your_game", "table_not_open": "shared.table_not_open",
	"stale_button": "shared.stale_button", "no_such_table": "shared.no_such_table", "already_playing": "shared.stale_button",
}

// wordsWithoutCommands looks a refusal up in withoutCommands. Someone who taps the answer to their own request gets the code of a
// stale button, though the message is up to date, so those words stay.
func (r *request) wordsWithoutCommands(reply *command.Reply) (text.ID, bool) {
	words, has := withoutCommands[reply.Code]
	return words, has && reply.Text.String() != text.In(r.language).Text("refusal.already_asked").String()
}

// replyInSharedChat gets a reply to its speaker alone: as an answer if it fits one, and otherwise in their private chat.
func (r *request) replyInSharedChat(e env.Env, reply *command.Reply) {
	if r.event.Answering == chat.Toast && fitsToast(reply) {
		r.toast(reply)
		return
	}
	if reply.Mode == command.Acknowledgement {
		return
	}
	notice := text.ID("shared.open_private")
	if private := room.AccountOn(e.Tx, r.network, room.FindPerson(e.Tx, r.network, r.event.From.ID)).PrivateChat; private != 0 {
		notice = "shared.sent_privately"
		outbox.Send(e, private, reply.Outgoing)
	}
	words := command.NewReply(command.Private, text.In(r.language).Text(notice))
	switch {
	case r.event.Answering == chat.Toast && reply.Code != "":
		// The start of a refusal says more than where the whole of it is.
		reply.Text = text.Clip(reply.Text, chat.MaxToast)
		r.toast(reply)
	case r.event.Answering == chat.Toast:
		r.toast(words)
	case !r.isInOneMessage():
		words.ReplyTo = r.event.Message
		outbox.Send(e, room.EnsureChat(e.Tx, r.network, r.event.Chat).ID, words.Outgoing)
	}
}

// unusedChat erases a chat of one message that never came to show anything. On Discord each command makes such a chat.
const unusedChat schedule.Kind[room.ChatID] = "chat.unused"

func eraseIfUnused(s command.Scope, id room.ChatID) error {
	if outbox.NewestView(s.Tx, id).ID == 0 {
		room.EraseChat(s.Tx, id)
	}
	return nil
}

// catchUpOneMessage follows any event in a chat of one message, even one that was refused, since it may be the first chance in a
// long while to bring that up to date.
func (r *request) catchUpOneMessage(e env.Env) {
	id := room.FindChat(e.Tx, r.network, r.event.Chat.ID)
	switch v := outbox.NewestView(e.Tx, id); {
	case id == 0:
	case v.ID == 0:
		unusedChat.SetIfUnset(e.Tx, id, e.Now.Add(24*time.Hour))
	case v.IsPending(e.Tx):
		r.shows = true
	case r.answer != nil && r.answer.Mode == command.Acknowledgement && r.event.Edition != "":
		// The choice was made on the current position, and an edit would clear it.
	case v.IsBehind():
		r.shows = true
		v.Refresh(e)
	}
}

// answerInline asks the features what the author could post. Each keystroke is a query, so only the budget for events counts.
func (r *request) answerInline(s command.Scope) error {
	r.kind = "inline"
	inline := &feature.Inline{Call: r.newCall(r.inAuthorsLanguage(s), command.Request{}), Query: r.event.Inline.Text}
	room.NoteLocale(s.Tx, inline.Call.Person, r.event.Locale)
	feature.InlineAsked.Fire(s.Env, inline)
	r.answer, r.results = cmp.Or(inline.Call.Reply, command.NewReply(command.Private, nil)), inline.Results
	return nil
}
