package telegram

import (
	"context"
	"slices"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"xobot/adapters/internal/utf16text"
	"xobot/adapters/internal/wait"
	"xobot/bot/chat"
)

const (
	// maxFadingToast is about how many characters can be read before a toast fades. A longer refusal is shown as an
	// alert, which stays until it is dismissed.
	maxFadingToast = 60

	// Together these stay within the 15 seconds or so for which Telegram waits.
	answerAttempts = 3
	answerTimeout  = 4 * time.Second
)

// answer ends the spinner on a pressed button, and shows the answer's text, if any, to the presser.
func (p *platform) answer(ctx context.Context, queryID string, answer *chat.Answer) {
	r := request{method: "answerCallbackQuery", params: tgbotapi.Params{"callback_query_id": queryID}, timeout: answerTimeout}
	if answer != nil {
		text := utf16text.Truncate(answer.Text.String(), chat.MaxToast)
		r.params.AddNonEmpty("text", text)
		toCopy := slices.ContainsFunc(answer.Text, func(span chat.Span) bool { return span.Kind == chat.Code })
		r.params.AddBool("show_alert", toCopy || answer.Code != "" && utf16text.Len(text) > maxFadingToast)
	}
	for attempt := 1; ; attempt++ {
		_, err := call[bool](ctx, p.client, r)
		if err == nil || asAPIError(err).contains("query is too old") {
			return
		}
		if attempt == answerAttempts || asAPIError(err).permanent() || asAPIError(err).retryAfter > answerTimeout {
			p.log.Warn("cannot answer a button press on Telegram", "error", err)
			return
		}
		if !wait.Sleep(ctx, max(firstPause, asAPIError(err).retryAfter)) {
			return
		}
	}
}
