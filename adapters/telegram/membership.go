package telegram

import (
	"context"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"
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
	return call[member](ctx, p.client, request{
		method:  "getChatMember",
		params:  tgbotapi.Params{"chat_id": decimal(group), "user_id": decimal(self.ID)},
		timeout: p.lookupTimeout,
	})
}
