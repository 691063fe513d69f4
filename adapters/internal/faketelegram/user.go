package faketelegram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// User is a person with a Telegram app. Their actions reach the bot in its own time: see Server.Idle.
type User struct {
	ID   int64
	Name string
	// Handle is the username, which may be empty.
	Handle string
	// Locale is the language of their app, if not English.
	Locale string

	server     *Server
	private    *Chat
	isBot      bool
	isStranger bool
}

// NewUser makes a person who is in every group.
func (s *Server) NewUser(name, handle string) *User {
	defer s.write()()
	u := &User{server: s, ID: s.newID(), Name: name, Handle: handle}
	u.private = s.newAPIChat(u.ID, private, name, Absent)
	s.users[u.ID] = u
	return u
}

// NewStranger makes a person who is in no group until they are given a Rank there.
func (s *Server) NewStranger(name, handle string) *User {
	u := s.NewUser(name, handle)
	defer s.write()()
	u.isStranger = true
	return u
}

// NewBot makes another bot.
func (s *Server) NewBot(handle string) *User {
	defer s.write()()
	return &User{server: s, ID: s.newID(), Name: handle, Handle: handle, isBot: true}
}

// Private is the person's chat with the bot, which cannot write there before they have.
func (u *User) Private() *Chat { return u.private }

// Draft is a message that is about to be sent.
type Draft struct {
	Text    string
	ReplyTo int64
	// Picked is people chosen from the app's list of mentions, whose Names stand in Text.
	Picked []*User
	// Photo or Document makes Text a caption.
	Photo    []byte
	Document *Document
	// Anonymous sends the message in the group's name.
	Anonymous bool
	// AsChannel sends it in the name of a channel with this title, as anyone who has one can.
	AsChannel string
}

// Say sends a typed message.
func (u *User) Say(in *Chat, text string) Message { return u.Send(in, Draft{Text: text}) }

// Reply sends a typed message as a reply.
func (u *User) Reply(to Message, text string) Message {
	return u.Send(to.Chat, Draft{Text: text, ReplyTo: to.ID})
}

// TapCommand picks a command from the bot's menu, which sends it at once and without arguments.
func (u *User) TapCommand(in *Chat, name string) error {
	if !slices.ContainsFunc(u.Menu(in), func(c Command) bool { return c.Name == name }) {
		return fmt.Errorf("the menu has no /%s", name)
	}
	if in.apiChat.isGroup() {
		name += "@" + BotName
	}
	u.Say(in, "/"+name)
	return nil
}

// Send sends any kind of message.
func (u *User) Send(in *Chat, draft Draft) Message {
	s := u.server
	defer s.write()()
	var picked []Entity
	for _, other := range draft.Picked {
		if start := strings.Index(draft.Text, other.Name); start >= 0 {
			picked = append(picked, Entity{
				Type: "text_mention", Text: other.Name, User: other.ID, start: start, end: start + len(other.Name),
			})
		}
	}
	m := &Message{
		Chat: in, From: u, Text: draft.Text, Entities: withAutomatic(draft.Text, picked), Photo: draft.Photo,
		Document: s.host(draft.Document), ReplyTo: cmp.Or(draft.ReplyTo, in.post), sent: s.config.Now(),
		anonymous: draft.Anonymous, channel: draft.AsChannel,
	}
	u.post(m)
	return *m
}

func (u *User) post(m *Message) {
	in := m.Chat.apiChat
	if !in.isGroup() && in.status == Absent {
		in.status = Member
	}
	in.add(m)
	if u.server.botSees(m) {
		u.server.enqueue(update{kind: "message", content: m.object()})
	}
}

// Edit changes the text of one of the person's messages.
func (u *User) Edit(message Message, text string) {
	s := u.server
	defer s.write()()
	m := message.Chat.apiChat.find(message.ID)
	m.Text, m.Entities, m.Edits = text, withAutomatic(text, nil), m.Edits+1
	if s.botSees(m) {
		s.enqueue(update{kind: "edited_message", content: m.object()})
	}
}

// botSees applies privacy mode, under which not even a mention reaches the bot.
func (s *Server) botSees(m *Message) bool {
	in := m.Chat.apiChat
	if in.status == Absent || in.status == Kicked {
		return false
	}
	if !in.isGroup() || s.config.PrivacyOff || in.status == Admin || m.viaBot {
		return true
	}
	if target := in.find(m.ReplyTo); target != nil && target.FromBot() {
		return true
	}
	if len(m.Entities) == 0 || m.Entities[0].Type != "bot_command" || m.Entities[0].start != 0 {
		return false
	}
	_, addressee, named := strings.Cut(m.Entities[0].Text, "@")
	return strings.EqualFold(addressee, BotName) || !named && in.botSpokeLast
}

func (u *User) object() object {
	o := object{"id": u.ID, "is_bot": u.isBot, "first_name": u.Name}
	if u.Handle != "" {
		o["username"] = u.Handle
	}
	if !u.isBot {
		o["language_code"] = cmp.Or(u.Locale, "en")
	}
	return o
}
