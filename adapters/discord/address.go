package discord

import (
	"strings"

	"xobot/bot/chat"
)

// privatePrefix marks the id of a private chat, so that Abilities knows one even after a restart.
const privatePrefix = "dm:"

func chatID(guild, channel string) chat.ID {
	if guild == "" {
		return chat.ID(privatePrefix + channel)
	}
	return chat.ID(channel)
}

func channelOf(id chat.ID) string {
	return strings.TrimPrefix(string(id), privatePrefix)
}
