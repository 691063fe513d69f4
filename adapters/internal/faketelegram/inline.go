package faketelegram

import (
	"fmt"
	"net/http"
	"strconv"
)

// NewOutsideChat makes a place that the bot is not in, such as two friends' own chat. It has a group's flood limits.
func (s *Server) NewOutsideChat(title string) *Chat {
	defer s.write()()
	return s.newAPIChat(-s.newID(), basicGroup, title, Absent)
}

// Choose posts the result of a query as the person's own message. The bot hears of that only where it is in the chat.
func (u *User) Choose(in *Chat, result Result) Message {
	s := u.server
	defer s.write()()
	m := result.message
	m.Chat, m.From, m.sent, m.viaBot = in, u, s.config.Now(), true
	if len(m.Keyboard) > 0 {
		// The real ones are base64url too.
		m.InlineID = "Ag-_" + strconv.FormatInt(s.newID(), 36)
		s.inlines[m.InlineID] = &m
	}
	u.post(&m)
	return m
}

// Current gives a message as its chat shows it now, or an error if it has been deleted.
func (m Message) Current() (Message, error) {
	current, shown := m.Chat.Newest(func(other Message) bool { return other.ID == m.ID })
	if !shown {
		return m, fmt.Errorf("the message is gone:\n%s", m)
	}
	return current, nil
}

// editInline takes no rights in the chat, but counts against its flood limits.
func (s *Server) editInline(r *request) *Fault {
	if r.values["chat_id"]+r.values["message_id"] != "" {
		return violation("an inline message has no chat_id or message_id")
	}
	if len(r.files) > 0 {
		return violation("invalid message content specified")
	}
	m := s.inlines[r.values["inline_message_id"]]
	if m == nil {
		return violation("invalid inline message identifier specified")
	}
	next, fault := s.content(r)
	// The bot is never shown the message, so after a restart it cannot know which kind that is.
	switch {
	case fault != nil:
		return fault
	case m.Chat.apiChat.find(m.ID) == nil:
		return refuse(http.StatusBadRequest, "MESSAGE_ID_INVALID")
	case r.method == "editMessageText" && m.hasMedia():
		return refuse(http.StatusBadRequest, "there is no text in the message to edit")
	case r.method == "editMessageCaption" && !m.hasMedia():
		return refuse(http.StatusBadRequest, "there is no caption in the message to edit")
	case r.method == "editMessageCaption":
		next.Photo, next.Covered = m.Photo, m.Covered
	}
	return s.replace(m, next, r.now)
}
