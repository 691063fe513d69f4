package pages

import (
	"bytes"
	"encoding/json"

	"xobot/bot/chat"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/table"
	"xobot/render"
)

// parts are the encoded pieces of a page's state, each of which is sent only when it has changed.
type parts struct {
	// Me is a viewer, Games a list of ownTable, and Screen a screen.Screen.
	Me, Games, Screen json.RawMessage
}

// update is one message to a page.
type update struct {
	parts
	// lines is an encoded screen.EngineLines.
	lines json.RawMessage
	// answers has encoded values of answer, and remarks of remark.
	answers, remarks []json.RawMessage
}

// addNew takes the parts that differ from those that have been sent, and counts them as sent.
func (u *update) addNew(now parts, sent *parts) {
	add := func(pending, sent *json.RawMessage, now json.RawMessage) {
		if now != nil && !bytes.Equal(*sent, now) {
			*pending, *sent = now, now
		}
	}
	add(&u.Me, &sent.Me, now.Me)
	add(&u.Games, &sent.Games, now.Games)
	add(&u.Screen, &sent.Screen, now.Screen)
}

// encode gives nil if there is nothing to send. It joins the pieces by hand, since package json would parse each again.
func (u *update) encode() []byte {
	const roomForTheRest = 128
	object := make([]byte, 0, len(u.Me)+len(u.Games)+len(u.Screen)+roomForTheRest)
	member := func(name string, value []byte) {
		if value != nil {
			object = append(append(object, `,"`+name+`":`...), value...)
		}
	}
	member("me", u.Me)
	member("games", u.Games)
	member("screen", u.Screen)
	member("lines", u.lines)
	member("answers", array(u.answers))
	member("remarks", array(u.remarks))
	if len(object) == 0 {
		return nil
	}
	object[0] = '{'
	return append(object, '}')
}

func array(values []json.RawMessage) (encoded []byte) {
	for _, value := range values {
		encoded = append(append(encoded, ','), value...)
	}
	if encoded == nil {
		return nil
	}
	encoded[0] = '['
	return append(encoded, ']')
}

// viewer is whom a page is for, and how they like it.
type viewer struct {
	Name     string        `json:"name"`
	Language chat.Language `json:"language"`
	// Settings has those that they have changed.
	Settings room.Preferences `json:"settings"`
	// Desk is their desk setting as a colour, if they have one.
	Desk render.Colour `json:"desk,omitempty"`
}

// ownTable is a game or challenge of the viewer's.
type ownTable struct {
	Table table.ID `json:"table"`
	// Opponent is empty at an open table.
	Opponent string   `json:"opponent"`
	State    ownState `json:"state"`
}

type ownState string

const (
	yourTurn  ownState = "your_turn"
	theirTurn ownState = "their_turn"
	paused    ownState = "paused"
	// hosting is a challenge by the viewer, and challenged one to them.
	hosting    ownState = "hosting"
	challenged ownState = "challenged"
)

// answer is what became of a live.Press.
type answer struct {
	ID int `json:"id"`
	// Refusal is empty if the command was taken.
	Refusal string          `json:"refusal,omitempty"`
	Lines   []string        `json:"lines,omitempty"`
	Board   *screen.Board   `json:"board,omitempty"`
	Buttons []screen.Button `json:"buttons,omitempty"`
	Data    json.RawMessage `json:"data,omitempty"`
}

// remark is table talk.
type remark struct {
	Table    table.ID `json:"table"`
	Name     string   `json:"name"`
	Text     string   `json:"text"`
	IsViewer bool     `json:"isViewer,omitempty"`
}
