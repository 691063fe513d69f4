package play

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// wantThreads asks for a thread in each of the players' chats that can have one. A tournament's game takes one that an earlier
// game has left, if it can, since a platform lets the bot open only so many.
func wantThreads(s command.Scope, t *table.Table) {
	wanted := t.Match.ID != 0 || room.LoadSettings(s.Tx, t.Room).Threads
	for _, p := range t.Players() {
		in := room.LoadChat(s.Tx, p.Chat)
		if !wanted || in.Parent != "" || !s.Abilities(in).Threads {
			continue
		}
		if spare := takeSpareThread(s.Tx, t, in.ID); spare != 0 {
			t.MovePlayers(in.ID, spare, in.ID)
			continue
		}
		v := t.ViewIn(p.Chat)
		v.WantsThread = true
		v.Save(s.Tx)
	}
}

// takeSpareThread prefers the thread of the match's last game. It gives 0 if there is none, or the game is no tournament's.
func takeSpareThread(tx *store.Tx, t *table.Table, parent room.ChatID) room.ChatID {
	if t.Match.ID == 0 {
		return 0
	}
	return store.Value[room.ChatID](tx, `UPDATE event_threads SET table_id = ?1, last_match = ?2, reused = 1 WHERE chat_id = (
		SELECT chat_id FROM event_threads WHERE parent_id = ?3 AND table_id ISNULL ORDER BY last_match != ?2, number LIMIT 1)
		RETURNING chat_id`, t.ID, t.Match.ID, parent)
}

func nextThreadNumber(tx *store.Tx, parent room.ChatID) int {
	return store.Value[int](tx, `SELECT coalesce(max(number), 0) + 1 FROM event_threads WHERE parent_id = ?`, parent)
}

func freeThreads(s command.Scope, t *table.Table) {
	if t.Match.ID != 0 {
		s.Tx.Exec(`UPDATE event_threads SET table_id = NULL WHERE table_id = ?`, t.ID)
	}
}

// replaceLostThread forgets a tournament's thread that cannot be reached. If the game had it from another, moderators may have
// tidied it away since, so the game asks again. A new thread that fails is not replaced, since the next would fail too.
func replaceLostThread(s command.Scope, v outbox.View) {
	id := table.View.Subject(v)
	if !store.Value[bool](s.Tx, `DELETE FROM event_threads WHERE chat_id = ?1 AND coalesce(table_id, ?2) = ?2
		RETURNING reused AND table_id NOTNULL`, v.Chat, id) {
		return
	}
	if t := table.State(s.Env, id); t != nil && t.Stage == table.Live {
		wantThreads(s, t)
	}
}

func (b board) thread() *outbox.Thread {
	thread := &outbox.Thread{Name: b.Label("table.thread", tableui.Number(b.Table), b.name("host", &b.Host),
		b.name("guest", &b.Guest))}
	if b.Match.ID != 0 {
		thread.Name = b.In(b.in.ID).Label("table.event_thread", text.Int("number", nextThreadNumber(b.Tx, b.in.ID)))
	}
	for _, p := range b.Players() {
		if account := room.AccountOn(b.Tx, b.in.Network, p.Person).ID; account != "" && p.Chat == b.in.ID {
			thread.Members = append(thread.Members, account)
		}
	}
	return thread
}

// moveToThread leaves the game in the channel if there is no thread.
func moveToThread(s command.Scope, v outbox.View, key chat.ID) {
	if t, parent := table.State(s.Env, table.View.Subject(v)), room.LoadChat(s.Tx, v.Chat); t != nil && key != "" {
		thread := room.EnsureChat(s.Tx, parent.Network, chat.Chat{ID: key, Community: parent.Community, Parent: parent.Key})
		t.MovePlayers(parent.ID, thread.ID, parent.ID)
		if t.Match.ID != 0 {
			s.Tx.Exec(`INSERT OR REPLACE INTO event_threads (chat_id, parent_id, number, table_id, last_match) VALUES (?, ?, ?, ?, ?)`,
				thread.ID, parent.ID, nextThreadNumber(s.Tx, parent.ID), t.ID, t.Match.ID)
		}
		if t.Stage != table.Live {
			freeThreads(s, t)
		}
	}
}
