package discord

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

var _ chat.MemberChecker = (*platform)(nil)

// IsMember asks for one member, which unlike the list of all takes no privileged intent.
func (p *platform) IsMember(ctx context.Context, community chat.CommunityID, user chat.UserID) (bool, error) {
	_, err := get[discordgo.Member](ctx, p.client, discordgo.EndpointGuildMember(string(community), string(user)))
	if hasCode(err, unknownMember) {
		return false, nil
	}
	return err == nil, err
}
