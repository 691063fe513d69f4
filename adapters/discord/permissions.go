package discord

import (
	"context"
	"fmt"
	"net/http"
	"slices"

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

func inviteLink(application string) string {
	var bits int64
	for _, p := range wantedPermissions() {
		bits |= p.bit
	}
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		application, bits)
}

var _ chat.Steward = (*platform)(nil)

// Lacks reads the server's list of channels, which has those that the bot may not see too.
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
		return chat.Lack{}, fmt.Errorf("%w: the server has no such channel", chat.ErrUnreachable)
	}
	channels[at].GuildID, own.User = id, &discordgo.User{ID: *self}
	server.Channels, server.Members = []*discordgo.Channel{&channels[at]}, []*discordgo.Member{&own}
	state := discordgo.NewState()
	if err := state.GuildAdd(&server); err != nil {
		return chat.Lack{}, err
	}
	granted, err := state.UserChannelPermissions(*self, string(in.ID))
	lack := chat.Lack{Scope: in.ID, Place: "#" + channels[at].Name + " (" + server.Name + ")"}
	for _, missing := range missingFrom(granted) {
		lack.Missing |= missing.meaning
	}
	return lack, err
}

// Managers gives the owner's private chat, and then the channels that Discord itself uses for notices.
func (p *platform) Managers(ctx context.Context, community chat.CommunityID) ([]chat.Contact, error) {
	server, err := get[discordgo.Guild](ctx, p.client, discordgo.EndpointGuild(string(community)))
	if err != nil {
		return nil, err
	}
	var contacts []chat.Contact
	var private channel
	body := struct {
		Recipient string `json:"recipient_id"`
	}{server.OwnerID}
	url := discordgo.EndpointUserChannels("@me")
	err = p.client.do(ctx, request{method: http.MethodPost, url: url, body: body, result: &private})
	if err == nil {
		contacts = append(contacts, chat.Contact{Chat: chatID("", private.ID), User: chat.UserID(server.OwnerID)})
	}
	for _, id := range []string{server.PublicUpdatesChannelID, server.SystemChannelID} {
		if id != "" {
			contacts = append(contacts, chat.Contact{Chat: chat.ID(id)})
		}
	}
	return contacts, err
}
