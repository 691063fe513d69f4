package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"xobot/adapters/internal/utf16text"
	"xobot/bot/chat"
)

const (
	maxThreadName = 100
	// threadIdleMinutes is how long a silent thread stays open. A server can have only so many open.
	threadIdleMinutes = 24 * 60
)

var _ chat.Threader = (*platform)(nil)

type newThread struct {
	Name        string                `json:"name"`
	Type        discordgo.ChannelType `json:"type"`
	IdleMinutes int                   `json:"auto_archive_duration"`
}

func (p *platform) OpenThread(ctx context.Context, parent chat.ID, name string, members []chat.UserID) (chat.ID, error) {
	var opened channel
	body := newThread{
		Name: utf16text.Truncate(name, maxThreadName), Type: discordgo.ChannelTypeGuildPublicThread, IdleMinutes: threadIdleMinutes,
	}
	url := discordgo.EndpointChannelThreads(channelOf(parent))
	err := p.client.do(ctx, request{method: http.MethodPost, url: url, body: body, result: &opened})
	if hasCode(err, missingPermissions) {
		return "", fmt.Errorf("%w: give the bot Create Public Threads here", chat.ErrUnreachable)
	}
	if err != nil {
		return "", err
	}
	// Anyone who is left out here is added by the ping of their first board.
	forbidden := 0
	for _, member := range members {
		add := request{method: http.MethodPut, url: discordgo.EndpointThreadMember(opened.ID, string(member))}
		if err := p.client.do(ctx, add); err != nil {
			p.log.Debug("cannot add a player to a thread", "thread", opened.ID, "error", err)
			if errors.Is(err, chat.ErrUnreachable) {
				forbidden++
			}
		}
	}
	// Adding someone takes the right to write in the thread, without which a game there would have no board.
	if forbidden > 0 && forbidden == len(members) {
		return "", fmt.Errorf("%w: give the bot Send Messages in Threads here", chat.ErrUnreachable)
	}
	return chat.ID(opened.ID), nil
}
