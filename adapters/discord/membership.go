package discord

import (
	"context"
	"slices"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

var (
	_ chat.MemberChecker = (*platform)(nil)
	_ chat.AdminChecker  = (*platform)(nil)
)

// IsMember asks for one member, which unlike the list of all takes no privileged intent.
func (p *platform) IsMember(ctx context.Context, community chat.CommunityID, user chat.UserID) (bool, error) {
	_, err := get[discordgo.Member](ctx, p.client, discordgo.EndpointGuildMember(string(community), string(user)))
	if hasCode(err, unknownMember) {
		return false, nil
	}
	return err == nil, err
}

// IsAdmin asks for the member's roles, and for what the guild's roles allow. @everyone has the guild's id.
func (p *platform) IsAdmin(ctx context.Context, community chat.CommunityID, user chat.UserID) (bool, error) {
	id := string(community)
	server, err := get[discordgo.Guild](ctx, p.client, discordgo.EndpointGuild(id))
	if err != nil {
		return false, err
	}
	found, err := get[discordgo.Member](ctx, p.client, discordgo.EndpointGuildMember(id, string(user)))
	switch {
	case hasCode(err, unknownMember):
		return false, nil
	case err != nil:
		return false, err
	}
	return server.OwnerID == string(user) || slices.ContainsFunc(server.Roles, func(r *discordgo.Role) bool {
		return r != nil && r.Permissions&adminPermissions != 0 && (r.ID == id || slices.Contains(found.Roles, r.ID))
	}), nil
}
