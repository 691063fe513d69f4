// Package outbox holds what the bot has yet to say, as rows that commit with the change they report,
// and delivers them chat by chat within each platform's limits.
package outbox

import (
	"encoding/json"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/render"
)

// Outgoing is a message whose picture is still a value, since nothing is drawn inside a transaction.
type Outgoing struct {
	chat.Message
	Figure *Figure `json:",omitempty"`
	// Until, if set, is when the letter is no longer worth sending.
	Until time.Time `json:",omitzero"`
}

// Figure is a picture yet to be drawn.
type Figure struct {
	Board render.Board
	// One of these, if set, is drawn instead of Board.
	Standings  *render.Standings  `json:",omitempty"`
	Bracket    *render.Bracket    `json:",omitempty"`
	Graph      *render.Graph      `json:",omitempty"`
	Evaluation *render.Evaluation `json:",omitempty"`
	Alt        string
}

// Draw gives the message, with its picture in a chat's form. A text that long names have made too
// long loses its end, and not the whole message.
func (l Outgoing) Draw(form chat.PictureForm) chat.Message {
	if l.Figure != nil || l.File != nil {
		l.Text = text.Clip(l.Text, chat.MaxCaption)
	}
	if l.Text = text.Clip(l.Text, chat.MaxText); l.Figure == nil {
		return l.Message
	}
	l.Picture = &chat.Picture{Alt: l.Figure.Alt}
	var subject interface {
		PNG() []byte
		Drawing(colour bool) string
	} = l.Figure.Board
	switch f := l.Figure; {
	case f.Graph != nil:
		subject = f.Graph
	case f.Standings != nil:
		subject = f.Standings
	case f.Bracket != nil:
		subject = f.Bracket
	case f.Evaluation != nil:
		subject = f.Evaluation
	}
	if form == chat.PNG {
		l.Picture.PNG = subject.PNG()
	} else {
		l.Picture.Drawing = subject.Drawing(form == chat.ColourDrawing)
	}
	return l.Message
}

// mostWaitingLetters bounds a chat's queue. Past it the oldest letters go; boards never do.
const mostWaitingLetters = 100

// Send queues a letter.
func Send(tx *store.Tx, now time.Time, to room.ChatID, letter Outgoing) {
	Replace(tx, now, to, "", letter)
}

// Replace queues a letter to take the place of one of the bot's messages.
func Replace(tx *store.Tx, now time.Time, in room.ChatID, target chat.MessageID, letter Outgoing) {
	encoded, err := json.Marshal(letter)
	if err != nil {
		tx.Fail(err)
	}
	tx.Exec(`INSERT INTO outbox (chat_id, at, letter, target) VALUES (?, ?, ?, ?)`, in, now, string(encoded), target)
	tx.Exec(`DELETE FROM outbox WHERE id IN (
		SELECT id FROM outbox WHERE chat_id = ? AND letter != '' ORDER BY id DESC LIMIT -1 OFFSET ?)`, in, mostWaitingLetters)
}

// Delete queues the removal of one of the bot's messages.
func Delete(tx *store.Tx, now time.Time, in room.ChatID, target chat.MessageID) {
	tx.Exec(`INSERT INTO outbox (chat_id, at, target) VALUES (?, ?, ?)`, in, now, target)
}
