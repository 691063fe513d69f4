package faketelegram

import (
	"fmt"
	"strconv"
	"time"
)

const (
	answerDeadline = 15 * time.Second
	maxToast       = 200
)

// Press is one tap on a button.
type Press struct {
	server *Server
	at     time.Time
	answer Answer
}

// Answer is the bot's response to a Press, which only the presser sees.
type Answer struct {
	// Given is false while the button still spins.
	Given bool
	Text  string
	Alert bool
}

// Answer is the response so far.
func (p *Press) Answer() Answer {
	defer p.server.read()()
	return p.answer
}

// Press taps a button as it stands on message. With an old copy of a message, that is a tap in an app
// that has not caught up.
func (u *User) Press(message Message, label string) (*Press, error) {
	button, ok := message.Button(label)
	if !ok || button.URL != "" {
		return nil, fmt.Errorf("no button %q to press on:\n%s", label, message)
	}
	s := u.server
	defer s.write()()
	id := strconv.FormatInt(s.newID(), 10)
	press := &Press{server: s, at: s.config.Now()}
	query := object{"id": id, "from": u.object(), "chat_instance": strconv.FormatInt(message.Chat.ID(), 10), "data": button.Data}
	switch current := message.Chat.apiChat.find(message.ID); {
	case message.InlineID != "":
		query["inline_message_id"] = message.InlineID
	case current != nil:
		query["message"] = current.object()
	default:
		query["message"] = object{"chat": message.Chat.apiChat.object(), "message_id": message.ID, "date": 0}
	}
	if s.enqueue(update{kind: "callback_query", content: query, press: id}) {
		s.presses[id] = press
	}
	return press, nil
}

func (s *Server) answerCallbackQuery(r *request) *Fault {
	if utf16Length(r.values["text"]) > maxToast {
		return violation("MESSAGE_TOO_LONG")
	}
	press := s.presses[r.values["callback_query_id"]]
	delete(s.presses, r.values["callback_query_id"])
	if press == nil || r.now.Sub(press.at) > answerDeadline {
		return tooOld()
	}
	press.answer = Answer{Given: true, Text: r.values["text"], Alert: r.values["show_alert"] == "true"}
	return nil
}
