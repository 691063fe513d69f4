package telegram

import (
	"cmp"
	"strings"
	"sync"
)

// commentMark, which takes no space, ends each message of the bot's among a post's comments. Telegram does not say whether
// a chain of replies began with a post, but it quotes the message replied to, so the mark outlasts a restart.
const commentMark = "\u2063"

// maxPlaces bounds the messages whose places are remembered.
const maxPlaces = 50_000

// places remembers what Telegram leaves out of later updates: where the bot's keyboards are, and which messages are a
// channel's posts.
type places struct {
	mu    sync.Mutex
	known map[messageKey]address
}

// messageKey needs no topic, since a group numbers all its messages together.
type messageKey struct{ chat, id int64 }

func (s *places) note(id int64, at address) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known == nil || len(s.known) >= maxPlaces {
		s.known = map[messageKey]address{}
	}
	s.known[messageKey{at.chat, id}] = at
}

func (s *places) recall(chat, id int64) (at address, known bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	at, known = s.known[messageKey{chat, id}]
	return at, known
}

// of gives where a message is. It reports false if that may be any of a forum's topics.
func (s *places) of(m *message, self user) (at address, sure bool) {
	at = address{chat: m.Chat.ID}
	switch {
	case m.isInaccessible():
		remembered, known := s.recall(m.Chat.ID, m.ID)
		return cmp.Or(remembered, at), known || !m.Chat.IsForum
	case m.InTopic:
		at.topic = m.Thread
	case m.Chat.IsForum:
	case m.AutomaticForward:
		s.note(m.ID, address{chat: m.Chat.ID, post: m.ID})
	case m.Thread != 0 && m.showsPost(self):
		at.post = m.Thread
		s.note(at.post, at)
	case m.Thread != 0:
		// Any other chain of replies belongs to the group itself.
		if root, _ := s.recall(m.Chat.ID, m.Thread); root.post == m.Thread {
			return root, true
		}
	}
	return at, true
}

// showsPost reports whether a message's chain of replies is seen to begin with a channel's post. A message of the bot's that
// begins the chain is no comment, whatever a name has put at its end.
func (m *message) showsPost(self user) bool {
	target := m.ReplyTo
	return m.isMarked(self) || target != nil && (target.AutomaticForward || target.ID != m.Thread && target.isMarked(self))
}

func (m *message) isMarked(self user) bool {
	return m.From.ID == self.ID && strings.HasSuffix(cmp.Or(m.Text, m.Caption), commentMark)
}
