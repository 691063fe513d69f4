package fakediscord

import (
	"net/http"
	"slices"
)

const (
	typeTextChannel  = 0
	typeDirect       = 1
	typeGroupDirect  = 3
	typePublicThread = 11

	// category is the parent of every text channel.
	category = "1200000000000000000"
)

// Thread is a public thread as it was at one moment.
type Thread struct {
	*Channel
	Name string
	// Members is whom the bot has added, by a call or by a ping.
	Members []*User
}

// threadState is the part of a channel that only a thread has.
type threadState struct {
	parent   *Channel
	name     string
	members  []*User
	archived bool
}

// Thread is someone opening a thread in the channel.
func (c *Channel) Thread(name string) *Channel {
	var thread *Channel
	c.server.update(func() { thread = c.newThread(name) })
	return thread
}

// Threads lists the channel's threads, oldest first.
func (c *Channel) Threads() []Thread {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	var threads []Thread
	for _, t := range c.guild.threads {
		if t.parent == c {
			threads = append(threads, Thread{Channel: t, Name: t.name, Members: slices.Clone(t.members)})
		}
	}
	return threads
}

// Archive closes a thread, as a silence does. It takes no edits until a message reopens it.
func (c *Channel) Archive() { c.server.update(func() { c.setArchived(true) }) }

func (c *Channel) setArchived(archived bool) {
	if c.archived != archived {
		c.archived = archived
		c.server.dispatch(intentGuilds, "THREAD_UPDATE", c.wire())
	}
}

func (c *Channel) newThread(name string) *Channel {
	thread := c.server.newChannel(c.guild)
	thread.parent, thread.name = c, name
	c.guild.threads = append(c.guild.threads, thread)
	c.server.dispatch(intentGuilds, "THREAD_CREATE", thread.wire())
	return thread
}

func (c *Channel) wire() object {
	switch {
	case len(c.people) > 2:
		return object{"id": c.ID, "type": typeGroupDirect}
	case c.guild == nil:
		return object{"id": c.ID, "type": typeDirect}
	case c.parent == nil:
		return object{"id": c.ID, "type": typeTextChannel, "guild_id": c.guild.ID, "parent_id": category, "name": ChannelName}
	}
	return object{
		"id": c.ID, "type": typePublicThread, "guild_id": c.guild.ID, "parent_id": c.parent.ID, "name": c.name,
		"thread_metadata": object{"archived": c.archived},
	}
}

// muted reports whether the bot lacks the permission to write here.
func (c *Channel) muted() bool {
	return c.restrictions.NoSending || c.parent != nil && c.parent.restrictions.NoSendingInThreads
}

func (s *Server) createThread(c *call) (any, *Failure) {
	asked, failure := decode[struct {
		Name string `json:"name"`
		Type int    `json:"type"`
		Idle int    `json:"auto_archive_duration"`
	}](c.body)
	if failure != nil {
		return nil, failure
	}
	parent, failure := s.visible(c)
	switch {
	case failure != nil:
		return nil, failure
	case !within(asked.Name, 1, 100), !slices.Contains([]int{0, 60, 1440, 4320, 10080}, asked.Idle):
		return nil, malformed("the thread has a bad name or duration")
	case asked.Type != typePublicThread:
		return nil, malformed("the thread would not be public")
	case parent.guild == nil, parent.parent != nil:
		return nil, &Failure{Status: http.StatusBadRequest, Code: 50024, fault: "this kind of channel has no threads"}
	case parent.restrictions.NoThreads:
		return nil, &Failure{Status: http.StatusForbidden, Code: 50013}
	}
	if failure := parent.moderate(asked.Name); failure != nil {
		return nil, failure
	}
	return parent.newThread(asked.Name).wire(), nil
}

func (s *Server) addThreadMember(c *call) (any, *Failure) {
	thread, failure := s.visible(c)
	user := s.users[c.PathValue("user_id")]
	switch {
	case failure != nil:
		return nil, failure
	case thread.parent == nil:
		return nil, &Failure{Status: http.StatusBadRequest, Code: 50024, fault: "the channel is no thread"}
	case thread.muted():
		return nil, &Failure{Status: http.StatusForbidden, Code: 50001}
	case thread.archived:
		return nil, &Failure{Status: http.StatusBadRequest, Code: 50083}
	case user == nil:
		return nil, &Failure{Status: http.StatusNotFound, Code: 10007}
	}
	thread.admit(user)
	return nil, nil
}

// admit makes people members of the channel, if it is a thread.
func (c *Channel) admit(users ...*User) {
	for _, user := range users {
		if c.parent != nil && !slices.Contains(c.members, user) {
			c.members = append(c.members, user)
		}
	}
}
