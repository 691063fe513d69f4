package chat_test

import (
	"testing"

	"xobot/bot/chat"
)

func TestIsPrivate(t *testing.T) {
	for name, c := range map[string]struct {
		chat chat.Chat
		want bool
	}{
		"private":                  {chat.Chat{Kind: chat.PrivateChat}, true},
		"community":                {chat.Chat{Kind: chat.CommunityChat, Community: "club"}, false},
		"shared, so no community":  {chat.Chat{Kind: chat.SharedChat}, false},
		"no kind and no community": {chat.Chat{}, true},
		"no kind, but a community": {chat.Chat{Community: "club"}, false},
	} {
		if got := c.chat.IsPrivate(); got != c.want {
			t.Errorf("%s: IsPrivate() = %t, want %t", name, got, c.want)
		}
	}
}
