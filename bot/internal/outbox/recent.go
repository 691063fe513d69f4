package outbox

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/room"
)

// recentMessages remembers the last few messages of each chat, which is about what a phone shows. It is only
// a cache: where it knows too little, a board counts as in sight.
type recentMessages map[address][]chat.MessageID

type address struct {
	network chat.Network
	chat    chat.ID
}

const (
	messagesInSight     = 5
	mostChatsRemembered = 50_000
)

func (s recentMessages) add(network chat.Network, in chat.ID, message chat.MessageID) {
	if len(s) >= mostChatsRemembered {
		clear(s)
	}
	key := address{network, in}
	if recent := s[key]; !slices.Contains(recent, message) {
		s[key] = append(recent[max(0, len(recent)+1-messagesInSight):], message)
	}
}

func (s recentMessages) remove(in room.Chat, message chat.MessageID) {
	key := address{in.Network, in.Key}
	s[key] = slices.DeleteFunc(s[key], func(m chat.MessageID) bool { return m == message })
}

func (s recentMessages) isOutOfSight(in room.Chat, message chat.MessageID) bool {
	recent := s[address{in.Network, in.Key}]
	return len(recent) == messagesInSight && !slices.Contains(recent, message)
}
