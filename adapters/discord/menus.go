package discord

import (
	"context"
	"net/http"
	"sync"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

// Discord's app goes on showing a menu's chosen option until the message is updated, and sends nothing if that option is
// chosen again. An update clears everyone's menus, so it is sent only when the bot asks for it.

// chooser is one person at one edition of a message's menus.
type chooser struct {
	person  chat.UserID
	edition string
}

// untakenChoices has the choosers with a choice that the bot has not taken, as when it was refused or dropped in a flood.
// Their menus show something that the bot does not hold. One that is still on its way does not count, or nobody could
// choose faster than the bot answers.
type untakenChoices struct {
	mu       sync.Mutex
	choosers recent[chooser, bool]
}

// take reports whether a choice follows an untaken one, and forgets that one.
func (u *untakenChoices) take(choice chat.Event) (menusDiffer bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	by := chooser{choice.From.ID, choice.Edition}
	menusDiffer = u.choosers.get(by)
	u.choosers.remove(by)
	return menusDiffer
}

// settle remembers a choice unless its answer leaves the menus showing what the bot holds.
func (u *untakenChoices) settle(choice chat.Event, answer *chat.Answer) {
	if choice.Edition == "" || answer != nil && (answer.KeepsChoice || answer.ClearsMenus || answer.Replace) {
		return
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.choosers.set(chooser{choice.From.ID, choice.Edition}, true)
}

// noChange is an update that only clears the menus. One with content could overwrite a newer board.
type noChange map[string]string

func (a *answerer) clearsMenus(answer *chat.Answer) bool {
	return len(a.Data.Values) > 0 && answer != nil && answer.ClearsMenus && !answer.Replace
}

func (a *answerer) clear(ctx context.Context) error {
	return a.doIdempotent(ctx, a.callback(callback[noChange]{discordgo.InteractionResponseUpdateMessage, noChange{}}, nil))
}

// clearAndAnswer spends the first response on the menus, so the answer is a follow-up.
func (a *answerer) clearAndAnswer(ctx context.Context, answer *chat.Answer) error {
	if err := a.clear(ctx); err != nil {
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
