// Package outbox holds what the bot has yet to say, as rows that commit with the change they report,
// and delivers them chat by chat within each platform's limits.
package outbox

import (
	"encoding/json"
	"regexp"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/render"
)

// Outgoing is a message whose picture is still a value, since nothing is drawn inside a transaction. It is stored as
// JSON in the column outbox.letter, so its fields' names never change.
type Outgoing struct {
	chat.Message
	Figure *Figure `json:",omitempty"`
	// Until, if set, is when the message is no longer worth sending.
	Until time.Time `json:",omitzero"`
	// Beside, if set, has a view's feature hear of it if the chat refuses the message.
	Beside Aside `json:",omitzero"`
}

// Aside ties a message to a view in the same chat, and says whom the message is meant for.
type Aside struct {
	View ViewID
	For  Pings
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
func (o Outgoing) Draw(form chat.PictureForm) chat.Message {
	if o.Figure != nil || o.File != nil {
		o.Text = text.Clip(o.Text, chat.MaxCaption)
	}
	o.Text = text.Clip(o.Text, chat.MaxText)
	if o.Figure == nil {
		return o.Message
	}
	o.Picture = &chat.Picture{Alt: o.Figure.Alt}
	var subject interface {
		PNG() []byte
		Drawing(colour bool) string
	} = o.Figure.Board
	switch f := o.Figure; {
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
		o.Picture.PNG = subject.PNG()
	} else {
		o.Picture.Drawing = subject.Drawing(form == chat.ColourDrawing)
	}
	if _, isBoard := subject.(render.Board); isBoard && form == chat.LinkedPNG {
		o.Picture.Drawing = rightMargin.ReplaceAllString(o.Picture.Drawing, "")
	}
	return o.Message
}

// rightMargin is a drawn board's second column of row numbers, with which its lines are too long for a narrow phone.
var rightMargin = regexp.MustCompile(`(?m) *\d+$`)

// mostWaitingMessages bounds a chat's queue. Past it the oldest messages go; boards never do.
const mostWaitingMessages = 100

// Send queues a message.
func Send(e env.Env, to room.ChatID, message Outgoing) { Replace(e, to, "", message) }

// Replace queues a message to take the place of one of the bot's own.
func Replace(e env.Env, in room.ChatID, target chat.MessageID, message Outgoing) {
	letter, file := encode(e.Tx, message)
	e.Tx.Exec(`INSERT INTO outbox (chat_id, at, letter, file, target) VALUES (?, ?, ?, ?, ?)`, in, e.Now, letter, file, target)
	e.Tx.Exec(`DELETE FROM outbox WHERE id IN (
		SELECT id FROM outbox WHERE chat_id = ? AND letter != '' ORDER BY id DESC LIMIT -1 OFFSET ?)`, in, mostWaitingMessages)
}

// encode keeps a file's content apart, since as JSON it would cost the writer several times as much.
func encode(tx *store.Tx, message Outgoing) (letter string, file []byte) {
	if message.File != nil {
		bare := *message.File
		file, bare.Content, message.File = bare.Content, nil, &bare
	}
	encoded, err := json.Marshal(message)
	tx.Fail(err)
	return string(encoded), file
}

// decode gives the message of a row that has a letter. An older format had a file's content in the letter.
func decode(tx *store.Tx, row int64, letter string) (message Outgoing, err error) {
	if err = json.Unmarshal([]byte(letter), &message); message.File != nil && message.File.Content == nil {
		message.File.Content = store.Value[[]byte](tx, `SELECT file FROM outbox WHERE id = ?`, row)
	}
	return message, err
}

// Delete queues the removal of one of the bot's messages.
func Delete(e env.Env, in room.ChatID, target chat.MessageID) {
	e.Tx.Exec(`INSERT INTO outbox (chat_id, at, target) VALUES (?, ?, ?)`, in, e.Now, target)
}

// LastRequest marks the end of the outbox, for RequestedSince within the same transaction.
func LastRequest(tx *store.Tx) int64 {
	return store.Value[int64](tx, `SELECT coalesce(max(id), 0) FROM outbox`)
}

// RequestedSince gives the view that was last to be shown in a chat after a LastRequest, or the zero View.
func RequestedSince(tx *store.Tx, in room.ChatID, mark int64) View {
	return LoadView(tx, store.Value[ViewID](tx,
		`SELECT view_id FROM outbox WHERE chat_id = ? AND id > ? AND view_id NOTNULL ORDER BY id DESC LIMIT 1`, in, mark))
}

// Depth counts what is yet to be delivered.
func Depth(tx *store.Tx) int { return store.Value[int](tx, `SELECT count(*) FROM outbox`) }

// ApplyTheme gives the figure a person's look or, for a screen reader, puts it into words.
func (o *Outgoing) ApplyTheme(preferences room.Preferences) {
	switch figure := o.Figure; {
	case figure == nil:
	case preferences.Has(room.TextBoard):
		o.Text, o.Figure = text.Paragraphs(o.Text, text.Plain(figure.Alt)), nil
	case figure.Graph != nil:
		figure.Graph.Dark = preferences.Look().Dark
	case figure.Standings != nil:
		figure.Standings.Dark = preferences.Look().Dark
	case figure.Bracket != nil:
		figure.Bracket.Dark = preferences.Look().Dark
	case figure.Evaluation != nil:
		figure.Evaluation.Look = preferences.Look()
	default:
		figure.Board.Look = preferences.Look()
		figure.Board.Numbered = figure.Board.Numbered || preferences.Has(room.Numbers)
	}
}

// AddDescription adds the figure's words to the text, and drops the picture if a caption cannot hold them.
func (o *Outgoing) AddDescription() {
	if o.Figure == nil {
		return
	}
	o.Text = text.Paragraphs(o.Text, text.Plain(o.Figure.Alt))
	if text.Length(o.Text.String()) > chat.MaxCaption {
		o.Figure = nil
	}
}
