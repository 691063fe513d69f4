package telegram

import (
	"context"
	"maps"
	"slices"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"xobot/bot/chat"
)

// adminListTTL is how long a list of admins is cached. Telegram reports changes only to a bot that is an admin
// itself. A lookup of either kind that hung or met a flood limit is not repeated for as long.
const adminListTTL = 30 * time.Second

// adminList is a group's admins at one moment.
type adminList struct {
	admins []chat.UserID
	asked  time.Time
}

func (l adminList) has(user chat.UserID) bool { return slices.Contains(l.admins, user) }

func (p *poller) dropStaleAdminLists(batch []*arrival) {
	maps.DeleteFunc(p.adminLists, func(_ int64, list adminList) bool { return time.Since(list.asked) >= p.adminListTTL })
	for _, a := range batch {
		if a.Member != nil {
			delete(p.adminLists, a.chat())
		}
	}
}

// fetchAdminList gives an empty list after a failure, which makes nobody an admin. That is out of date at once, unless the
// call hung or met a flood limit, as the next one would.
func (p *platform) fetchAdminList(ctx context.Context, group int64) adminList {
	members, err := p.admins(ctx, decimal(group))
	if err != nil {
		p.log.Warn("cannot tell who the admins of a Telegram group are", "group", group, "error", err)
		if isOverload(err) {
			return adminList{asked: time.Now()}
		}
		return adminList{}
	}
	list := adminList{asked: time.Now()}
	for _, m := range members {
		list.admins = append(list.admins, chat.UserID(decimal(m.User.ID)))
	}
	return list
}

func (p *platform) admins(ctx context.Context, group string) ([]member, error) {
	return call[[]member](ctx, p.client, request{
		method: "getChatAdministrators", params: tgbotapi.Params{"chat_id": group}, timeout: p.lookupTimeout,
	})
}
