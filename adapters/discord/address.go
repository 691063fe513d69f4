package discord

import (
	"cmp"
	"strings"

	"xobot/bot/chat"
)

// The prefixes mark the ids of private and shared chats, so that Abilities knows one even after a restart.
const (
	privatePrefix = "dm:"
	sharedPrefix  = "shared:"
)

// sharedChatID names a shared chat after the interaction that made its message, or is yet to.
func sharedChatID(i interaction) chat.ID {
	if i.pressedInPublic() {
		return chat.ID(sharedPrefix + cmp.Or(i.Message.MadeBy.ID, string(i.Message.ID)))
	}
	return chat.ID(sharedPrefix + i.ID)
}

func isShared(id chat.ID) bool { return strings.HasPrefix(string(id), sharedPrefix) }

func chatID(guild, channel string) chat.ID {
	if guild == "" {
		return chat.ID(privatePrefix + channel)
	}
	return chat.ID(channel)
}

func channelOf(id chat.ID) string {
	return strings.TrimPrefix(string(id), privatePrefix)
}
