package faketelegram

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Chat is a place where messages appear: a private chat, a group, one topic of a forum, or the comments on a post.
type Chat struct {
	server  *Server
	apiChat *apiChat
	// topic, name and opener are set on a forum's topics other than General.
	topic  int64
	name   string
	opener *User
	closed bool
	// post is set on comments: it is the id of the channel's post in the group.
	post int64
}

type chatType string

const (
	private    chatType = "private"
	basicGroup chatType = "group"
	supergroup chatType = "supergroup"
)

// apiChat is what the Bot API calls a chat, with all its topics.
type apiChat struct {
	id    int64
	kind  chatType
	title string
	// topics holds General, or the only Chat, at zero.
	topics   map[int64]*Chat
	isForum  bool
	comments map[int64]*Chat
	messages []*Message
	lastID   int64
	status   Status
	// people has the status of each person who is, or once was, more or less than a member.
	people  map[int64]Status
	muted   map[int64]bool
	movedTo int64
	// forAll is what the group forbids every member who is no admin, and forBot what it forbids the bot.
	forAll, forBot Restrictions
	// spent is when the bot sent or edited here in the last minute.
	spent []time.Time
	// botSpokeLast is whether, of all bots, ours was the last to post.
	botSpokeLast bool
}

// Status is someone's membership of a chat, by the Bot API's name.
type Status string

// The statuses. In a private chat the bot is Absent until the person writes, and Kicked once blocked.
const (
	Absent Status = "left"
	Member Status = "member"
	Admin  Status = "administrator"
	Owner  Status = "creator"
	Kicked Status = "kicked"
)

func (s Status) present() bool { return s == Member || s == Admin }

const supergroupBase = -1_000_000_000_000_000

// NewGroup makes a supergroup that has the bot as a member.
func (s *Server) NewGroup(title string) *Chat {
	defer s.write()()
	return s.newAPIChat(supergroupBase-s.newID(), supergroup, title, Member)
}

// NewBasicGroup makes a group that has the bot as a member, and can be upgraded.
func (s *Server) NewBasicGroup(title string) *Chat {
	defer s.write()()
	return s.newAPIChat(-s.newID(), basicGroup, title, Member)
}

func (s *Server) newAPIChat(id int64, kind chatType, title string, status Status) *Chat {
	c := &Chat{server: s, apiChat: &apiChat{id: id, kind: kind, title: title, status: status, people: map[int64]Status{}}}
	c.apiChat.topics, c.apiChat.comments = map[int64]*Chat{0: c}, map[int64]*Chat{}
	c.apiChat.muted = map[int64]bool{}
	s.rooms[id] = c.apiChat
	return c
}

// ID is the chat's id in the Bot API, which a forum's topics share.
func (c *Chat) ID() int64 { return c.apiChat.id }

// Topic is the chat's thread id, or zero.
func (c *Chat) Topic() int64 { return c.topic }

// Delete removes a message, as a moderator might. The bot is not told.
func (c *Chat) Delete(message Message) {
	defer c.server.write()()
	c.apiChat.remove(message.ID)
}

// SetBotStatus has u add, promote, demote, kick or block the bot.
func (u *User) SetBotStatus(c *Chat, status Status) {
	s := c.server
	defer s.write()()
	u.report("my_chat_member", c, s.bot.membership(c.apiChat.status), s.bot.membership(status))
	if c.apiChat.isGroup() && !c.apiChat.status.present() && status.present() {
		u.announce(c, object{"new_chat_members": []object{s.bot.object()}})
	}
	c.apiChat.status = status
}

// AddByLink has u add the bot to a group through a link with ?startgroup=payload, upon which their app starts it there.
func (u *User) AddByLink(c *Chat, payload string) {
	u.SetBotStatus(c, Member)
	u.Say(c, "/start@"+BotName+" "+payload)
}

// Upgrade has u turn a basic group into a supergroup, which has another id and none of its messages.
func (u *User) Upgrade(c *Chat) *Chat {
	s := c.server
	defer s.write()()
	upgraded := s.newAPIChat(supergroupBase-s.newID(), supergroup, c.apiChat.title, c.apiChat.status)
	c.apiChat.movedTo, upgraded.apiChat.people = upgraded.ID(), c.apiChat.people
	u.announce(c, object{"migrate_to_chat_id": upgraded.ID()})
	u.announce(upgraded, object{"migrate_from_chat_id": c.ID()})
	return upgraded
}

// announce tells the bot of a service message, which privacy mode does not hide.
func (u *User) announce(in *Chat, fields object) {
	in.apiChat.lastID++
	notice := Message{ID: in.apiChat.lastID, Chat: in, From: u, sent: u.server.config.Now()}
	content := notice.object()
	maps.Copy(content, fields)
	u.server.enqueue(update{kind: "message", content: content})
}

// Messages is what the chat shows, oldest first.
func (c *Chat) Messages() []Message {
	defer c.server.read()()
	var shown []Message
	for _, m := range c.apiChat.messages {
		if m.Chat == c {
			shown = append(shown, *m)
		}
	}
	return shown
}

// Newest finds the newest message that matches.
func (c *Chat) Newest(matches func(Message) bool) (Message, bool) {
	for _, m := range slices.Backward(c.Messages()) {
		if matches(m) {
			return m, true
		}
	}
	return Message{}, false
}

// String shows the chat as a transcript.
func (c *Chat) String() string {
	var out strings.Builder
	for _, m := range c.Messages() {
		out.WriteString(m.String() + "\n")
	}
	return out.String()
}

func (c *apiChat) isGroup() bool { return c.kind != private }

func (c *apiChat) object() object {
	if !c.isGroup() {
		return object{"id": c.id, "type": c.kind, "first_name": c.title}
	}
	return object{"id": c.id, "type": c.kind, "title": c.title, "is_forum": c.isForum}
}

func (c *apiChat) add(m *Message) {
	c.lastID++
	m.ID = c.lastID
	c.messages = append(c.messages, m)
	if m.From.isBot {
		c.botSpokeLast = m.FromBot()
	}
}

func (c *apiChat) find(id int64) *Message {
	for _, m := range slices.Backward(c.messages) {
		if m.ID == id {
			return m
		}
	}
	return nil
}

func (c *apiChat) remove(id int64) {
	c.messages = slices.DeleteFunc(c.messages, func(m *Message) bool { return m.ID == id })
}

// chatOf gives the chat that a request names, if the bot may act there.
func (s *Server) chatOf(r *request) (*apiChat, *Fault) { return s.chatWithID(r.number("chat_id")) }

func (s *Server) chatWithID(id int64) (*apiChat, *Fault) {
	in := s.rooms[id]
	switch {
	case in == nil:
		return nil, refuse(http.StatusBadRequest, "chat not found")
	case in.movedTo != 0:
		fault := refuse(http.StatusBadRequest, "group chat was upgraded to a supergroup chat")
		fault.movedTo = in.movedTo
		return nil, fault
	case in.status.present():
		return in, nil
	case in.isGroup() && in.status == Kicked:
		return nil, refuse(http.StatusForbidden, "bot was kicked from the "+string(in.kind)+" chat")
	case in.isGroup():
		return nil, refuse(http.StatusForbidden, "bot is not a member of the "+string(in.kind)+" chat")
	case in.status == Kicked:
		return nil, refuse(http.StatusForbidden, "bot was blocked by the user")
	default:
		return nil, refuse(http.StatusForbidden, "bot can't initiate conversation with a user")
	}
}
