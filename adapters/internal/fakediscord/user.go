package fakediscord

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// User is an account, which is a member of every guild.
type User struct {
	ID string
	// Name is the display name. The user name is its lower case.
	Name string
	// Locale is the language of their app, if not British English.
	Locale string

	server  *Server
	nick    string
	isBot   bool
	private *Channel
	// stranger means that they share no server with the bot, and installed that they have added it to their account.
	stranger, installed bool
}

// User makes an account for a person.
func (s *Server) User(name string) *User {
	u := &User{Name: name, server: s}
	s.update(func() {
		u.ID = s.newID()
		u.private = s.newChannel(nil)
		u.private.reader, s.users[u.ID] = u, u
	})
	return u
}

// OtherBot makes an account for somebody else's bot.
func (s *Server) OtherBot(name string) *User {
	u := s.User(name)
	s.update(func() { u.isBot = true })
	return u
}

// SetNick sets the name that guilds show.
func (u *User) SetNick(nick string) { u.server.update(func() { u.nick = nick }) }

// Mention is what the app sends when someone picks the user after typing "@".
func (u *User) Mention() string { return "<@" + u.ID + ">" }

// Private is the user's private chat with the bot.
func (u *User) Private() *Channel { return u.private }

// Sees is what the channel shows this user, oldest first, ephemeral messages included.
func (u *User) Sees(c *Channel) []Message { return c.seenBy(u) }

func (u *User) wire() object {
	if u.isBot {
		return object{"id": u.ID, "username": u.Name, "global_name": nil, "bot": true}
	}
	return object{"id": u.ID, "username": strings.ToLower(u.Name), "global_name": u.Name}
}

func (u *User) membership(g *Guild) object {
	roles, _ := g.memberRights(u)
	member := object{"nick": nil, "roles": roles}
	if u.nick != "" {
		member["nick"] = u.nick
	}
	return member
}

// Say types a message, with any files attached.
func (u *User) Say(c *Channel, content string, files ...File) Message {
	return u.write(c, content, "", files)
}

// Reply types a reply, which pings the other message's author, as replies do by default.
func (u *User) Reply(to Message, content string, files ...File) Message {
	return u.write(to.Channel, content, to.ID, files)
}

func (u *User) write(c *Channel, content, replyTo string, files []File) Message {
	var posted Message
	u.server.update(func() {
		m := &Message{Channel: c, Author: u, ReplyTo: replyTo, posted: u.server.config.Now()}
		for _, file := range files {
			m.Files = append(m.Files, u.server.host(file))
		}
		mentioned := m.setContent(content)
		draft{}.notify(m, mentioned)
		u.server.post(m, mentioned)
		posted = *m
	})
	u.server.sync()
	return posted
}

// Response is what an interaction showed its user once the app had stopped waiting.
type Response struct {
	// Message is the new or updated message. It is zero if the interaction left no trace.
	Message
	// Updated means that Message is the one whose control was used.
	Updated bool
	// Failed means that the app said "This interaction failed".
	Failed bool
}

// Press presses the button with this label, and waits for the response. A link button sends the bot nothing, so it is refused.
func (u *User) Press(m Message, label string) Response {
	if button, ok := m.Button(label); ok && button.URL == "" {
		return u.use(m, object{"component_type": typeButton, "custom_id": button.id})
	}
	u.server.violate("there is no button %q to press on %s", label, m)
	return Response{Failed: true}
}

// Choose picks the option with this label from the first menu that has it, and waits for the response. The app
// sends nothing if the menu shows that option already.
func (u *User) Choose(m Message, label string) Response {
	for _, control := range slices.Concat(m.Rows...) {
		if at := slices.Index(control.Options, label); at >= 0 {
			if !u.show(m, control.id, control.values[at]) {
				return Response{}
			}
			return u.use(m, object{"component_type": typeSelect, "custom_id": control.id, "values": control.values[at : at+1]})
		}
	}
	u.server.violate("there is no option %q on %s", label, m)
	return Response{Failed: true}
}

// show has a menu show a value, and reports whether that is a change.
func (u *User) show(m Message, menu, value string) (changed bool) {
	u.server.update(func() {
		now := m.Channel.message(m.ID)
		changed = now == nil || now.chosen[selection{u, menu}] != value
		if now != nil && now.chosen == nil {
			now.chosen = map[selection]string{}
		}
		if now != nil {
			now.chosen[selection{u, menu}] = value
		}
	})
	return changed
}

// Chosen gives the options that the menus of a message show this user now.
func (u *User) Chosen(m Message) string {
	u.server.mu.Lock()
	defer u.server.mu.Unlock()
	var labels []string
	now := m.Channel.message(m.ID)
	for _, control := range slices.Concat(now.Rows...) {
		if at := slices.Index(control.values, now.chosen[selection{u, control.id}]); at >= 0 {
			labels = append(labels, control.Options[at])
		}
	}
	return strings.Join(labels, " ")
}

func (u *User) use(m Message, data object) Response {
	if m.OnlyFor != nil && m.OnlyFor != u {
		u.server.violate("%s cannot see %s", u.Name, m)
		return Response{Failed: true}
	}
	i := &interaction{kind: kindComponent, channel: m.Channel, pressed: m.ID}
	response, _ := u.interact(i, func() object {
		// Anyone may press, on the authority of whoever brought the message.
		if i.owners = m.Channel.installsFor(u); len(i.owners) == 0 && m.madeBy != nil {
			i.owners = m.madeBy.owners
		}
		return object{"data": data, "message": cmp.Or(m.Channel.message(m.ID), &m).wire(true)}
	})
	return response
}

// interact sends an interaction with the given fields, unless they are nil, and waits until it has
// expired or has a response other than a placeholder.
func (u *User) interact(i *interaction, fields func() object) (Response, []Choice) {
	s := u.server
	s.update(func() {
		event := fields()
		if i.channel.archived {
			s.violate("an archived thread takes no commands or presses")
			event = nil
		}
		if i.channel.people != nil && !slices.Contains(i.channel.people, u) {
			s.violate("%s is not in this conversation", u.Name)
			event = nil
		}
		i.expired = event == nil || i.channel.session() == nil
		if i.expired {
			return
		}
		i.id, i.user, i.created = s.newID(), u, s.config.Now()
		token := "interaction-token-" + i.id
		s.interactions[token] = i
		maps.Copy(event, object{
			"id": i.id, "type": i.kind, "token": token, "application_id": s.bot.ID, "version": 1, "locale": cmp.Or(u.Locale, "en-GB"),
		})
		event["channel"] = i.channel.wire()
		i.describeInstall(event)
		if i.channel.guild == nil {
			event["user"] = u.wire()
		} else {
			member := u.membership(i.channel.guild)
			_, granted := i.channel.guild.memberRights(u)
			member["user"], member["permissions"] = u.wire(), granted.wire()
			event["member"] = member
		}
		s.dispatch(0, "INTERACTION_CREATE", i.channel.locate(event))
	})
	s.sync()
	var response Response
	var choices []Choice
	s.await("a response to "+u.Name, func() bool {
		response, choices = Response{Failed: !i.answered}, i.choices
		m := i.channel.message(i.original)
		if m != nil && (m.ID != i.pressed || i.updated) {
			response.Message, response.Updated = *m, i.updated
		}
		return i.expired || i.answered && (!response.Thinking || s.config.Now().Sub(i.created) > tokenLife)
	})
	return response, choices
}
