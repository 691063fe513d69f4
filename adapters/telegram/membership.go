package telegram

import (
	"context"
	"fmt"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"xobot/bot/chat"
)

// maxMemberships bounds the groups for which the adapter remembers whether the bot is an admin. A group that is
// forgotten is asked about again.
const maxMemberships = 50_000

// noteBotMemberships records in which of a batch's groups the bot is an admin, and so sees plain messages despite
// privacy mode. Telegram reports only changes, so this gives the groups that have to be asked about.
func (p *platform) noteBotMemberships(batch []*arrival, self user) (unknown map[int64]bool) {
	if self.ReadsAllMessages {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.adminOf) >= maxMemberships {
		clear(p.adminOf)
	}
	unknown = map[int64]bool{}
	for _, u := range batch {
		switch _, known := p.adminOf[u.chat()]; {
		case !(address{chat: u.chat()}).isGroup(), u.Member != nil:
		case u.Membership != nil:
			p.adminOf[u.chat()] = u.Membership.New.isAdmin()
			delete(unknown, u.chat())
		case !known:
			unknown[u.chat()] = true
		}
	}
	return unknown
}

func (p *platform) fetchBotMembership(ctx context.Context, group int64, self user) error {
	own, err := p.botMembership(ctx, group, self)
	if err != nil && !asAPIError(err).permanent() {
		p.log.Debug("cannot tell whether the bot is an admin of a Telegram group", "group", group, "error", err)
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.adminOf[group] = own.isAdmin()
	return nil
}

func (p *platform) botMembership(ctx context.Context, group int64, self user) (member, error) {
	return p.membership(ctx, group, decimal(self.ID))
}

func (p *platform) membership(ctx context.Context, group int64, who string) (member, error) {
	return call[member](ctx, p.client, request{
		method:  "getChatMember",
		params:  tgbotapi.Params{"chat_id": decimal(group), "user_id": who},
		timeout: p.lookupTimeout,
	})
}

var (
	_ chat.MemberChecker = (*platform)(nil)
	_ chat.AdminChecker  = (*platform)(nil)
)

// IsMember makes one attempt, and its errors are as for Send. Telegram promises an answer only where the bot is an admin.
func (p *platform) IsMember(ctx context.Context, community chat.CommunityID, who chat.UserID) (bool, error) {
	found, err := p.findMember(ctx, community, who)
	return found.isPresent(), err
}

// IsAdmin is like IsMember.
func (p *platform) IsAdmin(ctx context.Context, community chat.CommunityID, who chat.UserID) (bool, error) {
	found, err := p.findMember(ctx, community, who)
	return found.isAdmin(), err
}

// findMember gives the zero member for someone whom the group does not know.
func (p *platform) findMember(ctx context.Context, community chat.CommunityID, who chat.UserID) (member, error) {
	group, err := parseAddress(chat.ID(community))
	if err != nil {
		return member{}, err
	}
	found, err := p.membership(ctx, group.chat, string(who))
	if asAPIError(err).contains("user not found", "member not found", "participant_id_invalid", "user_not_participant") {
		return member{}, nil
	}
	if err != nil {
		return member{}, p.failure(group, err)
	}
	switch found.Status {
	case "creator", "administrator", "member", "restricted", "left", "kicked":
		return found, nil
	default:
		return member{}, fmt.Errorf("telegram getChatMember: unknown status %.20q", found.Status)
	}
}
