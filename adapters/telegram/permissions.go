package telegram

import (
	"context"
	"fmt"
	"slices"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"xobot/bot/chat"
)

var _ chat.Steward = (*platform)(nil)

// Lacks allows for what the group forbids all its members, and for what it forbids the bot.
func (p *platform) Lacks(ctx context.Context, in chat.Chat) (chat.Lack, error) {
	at, err := parseAddress(in.ID)
	if err != nil {
		return chat.Lack{}, err
	}
	self, err := p.identity(ctx)
	if err != nil {
		return chat.Lack{}, err
	}
	own, err := p.botMembership(ctx, at.chat, self)
	if err != nil {
		return chat.Lack{}, classify(err)
	}
	if !own.isPresent() {
		return chat.Lack{}, fmt.Errorf("%w: the bot is not in the group", chat.ErrUnreachable)
	}
	group, err := call[chatDetails](ctx, p.client, request{method: "getChat", params: tgbotapi.Params{"chat_id": decimal(at.chat)}})
	if err != nil {
		return chat.Lack{}, classify(err)
	}
	lack := chat.Lack{Scope: chat.ID(decimal(at.chat)), Place: group.Title}
	if group.Permissions != nil && !own.isAdmin() {
		lack.Missing = group.Permissions.missing()
	}
	if own.Status == "restricted" {
		lack.Missing |= own.missing()
	}
	return lack, nil
}

func (r rights) missing() chat.Permissions {
	var missing chat.Permissions
	for permission, granted := range map[chat.Permissions]bool{
		chat.SendMessages: r.Messages, chat.SendPictures: r.Photos, chat.SendDocuments: r.Documents,
	} {
		if !granted {
			missing |= permission
		}
	}
	return missing
}

// Managers gives the admins' private chats, the owner's first. Only one who has written to the bot can be reached.
func (p *platform) Managers(ctx context.Context, community chat.CommunityID) ([]chat.Contact, error) {
	admins, err := p.admins(ctx, string(community))
	var contacts []chat.Contact
	for _, admin := range admins {
		switch contact := (chat.Contact{Chat: chat.ID(decimal(admin.User.ID)), User: chat.UserID(decimal(admin.User.ID))}); {
		case admin.Status == "creator":
			contacts = slices.Insert(contacts, 0, contact)
		case !admin.User.IsBot:
			contacts = append(contacts, contact)
		}
	}
	return contacts, err
}
