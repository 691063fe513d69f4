package discord

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

// adminPermissions are those of which either makes an admin. No channel can override them.
const adminPermissions = discordgo.PermissionAdministrator | discordgo.PermissionManageGuild

// maxThreads is twice as many as a server is said to be able to have open.
const maxThreads = 2000

// guild is what is known of a server. The zero value knows nothing.
type guild struct {
	title, owner string
	roles        map[chat.RoleID]role
	// ownRole is the one that Discord manages for the bot.
	ownRole chat.RoleID
	// parents has each thread's channel. Archived threads stay in it, since any message reopens one,
	// until there are maxThreads.
	parents map[string]chat.ID
}

// cache holds what the gateway has said about the bot's account, guilds, roles and threads. Translating a payload
// into an event needs these, so that is done by its methods too.
type cache struct {
	client *client
	self   account
	// guilds has every guild that the bot is in.
	guilds map[string]guild
}

// noteSession takes the guilds that a new session starts with. Each will be announced like a new one.
func (c *cache) noteSession(ready readyEvent) {
	guilds := map[string]guild{}
	for _, g := range ready.Guilds {
		guilds[g.ID] = c.guilds[g.ID]
	}
	c.self, c.guilds = ready.User, guilds
}

// addGuild handles GUILD_CREATE, and gives an Added event. It reports false unless the bot has just joined the
// guild, and that has a system channel for the greeting.
func (c *cache) addGuild(change guildChange) (chat.Event, bool) {
	_, known := c.guilds[change.ID]
	if !change.Unavailable {
		c.guilds[change.ID] = guild{parents: map[string]chat.ID{}}
	}
	c.noteGuild(change)
	return chat.Event{
		ID:     chat.EventID("added:" + change.ID + ":" + change.JoinedAt),
		Chat:   c.chat(place{GuildID: change.ID, ChannelID: change.SystemChannel}),
		Locale: change.Locale,
		Added:  true,
	}, !known && change.SystemChannel != ""
}

func (c *cache) noteGuild(change guildChange) {
	if change.Unavailable {
		return
	}
	c.guilds[change.ID] = guild{
		title: change.Name, owner: change.OwnerID, roles: map[chat.RoleID]role{}, parents: c.guilds[change.ID].parents,
	}
	for _, r := range change.Roles {
		c.noteRole(roleChange{GuildID: change.ID, Role: r})
	}
	for _, thread := range change.Threads {
		thread.GuildID = change.ID
		c.noteThread(thread)
	}
}

func (c *cache) forgetGuild(change guildChange) {
	if !change.Unavailable {
		delete(c.guilds, change.ID)
	}
}

func (c *cache) noteRole(change roleChange) {
	g := c.guilds[change.GuildID]
	if g.roles == nil {
		return
	}
	g.roles[change.Role.ID] = change.Role
	if change.Role.Tags.BotID == c.self.ID {
		g.ownRole = change.Role.ID
		c.guilds[change.GuildID] = g
	}
}

func (c *cache) forgetRole(change roleChange) {
	delete(c.guilds[change.GuildID].roles, change.Deleted)
}

// noteThread ignores any other kind of channel.
func (c *cache) noteThread(thread channel) {
	if parents := c.guilds[thread.GuildID].parents; parents != nil && thread.isThread() {
		if _, known := parents[thread.ID]; !known && len(parents) >= maxThreads {
			// Ids grow with time. Discord announces an old thread again when it reopens.
			delete(parents, slices.MinFunc(slices.Collect(maps.Keys(parents)), func(a, b string) int {
				return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
			}))
		}
		parents[thread.ID] = thread.ParentID
	}
}

func (c *cache) noteThreads(list threadList) {
	for _, thread := range list.Threads {
		c.noteThread(thread)
	}
}

func (c *cache) forgetThread(thread channel) { delete(c.guilds[thread.GuildID].parents, thread.ID) }

func (c *cache) chat(at place) chat.Chat {
	id := chatID(at.GuildID, at.ChannelID)
	if at.GuildID == "" {
		// This is the bot's own DM: it hears no messages in people's, and their interactions are in shared chats.
		return chat.Chat{ID: id, Kind: chat.PrivateChat}
	}
	g := c.guilds[at.GuildID]
	return chat.Chat{
		ID: id, Kind: chat.CommunityChat, Community: chat.CommunityID(at.GuildID), Parent: g.parents[at.ChannelID], Title: g.title,
	}
}

func (c *cache) user(a account, nick string) chat.User {
	return chat.User{
		ID: chat.UserID(a.ID), Name: cmp.Or(nick, a.GlobalName, a.Username), Handle: a.Username,
		Bot: a.Bot, Self: a.ID != "" && a.ID == c.self.ID,
	}
}

// newEvent fills in the fields that all events from a person share. Only an interaction states their permissions,
// so those are also worked out from their roles, and from @everyone, which has the guild's id.
func (c *cache) newEvent(id string, at place, by account, as member) chat.Event {
	g := c.guilds[at.GuildID]
	granted := as.Permissions | g.roles[chat.RoleID(at.GuildID)].Permissions
	for _, held := range as.Roles {
		granted |= g.roles[held].Permissions
	}
	return chat.Event{
		ID: chat.EventID(id), Chat: c.chat(at), From: c.user(by, as.Nick),
		Admin: granted&adminPermissions != 0 || by.ID != "" && by.ID == g.owner, Roles: slices.Concat(as.Roles),
	}
}
