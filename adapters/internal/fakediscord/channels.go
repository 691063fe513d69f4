package fakediscord

import (
	"net/http"
	"slices"
	"strings"
	"time"
)

// Channel is a text channel, a thread, one user's private chat with the bot, or a conversation between people.
type Channel struct {
	ID     string
	server *Server
	// guild is nil in a private chat.
	guild *Guild
	// people are those in a conversation, and reader is the user in a private chat.
	people       []*User
	reader       *User
	restrictions Restrictions
	messages     []*Message
	nonces       map[string]*Message
	threadState
	// lastSent is when the bot last sent a message here.
	lastSent time.Time
}

// Restrictions are what a server's moderators have done to a channel.
type Restrictions struct {
	// Removed deletes it, Hidden takes View Channel from the bot, and NoSending, NoFiles and NoHistory
	// take Send Messages, Attach Files and Read Message History.
	Removed, Hidden, NoSending, NoFiles, NoHistory bool
	// NoThreads and NoSendingInThreads take Create Public Threads and Send Messages in Threads.
	NoThreads, NoSendingInThreads bool
	// NoExternalApps takes Use External Apps from the members. Where an application acts through a user install alone,
	// NoSending and NoFiles are the members' too.
	NoExternalApps bool
	// UploadsLimited is Discord itself refusing files, whatever the permissions.
	UploadsLimited bool
	// BannedWord makes auto-moderation block the bot's messages that hold it.
	BannedWord string
	// SlowMode is the least time between two of the bot's messages.
	SlowMode time.Duration
	// Locked keeps an archived thread shut. Closed is a user refusing private messages.
	Locked, Closed bool
}

// Channel adds a text channel.
func (g *Guild) Channel() *Channel {
	var c *Channel
	g.server.update(func() { c = g.server.newChannel(g) })
	return c
}

func (s *Server) newChannel(guild *Guild) *Channel {
	c := &Channel{ID: s.newID(), server: s, guild: guild, nonces: map[string]*Message{}}
	s.channels[c.ID] = c
	return c
}

// Restrict replaces the channel's restrictions.
func (c *Channel) Restrict(restrictions Restrictions) {
	c.server.update(func() { c.restrictions = restrictions })
}

// Messages is what everyone sees in the channel, oldest first.
func (c *Channel) Messages() []Message { return c.seenBy(nil) }

func (c *Channel) seenBy(user *User) []Message {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	var seen []Message
	for _, m := range c.messages {
		if m.OnlyFor == nil || m.OnlyFor == user {
			seen = append(seen, *m)
		}
	}
	return seen
}

// Delete is a moderator deleting messages, in bulk if there are several.
func (c *Channel) Delete(messages ...Message) {
	c.server.update(func() {
		var ids []string
		for _, m := range messages {
			ids = append(ids, m.ID)
		}
		c.remove(ids...)
	})
	c.server.sync()
}

func (c *Channel) remove(ids ...string) {
	public := slices.ContainsFunc(ids, func(id string) bool { return c.find(id) != nil })
	c.messages = slices.DeleteFunc(c.messages, func(m *Message) bool { return slices.Contains(ids, m.ID) })
	switch {
	case !public:
	case len(ids) == 1:
		c.dispatch("MESSAGE_DELETE", object{"id": ids[0]})
	default:
		c.dispatch("MESSAGE_DELETE_BULK", object{"ids": ids})
	}
}

// message gives one of the channel's messages, ephemeral ones too, or nil.
func (c *Channel) message(id string) *Message {
	for _, m := range slices.Backward(c.messages) {
		if m.ID == id {
			return m
		}
	}
	return nil
}

// find gives a public message, or nil.
func (c *Channel) find(id string) *Message {
	for _, m := range slices.Backward(c.messages) {
		if m.ID == id && m.OnlyFor == nil {
			return m
		}
	}
	return nil
}

// locate adds the channel's ids to a payload.
func (c *Channel) locate(data object) object {
	data["channel_id"] = c.ID
	if c.guild != nil {
		data["guild_id"] = c.guild.ID
	}
	return data
}

func (c *Channel) dispatch(kind string, data object) {
	intent := intentGuildMessages
	if c.guild == nil {
		intent = intentDirectMessages
	}
	if !c.hidden() {
		c.server.dispatch(intent, kind, c.locate(data))
	}
}

// visible finds the channel of a call with the bot's own credentials.
func (s *Server) visible(c *call) (*Channel, *Failure) {
	channel := s.channels[c.PathValue("channel_id")]
	switch {
	case channel == nil:
		return nil, &Failure{Status: http.StatusNotFound, Code: 10003, fault: "there never was such a channel"}
	case channel.restrictions.Removed:
		return nil, &Failure{Status: http.StatusNotFound, Code: 10003}
	case channel.isForeign():
		return nil, &Failure{Status: http.StatusForbidden, Code: 50001, fault: "the bot's token is of no use where the bot never was"}
	case channel.hidden():
		return nil, &Failure{Status: http.StatusForbidden, Code: 50001}
	}
	return channel, nil
}

func (c *Channel) hidden() bool {
	return c.restrictions.Hidden || c.people != nil || c.guild != nil && c.guild.removed
}

func (c *Channel) moderate(content string) *Failure {
	if word := c.restrictions.BannedWord; word != "" && strings.Contains(content, word) {
		return &Failure{Status: http.StatusBadRequest, Code: 200000}
	}
	return nil
}
