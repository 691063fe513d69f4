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
)

// registerCommands fills Telegram's command menu in each language. Commands work without the menu, so
// after a failure the languages that are left hold up no poll.
func (p *poller) registerCommands(ctx context.Context) {
	left, pause := p.setMenus(ctx, menus(p.inbox.Commands()))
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

// menus gives a setMyCommands call for everyone, and then one for each language that has translations.
func menus(commands []chat.Command) []tgbotapi.Params {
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
		params := tgbotapi.Params{"commands": encode(menu)}
		params.AddNonEmpty("language_code", string(language))
		calls = append(calls, params)
	}
	return calls
}
