package telegram

import (
	"fmt"
	"strconv"
	"strings"

	"xobot/bot/chat"
)

// address is a chat, one topic of it, or the comments that it holds on a channel's post. As a chat.ID it reads "-100123",
// "-100123/45" or "-100123/p45". Those are stored, so the forms never change.
type address struct {
	chat int64
	// topic is zero outside forums and in a forum's General topic.
	topic int64
	// post is the id that a channel's post has in the group, or zero.
	post int64
}

func parseAddress(id chat.ID) (address, error) {
	chatPart, topicPart, inTopic := strings.Cut(string(id), "/")
	var to address
	var err error
	to.chat, err = strconv.ParseInt(chatPart, 10, 64)
	if post, inComments := strings.CutPrefix(topicPart, "p"); err == nil && inComments {
		to.post, err = strconv.ParseInt(post, 10, 64)
	} else if err == nil && inTopic {
		to.topic, err = strconv.ParseInt(topicPart, 10, 64)
	}
	if err != nil {
		return address{}, fmt.Errorf("%w: %q is not a Telegram chat", chat.ErrUnreachable, id)
	}
	return to, nil
}

// isGroup relies on a private chat having its user's id, which is positive.
func (a address) isGroup() bool { return a.chat < 0 }

func (a address) asChat(title string) chat.Chat {
	where := chat.Chat{ID: chat.ID(decimal(a.chat)), Kind: chat.PrivateChat}
	if a.topic != 0 {
		where.ID += chat.ID("/" + decimal(a.topic))
	}
	if a.post != 0 {
		where.ID, where.Parent = where.ID+chat.ID("/p"+decimal(a.post)), where.ID
	}
	if a.isGroup() {
		where.Kind, where.Community, where.Title = chat.CommunityChat, chat.CommunityID(decimal(a.chat)), title
	}
	return where
}

// These chats have no address. The forms of their ids are stored, so they never change.
const (
	// queryChat is where every inline query comes from, since Telegram does not say.
	queryChat chat.ID = "inline"
	// inlinePrefix and an inline_message_id make the chat that is that one message.
	inlinePrefix = "inline/"
)

func inlineChat(message string) chat.Chat {
	return chat.Chat{ID: chat.ID(inlinePrefix + message), Kind: chat.SharedChat}
}

func inlineMessageOf(id chat.ID) (message string, is bool) {
	return strings.CutPrefix(string(id), inlinePrefix)
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }
