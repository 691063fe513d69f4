package faketelegram

import (
	"bytes"
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"
)

const (
	maxPings     = 5
	deletableFor = 48 * time.Hour
)

func (s *Server) getChatMember(r *request) (object, *Fault) {
	in, fault := s.chatOf(r)
	if fault != nil {
		return nil, fault
	}
	if r.number("user_id") == BotID {
		return s.botMembership(in), nil
	}
	who := s.users[r.number("user_id")]
	switch {
	case !in.isGroup():
		return nil, violation("a private chat has no members to ask about")
	case who == nil:
		return nil, refuse(http.StatusBadRequest, "user not found")
	}
	status := in.statusOf(who)
	if in.muted[who.ID] && (status == Member || status == Absent) {
		return who.restricted(Restrictions{NoText: true, NoPhotos: true, NoFiles: true, NoGIFs: true}, status), nil
	}
	return who.membership(status), nil
}

func (s *Server) send(r *request) (object, *Fault) {
	m, fault := s.content(r)
	if fault != nil {
		return nil, fault
	}
	in, fault := s.chatOf(r)
	if fault != nil {
		return nil, fault
	}
	if fault := in.permit(m); fault != nil {
		return nil, fault
	}
	reply, fault := decodeField[struct {
		ID       int64 `json:"message_id"`
		Optional bool  `json:"allow_sending_without_reply"`
	}](r, "reply_parameters")
	if fault != nil {
		return nil, fault
	}
	if m.Chat, fault = in.place(r.number("message_thread_id"), in.find(reply.ID)); fault != nil {
		return nil, fault
	}
	if fault := m.Chat.checkOpen(); fault != nil {
		return nil, fault
	}
	if in.find(reply.ID) != nil {
		m.ReplyTo = reply.ID
	} else if reply.ID != 0 && !reply.Optional {
		return nil, refuse(http.StatusBadRequest, "message to be replied not found")
	}
	if fault := s.spend(in, r.now); fault != nil {
		return nil, fault
	}
	m.From, m.sent, m.Silent = s.bot, r.now, r.values["disable_notification"] == "true"
	for _, e := range m.Entities {
		switch e.Type {
		case "mention":
			m.Pinged = append(m.Pinged, e.Text)
		case "text_mention":
			m.Pinged = append(m.Pinged, strconv.FormatInt(e.User, 10))
		}
	}
	m.Pinged, m.Document = m.Pinged[:min(len(m.Pinged), maxPings)], s.host(m.Document)
	in.add(&m)
	return m.object(), nil
}

func (s *Server) edit(r *request) (object, *Fault) {
	next, fault := s.content(r)
	if fault != nil {
		return nil, fault
	}
	m, fault := s.ownMessage(r, "edit")
	if fault != nil {
		return nil, fault
	}
	if fault := cmp.Or(m.Chat.apiChat.permit(next), m.Chat.checkOpen()); fault != nil {
		return nil, fault
	}
	if m.hasMedia() && !next.hasMedia() {
		return nil, violation("there is no text in the message to edit")
	}
	if fault := s.replace(m, next, r.now); fault != nil {
		return nil, fault
	}
	return m.object(), nil
}

// replace gives a message the content of another.
func (s *Server) replace(m *Message, next Message, now time.Time) *Fault {
	if fault := s.spend(m.Chat.apiChat, now); fault != nil {
		return fault
	}
	if m.Text == next.Text && slices.Equal(m.Entities, next.Entities) && bytes.Equal(m.Photo, next.Photo) &&
		m.Covered == next.Covered && m.TextFirst == next.TextFirst && slices.EqualFunc(m.Keyboard, next.Keyboard, slices.Equal) {
		return notModified()
	}
	m.Text, m.Entities, m.Photo, m.Keyboard, m.Preview = next.Text, next.Entities, next.Photo, next.Keyboard, next.Preview
	m.Covered, m.TextFirst, m.Document = next.Covered, next.TextFirst, nil
	m.Edits++
	return nil
}

func (s *Server) editKeyboard(r *request) (object, *Fault) {
	keyboard, fault := s.keyboard(r)
	if fault != nil {
		return nil, fault
	}
	m, fault := s.ownMessage(r, "edit")
	if fault != nil {
		return nil, fault
	}
	if fault := cmp.Or(m.Chat.checkOpen(), s.spend(m.Chat.apiChat, r.now)); fault != nil {
		return nil, fault
	}
	if slices.EqualFunc(m.Keyboard, keyboard, slices.Equal) {
		return nil, notModified()
	}
	m.Keyboard = keyboard
	m.Edits++
	return m.object(), nil
}

func notModified() *Fault {
	return refuse(http.StatusBadRequest,
		"message is not modified: specified new message content and reply markup are exactly the same")
}

func (s *Server) deleteMessage(r *request) *Fault {
	m, fault := s.ownMessage(r, "delete")
	if fault != nil {
		return fault
	}
	if r.now.Sub(m.sent) > deletableFor {
		return refuse(http.StatusBadRequest, "message can't be deleted for everyone")
	}
	m.Chat.apiChat.remove(m.ID)
	return nil
}

func (s *Server) ownMessage(r *request, verb string) (*Message, *Fault) {
	in, fault := s.chatOf(r)
	if fault != nil {
		return nil, fault
	}
	m := in.find(r.number("message_id"))
	if m == nil {
		return nil, refuse(http.StatusBadRequest, "message to "+verb+" not found")
	}
	if !m.FromBot() {
		return nil, violation("message to %s is not the bot's", verb)
	}
	return m, nil
}
