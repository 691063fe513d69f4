package telegram

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"

	"xobot/bot/chat"
)

// translate gives the event for an update, or false if the bot does not need it.
func (p *platform) translate(u update, self user) (event chat.Event, ok bool) {
	switch m := u.Message; {
	case u.Press != nil:
		event, ok = p.pressEvent(u.Press, self)
	case u.Member != nil:
		change := u.Member
		left := change.Old.isPresent() && !change.New.isPresent() && !change.New.User.IsBot
		return leftEvent(change.Chat, change.New.User, change.Date, self), left
	case m == nil:
		return chat.Event{}, false
	case m.Left != nil:
		return leftEvent(m.Chat, *m.Left, m.Date, self), !m.Left.IsBot
	case m.MovedTo != 0:
		return movedEvent(m.Chat.ID, m.MovedTo, m.Chat.Title), true
	case m.MovedFrom != 0:
		return movedEvent(m.MovedFrom, m.Chat.ID, m.Chat.Title), true
	case m.GroupCreated, slices.ContainsFunc(m.Joined, func(u user) bool { return u.ID == self.ID }):
		// A change of membership would not do: it does not tell a new group from an upgraded one.
		p.newGroups.note(m)
		at, _ := p.places.of(m, self)
		event, ok = chat.Event{Chat: at.asChat(m.Chat.Title), Locale: m.From.Language, Added: true}, true
	default:
		event, ok = p.messageEvent(m, self)
	}
	// Each bot numbers its own updates, and a database may outlive a bot.
	event.ID = chat.EventID(decimal(self.ID) + ":" + decimal(u.ID))
	return event, ok
}

// movedEvent has one id for all three ways in which Telegram tells of a group becoming a supergroup.
func movedEvent(from, to int64, title string) chat.Event {
	return chat.Event{
		ID:    chat.EventID("moved:" + decimal(from)),
		Chat:  address{chat: from}.asChat(title),
		Moved: new(address{chat: to}.asChat(title)),
	}
}

// leftEvent has one id for both ways in which Telegram tells of someone leaving. Either may be missing: a
// large group has no service message, and only an admin hears of changes of membership.
func leftEvent(group chatInfo, who user, date int64, self user) chat.Event {
	return chat.Event{
		ID:   chat.EventID("left:" + decimal(group.ID) + ":" + decimal(who.ID) + ":" + decimal(date)),
		Chat: address{chat: group.ID}.asChat(group.Title),
		From: account(who, self),
		Left: true,
	}
}

// stalePress is no command, so the bot answers that the button is out of date.
const stalePress = "-"

func (p *platform) pressEvent(press *callbackQuery, self user) (chat.Event, bool) {
	event := chat.Event{From: account(press.From, self), Locale: press.From.Language, Answering: chat.Toast, Press: press.Data}
	if press.Message == nil {
		event.Chat = inlineChat(press.InlineMessage)
		return event, press.InlineMessage != "" && press.Data != ""
	}
	at, sure := p.places.of(press.Message, self)
	if !sure {
		// Obeyed, it would bring the game to General.
		event.Press = stalePress
	}
	event.Chat, event.Message = at.asChat(press.Message.Chat.Title), chat.MessageID(decimal(press.Message.ID))
	return event, press.Data != ""
}

func (p *platform) messageEvent(m *message, self user) (chat.Event, bool) {
	at, _ := p.places.of(m, self)
	event := chat.Event{
		Chat: at.asChat(m.Chat.Title),
		From: author(m, self),
		// Only an admin can write in the group's own name.
		Admin:   m.SenderChat != nil && m.SenderChat.ID == m.Chat.ID,
		Locale:  m.From.Language,
		Message: chat.MessageID(decimal(m.ID)),
	}
	if m.AutomaticForward || event.From.Bot {
		return chat.Event{}, false
	}
	if m.ForwardOrigin != nil || m.ViaBot != nil && m.ViaBot.ID == self.ID {
		// Passing on someone's "/resign" is not resigning, and an inline result is the bot's own words.
		return event, true
	}
	event.Attachment = p.attachment(m.Document)
	// Every message in a topic seems to reply to the one that opened the topic.
	if target := m.ReplyTo; target != nil && target.TopicCreated == nil && target.ID != at.topic {
		event.ReplyTo, event.ReplyAuthor = chat.MessageID(decimal(target.ID)), author(target, self)
		event.ReplyText = strings.TrimSuffix(cmp.Or(target.Text, target.Caption), commentMark)
		event.Attachment = cmp.Or(event.Attachment, p.attachment(target.Document))
	}
	text, entities := m.Text, m.Entities
	if text == "" {
		text, entities = m.Caption, m.CaptionEntities
	}
	if strings.HasPrefix(text, "/") && at.isGroup() {
		event.Unaddressed = !strings.Contains(strings.Fields(text)[0], "@")
	}
	var ours bool
	event.Text, ours = spans(text, entities, self)
	if p.newGroups.isEcho(m, event.Text) {
		event.Text = nil
	}
	return event, ours
}

// author ignores the account on a message sent in a chat's name: all such senders share it.
func author(m *message, self user) chat.User {
	if m.SenderChat != nil {
		return chat.User{Name: m.SenderChat.Title}
	}
	return account(m.From, self)
}

func account(u, self user) chat.User {
	if u.ID == 0 {
		return chat.User{}
	}
	return chat.User{
		ID:     chat.UserID(decimal(u.ID)),
		Name:   strings.TrimSpace(u.FirstName + " " + u.LastName),
		Handle: u.Username,
		Bot:    u.IsBot,
		Self:   u.ID == self.ID,
	}
}

// spans splits a text at its mentions. It reports false for a command that names another bot.
func spans(text string, entities []entity, self user) (chat.Text, bool) {
	units := utf16.Encode([]rune(text))
	var result chat.Text
	plain, done := "", 0
	flush := func() {
		if plain != "" {
			result, plain = append(result, chat.Span{Value: plain}), ""
		}
	}
	for _, e := range entities {
		end := e.Offset + e.Length
		if e.Offset < done || end <= e.Offset || end > len(units) {
			continue
		}
		before, marked := string(utf16.Decode(units[done:e.Offset])), string(utf16.Decode(units[e.Offset:end]))
		command, name, hasName := strings.Cut(marked, "@")
		namesSelf := hasName && strings.EqualFold(name, self.Username)
		if e.Type == "mention" && namesSelf {
			e.Type, e.User = "text_mention", self
		}
		switch {
		case e.Type == "text_mention":
			plain += before
			flush()
			result, done = append(result, chat.Span{Kind: chat.Mention, Value: marked, User: account(e.User, self)}), end
		case e.Type == "bot_command" && namesSelf:
			plain, done = plain+before+command, end
		case e.Type == "bot_command" && hasName && e.Offset == 0:
			return nil, false
		}
	}
	plain += string(utf16.Decode(units[done:]))
	flush()
	return result, true
}
