package discord

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

// permission is one that the invite link asks for.
type permission struct {
	bit  int64
	name string
	// meaning is zero for one that the bot can do without, and required is set if no board appears without it.
	meaning  chat.Permissions
	required bool
}

func wantedPermissions() []permission {
	return []permission{
		{discordgo.PermissionViewChannel, "View Channel", chat.SeeChat, true},
		{discordgo.PermissionSendMessages, "Send Messages", chat.SendMessages, true},
		{discordgo.PermissionAttachFiles, "Attach Files", chat.AttachFiles, true},
		{discordgo.PermissionEmbedLinks, "Embed Links", 0, false},
		{discordgo.PermissionReadMessageHistory, "Read Message History", 0, false},
		{discordgo.PermissionCreatePublicThreads, "Create Public Threads", chat.OpenThreads, false},
		{discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads", chat.SendInThreads, false},
	}
}

func missingFrom(granted int64) []permission {
	return slices.DeleteFunc(wantedPermissions(), func(p permission) bool {
		return granted&(p.bit|discordgo.PermissionAdministrator) != 0
	})
}

func lacking(granted int64) (set chat.Permissions) {
	for _, missing := range missingFrom(granted) {
		set |= missing.meaning
	}
	return set
}

func namesOf(permissions []permission) string {
	var names []string
	for _, p := range permissions {
		names = append(names, p.name)
	}
	return strings.Join(names, ", ")
}

func inviteLink(application string) string {
	var bits int64
	for _, p := range wantedPermissions() {
		bits |= p.bit
	}
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		application, bits)
}

var _ chat.Steward = (*platform)(nil)

// Lacks reads the server's list of channels, which omits those that the bot may not view.
func (p *platform) Lacks(ctx context.Context, in chat.Chat) (chat.Lack, error) {
	self := p.selfID.Load()
	if self == nil {
		return chat.Lack{}, errNotConnected
	}
	id := string(in.Community)
	server, err := get[discordgo.Guild](ctx, p.client, discordgo.EndpointGuild(id))
	if err != nil {
		return chat.Lack{}, err
	}
	own, err := get[discordgo.Member](ctx, p.client, discordgo.EndpointGuildMember(id, *self))
	if err != nil {
		return chat.Lack{}, err
	}
	channels, err := get[[]discordgo.Channel](ctx, p.client, discordgo.EndpointGuildChannels(id))
	if err != nil {
		return chat.Lack{}, err
	}
	at := slices.IndexFunc(channels, func(c discordgo.Channel) bool { return c.ID == string(in.ID) })
	if at < 0 {
		return p.lackInUnlisted(ctx, in.ID, server.Name)
	}
	p.channelNames.note(channel{ID: channels[at].ID, Name: channels[at].Name})
	channels[at].GuildID, own.User = id, &discordgo.User{ID: *self}
	server.Channels, server.Members = []*discordgo.Channel{&channels[at]}, []*discordgo.Member{&own}
	state := discordgo.NewState()
	if err := state.GuildAdd(&server); err != nil {
		return chat.Lack{}, err
	}
	granted, err := state.UserChannelPermissions(*self, string(in.ID))
	return chat.Lack{Missing: lacking(granted), Scope: in.ID, Place: p.channelNames.place(in.ID, server.Name)}, err
}

// lackInUnlisted tells a hidden channel from a deleted one.
func (p *platform) lackInUnlisted(ctx context.Context, id chat.ID, server string) (chat.Lack, error) {
	_, err := get[channel](ctx, p.client, discordgo.EndpointChannel(string(id)))
	switch {
	case hasCode(err, missingAccess):
		return chat.Lack{Missing: chat.SeeChat, Scope: id, Place: p.channelNames.place(id, server)}, nil
	case err == nil:
		return chat.Lack{}, errors.New("the channel has only just come into view")
	}
	return chat.Lack{}, err
}

// Managers gives the owner's private chat, and then the channels that Discord itself uses for notices.
func (p *platform) Managers(ctx context.Context, community chat.CommunityID) ([]chat.Contact, error) {
	server, err := get[discordgo.Guild](ctx, p.client, discordgo.EndpointGuild(string(community)))
	if err != nil {
		return nil, err
	}
	var contacts []chat.Contact
	private, err := p.OpenPrivate(ctx, chat.UserID(server.OwnerID))
	if err == nil {
		contacts = append(contacts, chat.Contact{Chat: private, User: chat.UserID(server.OwnerID)})
	}
	for _, id := range []string{server.PublicUpdatesChannelID, server.SystemChannelID} {
		if id != "" {
			contacts = append(contacts, chat.Contact{Chat: chat.ID(id)})
		}
	}
	return contacts, err
}
