package faketelegram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Message is a message as a chat showed it at one moment.
type Message struct {
	ID   int64
	Chat *Chat
	From *User
	// Text is the text or caption, without markup.
	Text     string
	Entities []Entity
	Photo    []byte
	Document *Document
	Keyboard [][]Button
	// ReplyTo is zero unless the author chose a message to reply to.
	ReplyTo int64
	// Pinged is the ids and @names that the bot's message notified when it was sent: the first five. Edits notify nobody.
	Pinged []string
	Silent bool
	// Preview is set if the bot let a link in the message unfold.
	Preview bool
	Edits   int
	// Covered is set if the photo is blurred until it is tapped, and TextFirst if the caption stands above it.
	Covered, TextFirst bool
	// InlineID is set on a chosen result that has a keyboard.
	InlineID string

	sent      time.Time
	viaBot    bool
	anonymous bool
	channel   string
	// automatic is set on a channel's post, as Telegram copies it to the group that holds its comments.
	automatic bool
}

// Button is a key of an inline keyboard.
type Button struct {
	Label string `json:"text"`
	Data  string `json:"callback_data,omitempty"`
	URL   string `json:"url,omitempty"`
	Style string `json:"style,omitempty"`
}

// FromBot reports whether the bot under test wrote the message.
func (m Message) FromBot() bool { return m.From != nil && m.From.ID == BotID }

func (m Message) hasMedia() bool { return m.Photo != nil || m.Document != nil }

// Button finds the first button with a label.
func (m Message) Button(label string) (Button, bool) {
	for _, button := range slices.Concat(m.Keyboard...) {
		if button.Label == label {
			return button, true
		}
	}
	return Button{}, false
}

// String shows the message as a transcript would.
func (m Message) String() string {
	var out strings.Builder
	if m.From != nil {
		fmt.Fprintf(&out, "%s: ", m.From.Name)
	}
	if m.Covered {
		out.WriteString("(covered) ")
	}
	if m.Photo != nil {
		out.WriteString("(photo) ")
	}
	if m.Document != nil {
		fmt.Fprintf(&out, "(file %s) ", m.Document.Name)
	}
	out.WriteString(strings.ReplaceAll(m.Text, "\n", "\n    "))
	for _, row := range m.Keyboard {
		out.WriteString("\n   ")
		for _, button := range row {
			fmt.Fprintf(&out, " [%s]", button.Label)
		}
	}
	return out.String()
}

// object gives the message as the bot receives it, with the one that it replies to.
func (m *Message) object() object {
	o := m.bareObject()
	if target := m.Chat.apiChat.find(m.ReplyTo); target != nil {
		o["reply_to_message"] = target.bareObject()
		if m.Chat.apiChat.kind == supergroup {
			o["message_thread_id"] = cmp.Or(m.Chat.topic, m.Chat.post, target.ID)
		}
	} else if m.Chat.topic != 0 {
		opening := Message{ID: m.Chat.topic, Chat: m.Chat, From: m.Chat.opener, sent: m.sent}
		reply := opening.bareObject()
		reply["forum_topic_created"] = object{"name": m.Chat.name, "icon_color": 0x6FB9F0}
		o["reply_to_message"] = reply
	}
	return o
}

// The accounts that stand in for every anonymous admin, for everyone who posts as a channel, and for Telegram itself.
const (
	anonymousBotID = 1087968824
	channelBotID   = 136817688
	serviceID      = 777000
)

func (m *Message) bareObject() object {
	o := object{"message_id": m.ID, "date": m.sent.Unix(), "chat": m.Chat.apiChat.object(), "from": m.From.object()}
	if m.viaBot {
		o["via_bot"] = m.Chat.server.bot.object()
	}
	if m.anonymous {
		o["sender_chat"], o["from"] = o["chat"], object{"id": anonymousBotID, "is_bot": true, "first_name": "Group"}
	}
	if m.channel != "" {
		o["sender_chat"] = object{"id": supergroupBase, "type": "channel", "title": m.channel}
		o["from"] = object{"id": channelBotID, "is_bot": true, "first_name": "Channel"}
	}
	if m.automatic {
		o["from"], o["is_automatic_forward"] = m.From.object(), true
		o["forward_origin"] = object{"type": "channel", "date": o["date"], "chat": o["sender_chat"], "message_id": 1}
	}
	if m.Chat.post != 0 {
		o["message_thread_id"] = m.Chat.post
	}
	if m.Chat.topic != 0 {
		o["message_thread_id"], o["is_topic_message"] = m.Chat.topic, true
	}
	textField, entitiesField := "text", "entities"
	if m.hasMedia() {
		textField, entitiesField = "caption", "caption_entities"
	}
	if m.Document != nil {
		document := m.Document.object()
		document["file_name"], o["document"] = m.Document.Name, document
	}
	if m.Photo != nil {
		o["photo"] = []object{{"file_id": "photo", "file_unique_id": "photo", "width": 800, "height": 800}}
	}
	if m.Text != "" {
		o[textField] = m.Text
	}
	var entities []object
	for _, e := range m.Entities {
		entity := object{"type": e.Type, "offset": utf16Length(m.Text[:e.start]), "length": utf16Length(e.Text)}
		if user := m.Chat.server.users[e.User]; user != nil {
			entity["user"] = user.object()
		}
		if e.URL != "" {
			entity["url"] = e.URL
		}
		entities = append(entities, entity)
	}
	if entities != nil {
		o[entitiesField] = entities
	}
	return o
}
