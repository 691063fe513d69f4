package room

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/store"
)

// OnPage gives a person as a speaker on the live board, with their account on the chat's platform. Unlike Identify it writes
// nothing, since being on a page is no sign of being in a community. belongs is false unless the chat's room knows them and they
// have not left it. Without such a chat and account, the speaker has no Person.
func OnPage(tx *store.Tx, person PersonID, in ChatID) (s Speaker, account chat.UserID, belongs bool) {
	s = Speaker{Chat: Chat{ID: in}, OnPage: true}
	tx.First(`SELECT p.id, a.key, a.handle, c.network, c.key, c.community, c.parent, c.community = '' AND NOT c.shared,
			coalesce(m.room_id, ?3), coalesce(m.name, ''), coalesce(NOT m.gone, 0)
		FROM chats c JOIN people p ON p.id = ?1 JOIN accounts a ON a.person_id = p.id AND a.network = c.network
		LEFT JOIN communities k ON k.network = c.network AND k.key = c.community
		LEFT JOIN members m ON m.person_id = p.id AND m.room_id = coalesce(k.room_id, iif(c.shared, ?3, p.home_room_id))
		WHERE c.id = ?2`, person, in, Lobby).
		Scan(&s.Person, &account, &s.Handle, &s.Chat.Network, &s.Chat.Key, &s.Chat.Community, &s.Chat.Parent, &s.Chat.Private,
			&s.Room, &s.Name, &belongs)
	return s, account, belongs
}

// NoteVisit records that a member has used the bot. It is right only to the hour, so that few moves have to write it.
func NoteVisit(tx *store.Tx, now time.Time, s Speaker) {
	tx.Exec(`UPDATE members SET seen_at = ? WHERE room_id = ? AND person_id = ? AND seen_at < ?`,
		now, s.Room, s.Person, now.Add(-time.Hour))
}
