package outbox

import (
	"bytes"
	"encoding/json"

	"xobot/bot/chat"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// MoveChat prepares a chat's views for its new id: their messages have stayed behind. duplicate, unless 0, is the
// chat that was recorded under the new id in the meantime, whose views take the place of the chat's own.
func MoveChat(tx *store.Tx, id, duplicate room.ChatID) {
	tx.Exec(`DELETE FROM views WHERE chat_id = ? AND (kind, subject) IN (SELECT kind, subject FROM views WHERE chat_id = ?)`,
		id, duplicate)
	tx.Exec(`UPDATE views SET chat_id = ?1, message = '' WHERE chat_id IN (?1, ?2)`, id, duplicate)
}

// MergePeople has the boards that look as one person likes follow another's settings.
func MergePeople(tx *store.Tx, from, into room.PersonID) {
	tx.Exec(`UPDATE views SET look_of = ? WHERE look_of = ?`, into, from)
}

// ForgetName takes a name out of the messages that wait to be sent. A picture or file that has it is left out.
func ForgetName(tx *store.Tx, name string) {
	quoted, _ := json.Marshal(name)
	for _, id := range store.Column[int64](tx, `SELECT id FROM outbox WHERE letter != ''`) {
		var to room.ChatID
		var stored []byte
		var message Outgoing
		tx.First(`SELECT chat_id, letter FROM outbox WHERE id = ?`, id).Scan(&to, &stored)
		if json.Unmarshal(stored, &message) != nil {
			continue
		}
		for i, span := range message.Text {
			if (span.Kind == chat.Quoted || span.Kind == chat.Ping) && span.Value == name {
				message.Text[i] = chat.Span{Value: text.In(room.ChatLanguage(tx, to)).Label("name.former")}
			}
		}
		if figure, _ := json.Marshal(message.Figure); bytes.Contains(figure, quoted) {
			message.Figure = nil
		}
		if message.File != nil && !message.File.Animation && bytes.Contains(message.File.Content, []byte(name)) {
			message.File = nil
		}
		tx.Exec(`UPDATE outbox SET letter = ?1 WHERE id = ?2 AND letter != ?1`, encode(tx, message), id)
	}
}
