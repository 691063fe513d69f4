package telegram

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"xobot/adapters/internal/utf16text"
	"xobot/adapters/internal/wait"
	"xobot/bot/chat"
)

const (
	maxDescription = 256
	menuRetry      = time.Minute
	// maxPlayersMenu is about two screens of a phone.
	maxPlayersMenu = 15
)

// firstInMenu is what a newcomer wants. A phone shows only a few commands until its menu is pulled up.
var firstInMenu = []string{"play", "learn", "puzzle"}

// registerCommands fills Telegram's command menu in each language. Commands work without the menu, so
// after a failure the languages that are left hold up no poll.
func (p *poller) registerCommands(ctx context.Context) {
	commands := p.inbox.Commands()
	left, pause := p.setMenus(ctx, slices.Concat(
		menus(playersMenu(commands), commandScope{Type: "default"}),
		menus(moderatorsMenu(commands), commandScope{Type: "all_chat_administrators"}),
	))
	p.tasks.Go(func() {
		for len(left) > 0 && wait.Sleep(ctx, pause) {
			left, pause = p.setMenus(ctx, left)
		}
	})
}

// setMenus gives the calls that are to be made again, and when.
func (p *platform) setMenus(ctx context.Context, calls []tgbotapi.Params) (left []tgbotapi.Params, pause time.Duration) {
	for i, params := range calls {
		_, err := call[bool](ctx, p.client, request{method: "setMyCommands", params: params})
		if err != nil && ctx.Err() == nil {
			p.log.Warn("cannot set the command menu on Telegram", "error", err)
		}
		if err != nil && !asAPIError(err).permanent() {
			return calls[i:], max(menuRetry, asAPIError(err).retryAfter)
		}
	}
	return nil, 0
}

var _ chat.MenuSetter = (*platform)(nil)

// SetModeratorMenu sets a menu for each language, since one in no language would hide the translated menus of wider scopes.
func (p *platform) SetModeratorMenu(
	ctx context.Context, group chat.CommunityID, who chat.UserID, all []chat.Command, on bool,
) error {
	in, err := parseAddress(chat.ID(group))
	if err != nil {
		return err
	}
	member, err := parseAddress(chat.ID(who)) // A private chat has its user's id.
	if err != nil {
		return err
	}
	for _, params := range menus(moderatorsMenu(all), commandScope{Type: "chat_member", Chat: in.chat, User: member.chat}) {
		r := request{method: "setMyCommands", params: params}
		if !on {
			r.method = "deleteMyCommands"
			delete(params, "commands")
		}
		_, err := call[bool](ctx, p.client, r)
		for asAPIError(err).retryAfter > 0 && wait.Sleep(ctx, asAPIError(err).retryAfter) {
			_, err = call[bool](ctx, p.client, r)
		}
		if err != nil {
			return classify(err)
		}
	}
	return nil
}

// playersMenu gives the Everyday commands, or all of them if none is marked.
func playersMenu(all []chat.Command) []chat.Command {
	menu := slices.DeleteFunc(slices.Clone(all), func(c chat.Command) bool { return !c.Everyday })
	if len(menu) == 0 {
		return all
	}
	rank := func(c chat.Command) int {
		if i := slices.Index(firstInMenu, c.Name); i >= 0 {
			return i
		}
		return len(firstInMenu)
	}
	slices.SortStableFunc(menu, func(a, b chat.Command) int { return rank(a) - rank(b) })
	return menu[:min(len(menu), maxPlayersMenu)]
}

// moderatorsMenu has a player's commands too, since Telegram shows only the menu of the narrowest scope.
func moderatorsMenu(all []chat.Command) []chat.Command {
	menu := playersMenu(all)
	for _, command := range all {
		if command.Moderators && !slices.ContainsFunc(menu, func(c chat.Command) bool { return c.Name == command.Name }) {
			menu = append(menu, command)
		}
	}
	return menu
}

// menus gives a setMyCommands call for all in a scope, and then one for each language that has translations.
func menus(commands []chat.Command, scope commandScope) []tgbotapi.Params {
	languages := []chat.Language{""}
	for _, command := range commands {
		languages = slices.AppendSeq(languages, maps.Keys(command.Translations))
	}
	slices.Sort(languages)
	var calls []tgbotapi.Params
	for _, language := range slices.Compact(languages) {
		menu := []botCommand{}
		for _, command := range commands {
			description := utf16text.Truncate(cmp.Or(command.Translations[language], command.Description), maxDescription)
			menu = append(menu, botCommand{Command: command.Name, Description: description})
		}
		params := tgbotapi.Params{"commands": encode(menu), "scope": encode(scope)}
		params.AddNonEmpty("language_code", string(language))
		calls = append(calls, params)
	}
	return calls
}
