package discord

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

// managing are the permissions of which either makes an admin. No channel can override them.
const managing = discordgo.PermissionAdministrator | discordgo.PermissionManageServer

// mostThreads is twice as many as a server is said to be able to have open.
const mostThreads = 2000

type role struct {
	ID          chat.RoleID `json:"id"`
	Name        string      `json:"name"`
	Permissions int64       `json:"permissions,string"`
	Tags        struct {
		BotID string `json:"bot_id"`
	} `json:"tags"`
}

type channel struct {
	ID      string                `json:"id"`
	GuildID string                `json:"guild_id"`
	Type    discordgo.ChannelType `json:"type"`
	// ParentID is a thread's channel, but a channel's category.
	ParentID chat.ID `json:"parent_id"`
}

type guildChange struct {
	ID            string    `json:"id"`
	Name          string    `json:"name"`
	Unavailable   bool      `json:"unavailable"`
	OwnerID       string    `json:"owner_id"`
	Roles         []role    `json:"roles"`
	Threads       []channel `json:"threads"`
	Locale        string    `json:"preferred_locale"`
	SystemChannel string    `json:"system_channel_id"`
	JoinedAt      string    `json:"joined_at"`
}

type roleChange struct {
	GuildID string `json:"guild_id"`
	Role    role   `json:"role"`
	// Deleted is set in place of Role.
	Deleted chat.RoleID `json:"role_id"`
}

type threadList struct {
	Threads []channel `json:"threads"`
}

// guild is what is known of a server. The zero value knows nothing.
type guild struct {
	title, owner string
	roles        map[chat.RoleID]role
	// ownRole is the one that Discord manages for the bot.
	ownRole chat.RoleID
	// parents has each thread's channel. Archived threads stay in it, since any message reopens one,
	// until there are mostThreads.
	parents map[string]chat.ID
}

// directory is what the gateway has said about the bot and its guilds. It turns payloads into events.
type directory struct {
	api  *api
	self account
	// guilds has every guild that the bot is in.
	guilds map[string]guild
}

// noteSession takes the guilds that a new session starts with. Each will be announced like a new one.
func (d *directory) noteSession(ready readiness) {
	guilds := map[string]guild{}
	for _, g := range ready.Guilds {
		guilds[g.ID] = d.guilds[g.ID]
	}
	d.self, d.guilds = ready.User, guilds
}

// arrival notes an announced guild. It reports false unless the bot has just joined it, and the guild
// has a channel for notices such as a greeting.
func (d *directory) arrival(change guildChange) (chat.Event, bool) {
	_, known := d.guilds[change.ID]
	if !change.Unavailable {
		d.guilds[change.ID] = guild{parents: map[string]chat.ID{}}
	}
	d.noteGuild(change)
	return chat.Event{
		ID:     chat.EventID("added:" + change.ID + ":" + change.JoinedAt),
		Chat:   d.chat(place{GuildID: change.ID, ChannelID: change.SystemChannel}),
		Locale: change.Locale,
		Added:  true,
	}, !known && change.SystemChannel != ""
}

func (d *directory) noteGuild(change guildChange) {
	if change.Unavailable {
		return
	}
	d.guilds[change.ID] = guild{title: change.Name, owner: change.OwnerID, roles: map[chat.RoleID]role{}, parents: d.guilds[change.ID].parents}
	for _, r := range change.Roles {
		d.noteRole(roleChange{GuildID: change.ID, Role: r})
	}
	for _, thread := range change.Threads {
		thread.GuildID = change.ID
		d.noteThread(thread)
	}
}

func (d *directory) forgetGuild(change guildChange) {
	if !change.Unavailable {
		delete(d.guilds, change.ID)
	}
}

func (d *directory) noteRole(change roleChange) {
	g := d.guilds[change.GuildID]
	if g.roles == nil {
		return
	}
	g.roles[change.Role.ID] = change.Role
	if change.Role.Tags.BotID == d.self.ID {
		g.ownRole = change.Role.ID
		d.guilds[change.GuildID] = g
	}
}

func (d *directory) forgetRole(change roleChange) {
	delete(d.guilds[change.GuildID].roles, change.Deleted)
}

// noteThread ignores any other kind of channel.
func (d *directory) noteThread(c channel) {
	if parents := d.guilds[c.GuildID].parents; parents != nil && (&discordgo.Channel{Type: c.Type}).IsThread() {
		if _, known := parents[c.ID]; !known && len(parents) >= mostThreads {
			// Ids grow with time. Discord announces an old thread again when it reopens.
			delete(parents, slices.MinFunc(slices.Collect(maps.Keys(parents)), func(a, b string) int {
				return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
			}))
		}
		parents[c.ID] = c.ParentID
	}
}

func (d *directory) noteThreads(list threadList) {
	for _, thread := range list.Threads {
		d.noteThread(thread)
	}
}

func (d *directory) forgetThread(c channel) { delete(d.guilds[c.GuildID].parents, c.ID) }

func (d *directory) chat(at place) chat.Chat {
	id := chatID(at.GuildID, at.ChannelID)
	if at.GuildID == "" {
		// This is never a group DM: a bot cannot join one, and the commands are not registered for them.
		return chat.Chat{ID: id, Kind: chat.PrivateChat}
	}
	g := d.guilds[at.GuildID]
	return chat.Chat{
		ID: id, Kind: chat.CommunityChat, Community: chat.CommunityID(at.GuildID), Parent: g.parents[at.ChannelID], Title: g.title,
	}
}

func (d *directory) user(a account, nick string) chat.User {
	return chat.User{
		ID: chat.UserID(a.ID), Name: cmp.Or(nick, a.GlobalName, a.Username), Handle: a.Username,
		Bot: a.Bot, Self: a.ID != "" && a.ID == d.self.ID,
	}
}

// act begins the event for something that a person did. Only an interaction states their permissions,
// so those are also worked out from their roles, and from the role of everyone, which has the guild's id.
func (d *directory) act(id string, at place, by account, as member) chat.Event {
	g := d.guilds[at.GuildID]
	granted := as.Permissions | g.roles[chat.RoleID(at.GuildID)].Permissions
	for _, held := range as.Roles {
		granted |= g.roles[held].Permissions
	}
	return chat.Event{
		ID: chat.EventID(id), Chat: d.chat(at), From: d.user(by, as.Nick),
		Admin: granted&managing != 0 || by.ID != "" && by.ID == g.owner, Roles: slices.Concat(as.Roles),
	}
}
