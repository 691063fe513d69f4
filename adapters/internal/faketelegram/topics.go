package faketelegram

import (
	"net/http"
	"slices"
)

// NewTopic has u open a topic, which makes the group a forum with c as its General topic.
func (u *User) NewTopic(c *Chat, name string) *Chat {
	defer c.server.write()()
	c.apiChat.lastID++
	topic := &Chat{server: c.server, apiChat: c.apiChat, topic: c.apiChat.lastID, name: name, opener: u}
	c.apiChat.topics[topic.topic], c.apiChat.isForum = topic, true
	return topic
}

// DeleteTopic removes a topic and its messages. The bot is not told.
func (c *Chat) DeleteTopic() {
	defer c.server.write()()
	delete(c.apiChat.topics, c.topic)
	c.apiChat.messages = slices.DeleteFunc(c.apiChat.messages, func(m *Message) bool { return m.Chat == c })
}

// SetClosed closes a topic, in which only an admin can then send or edit, or opens it again.
func (c *Chat) SetClosed(closed bool) {
	defer c.server.write()()
	c.closed = closed
}

// EndForum switches a group's topics off, which puts all their messages into the one chat.
func (c *Chat) EndForum() {
	defer c.server.write()()
	c.apiChat.isForum = false
	for _, m := range c.apiChat.messages {
		m.Chat = c.apiChat.topics[0]
	}
}

// NewChannelPost has a channel, of which the group holds the comments, publish a post. It gives the post's comments.
func (c *Chat) NewChannelPost(text string) *Chat {
	s := c.server
	defer s.write()()
	service := &User{server: s, ID: serviceID, Name: "Telegram"}
	post := &Message{Chat: c, From: service, Text: text, sent: s.config.Now(), channel: "News", automatic: true}
	c.apiChat.add(post)
	if s.botSees(post) {
		s.enqueue(update{kind: "message", content: post.object()})
	}
	c.apiChat.comments[post.ID] = &Chat{server: s, apiChat: c.apiChat, post: post.ID}
	return c.apiChat.comments[post.ID]
}

// place gives the chat in which a message of the bot's lands. Outside a forum the thread id is ignored, and only a
// reply joins a post's comments.
func (c *apiChat) place(thread int64, repliesTo *Message) (*Chat, *Fault) {
	switch {
	case c.isForum && c.topics[thread] == nil:
		return nil, refuse(http.StatusBadRequest, "message thread not found")
	case c.isForum:
		return c.topics[thread], nil
	case repliesTo == nil:
		return c.topics[0], nil
	case repliesTo.automatic:
		return c.comments[repliesTo.ID], nil
	default:
		return repliesTo.Chat, nil
	}
}

func (c *Chat) checkOpen() *Fault {
	if c.closed && c.apiChat.status != Admin {
		return refuse(http.StatusBadRequest, "TOPIC_CLOSED")
	}
	return nil
}
