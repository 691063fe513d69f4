package discord

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

// message reports false unless a person wrote m.
func (c *cache) message(m incomingMessage) (chat.Event, bool) {
	if m.Author.ID == "" || m.Author.Bot || m.WebhookID != "" {
		return chat.Event{}, false
	}
	event := c.newEvent(m.ID, m.place, m.Author, m.Member)
	event.Message = chat.MessageID(m.ID)
	// Other types are notices, whose content, such as the name of a new thread, nobody said.
	if m.Type == discordgo.MessageTypeDefault || m.Type == discordgo.MessageTypeReply {
		event.Text, event.Attachment = c.text(m), c.client.firstDocument(m.Attachments)
	}
	if m.Type == discordgo.MessageTypeReply {
		event.ReplyTo, event.ReplyAuthor = m.Reference.MessageID, c.user(m.Referenced.Author, "")
		event.ReplyText = m.Referenced.Content
		event.Attachment = cmp.Or(event.Attachment, c.client.firstDocument(m.Referenced.Attachments))
	}
	return event, true
}

var mentionPattern = regexp.MustCompile(`<@([!&]?)(\d+)>`)

func (c *cache) text(m incomingMessage) chat.Text {
	remaining := m.Content
	if own := c.guilds[m.GuildID].ownRole; remaining == "" && slices.Contains(m.MentionRoles, own) {
		// Without the intent Discord withholds these words, but the author still deserves an answer.
		remaining = "<@&" + string(own) + ">"
	}
	users := make(map[string]chat.User, len(m.Mentions))
	for _, a := range m.Mentions {
		users[a.ID] = c.user(a, a.Member.Nick)
	}
	var text chat.Text
	done := 0
	for _, at := range mentionPattern.FindAllStringSubmatchIndex(remaining, -1) {
		mention, known := c.mention(c.guilds[m.GuildID], users, remaining[at[2]:at[3]] == "&", remaining[at[4]:at[5]])
		if !known {
			continue
		}
		if at[0] > done {
			text = append(text, chat.Span{Value: remaining[done:at[0]]})
		}
		text = append(text, mention)
		done = at[1]
	}
	if done < len(remaining) {
		text = append(text, chat.Span{Value: remaining[done:]})
	}
	return text
}

// mention takes the bot's role for the bot, since Discord offers both under the same name.
func (c *cache) mention(g guild, users map[string]chat.User, isRole bool, id string) (chat.Span, bool) {
	of := func(user chat.User) chat.Span {
		return chat.Span{Kind: chat.Mention, Value: "@" + user.Name, User: user}
	}
	if isRole {
		if chat.RoleID(id) == g.ownRole {
			return of(c.user(c.self, "")), true
		}
		r, known := g.roles[chat.RoleID(id)]
		return chat.Span{Kind: chat.Role, Value: "@" + r.Name, Role: r.ID}, known
	}
	user, known := users[id]
	return of(user), known
}

func (c *cache) deletions(gone deletion) []chat.Event {
	var events []chat.Event
	for _, id := range append(gone.IDs, gone.ID) {
		if id != "" {
			events = append(events, chat.Event{
				ID: chat.EventID("deleted:" + id), Chat: c.chat(gone.place), Message: chat.MessageID(id), Deleted: true,
			})
		}
	}
	return events
}

// interaction also gives the name of the option that is being typed, if any is.
func (c *cache) interaction(i interaction) (event chat.Event, focused string) {
	by := cmp.Or(i.Member.User, i.User)
	if c.isInSharedChat(i) {
		// Nicknames and rights belong to a server that is no room of the bot's.
		event = chat.Event{ID: chat.EventID(i.ID), Chat: chat.Chat{ID: sharedChatID(i), Kind: chat.SharedChat}, From: c.user(by, "")}
		i.Data.Resolved.Members = nil
	} else {
		i.Channel.GuildID = i.GuildID
		c.noteThread(i.Channel)
		event = c.newEvent(i.ID, i.place, by, i.Member)
		event.Missing, event.Outsider = i.missing(), c.isOutsider(i)
	}
	event.Locale, event.Message, event.Answering = i.Locale, i.Message.ID, chat.FullAnswer
	if i.pressed() {
		event.Press = i.Data.CustomID
		if len(i.Data.Values) > 0 {
			// An edit clears the menus. So does an empty update, which may leave the edit time, but then the bot holds no choice.
			event.Press, event.Edition = i.Data.Values[0], string(i.Message.ID)+"/"+i.Message.Edited
		}
		return event, ""
	}
	event.Command = &chat.Invocation{Name: i.Data.Name}
	options := i.Data.Options
	if len(options) == 1 && options[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		event.Command.Name, options = i.Data.Name+" "+options[0].Name, options[0].Options
	}
	for _, option := range options {
		if option.Type == discordgo.ApplicationCommandOptionAttachment {
			if file, ok := i.Data.Resolved.Attachments[option.text()]; ok {
				event.Attachment = c.client.attachment(file)
			}
			continue
		}
		argument := chat.Argument{Name: option.Name}
		if value := option.text(); option.Type == discordgo.ApplicationCommandOptionUser {
			named := cmp.Or(i.Data.Resolved.Users[value], account{ID: value})
			argument.User = c.user(named, i.Data.Resolved.Members[value].Nick)
		} else {
			argument.Value = value
		}
		if option.Focused {
			focused = option.Name
		}
		event.Command.Arguments = append(event.Command.Arguments, argument)
	}
	return event, focused
}
