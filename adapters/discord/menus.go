package discord

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

// Discord's app goes on showing a menu's chosen option until the message is updated, and sends nothing if that option is
// chosen again. So a choice that the bot does not hold has to be cleared.

// noChange is an update that only clears the menus. One with content could overwrite a newer board.
type noChange map[string]string

// clearsMenus is false without an answer, since the choice has then changed the board, which clears them.
func (a *answerer) clearsMenus(answer *chat.Answer) bool {
	return len(a.Data.Values) > 0 && answer != nil && !answer.KeepsChoice && !answer.Replace
}

// clearAndAnswer spends the first response on the menus, so the answer is a follow-up.
func (a *answerer) clearAndAnswer(ctx context.Context, answer *chat.Answer) error {
	update := callback[noChange]{discordgo.InteractionResponseUpdateMessage, noChange{}}
	if err := a.doIdempotent(ctx, a.callback(update, nil)); err != nil {
		return a.orInChannel(ctx, answer, err)
	}
	return a.answerLate(ctx, answer)
}

// clearLate clears the menus after a deferred response, if the answer calls for that.
func (a *answerer) clearLate(ctx context.Context, answer *chat.Answer) error {
	if !a.clearsMenus(answer) {
		return nil
	}
	return a.doIdempotent(ctx, request{method: http.MethodPatch, url: a.original(), body: noChange{}})
}
