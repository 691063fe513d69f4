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

// choosersKept is how many choosers an untakenChoices remembers at least.
const choosersKept = 10_000

// untakenChoices has the choosers whose latest choice the bot has not taken, as when it was refused or dropped in a flood,
// each with the id of that event. Their menus show something that the bot does not hold.
type untakenChoices struct {
	mu           sync.Mutex
	newer, older map[chooser]chat.EventID
}

// add counts a choice as untaken until it is settled, and reports whether the one before it still is.
func (u *untakenChoices) add(choice chat.Event) (menusDiffer bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	by := chooser{choice.From.ID, choice.Edition}
	menusDiffer = u.newer[by] != "" || u.older[by] != ""
	delete(u.older, by)
	if u.newer == nil || len(u.newer) >= choosersKept {
		u.newer, u.older = map[chooser]chat.EventID{}, u.newer
	}
	u.newer[by] = choice.ID
	return menusDiffer
}

// settle forgets a choice if its answer leaves the menus showing what the bot holds.
func (u *untakenChoices) settle(choice chat.Event, answer *chat.Answer) {
	if answer == nil || !answer.KeepsChoice && !answer.ClearsMenus && !answer.Replace {
		return
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	if by := (chooser{choice.From.ID, choice.Edition}); u.newer[by] == choice.ID {
		delete(u.newer, by)
	}
}

// noChange is an update that only clears the menus. One with content could overwrite a newer board.
type noChange map[string]string

func (a *answerer) clearsMenus(answer *chat.Answer) bool {
	return len(a.Data.Values) > 0 && answer != nil && answer.ClearsMenus && !answer.Replace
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
