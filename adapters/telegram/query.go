package telegram

import (
	"context"
	"slices"
	"strconv"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"xobot/adapters/internal/utf16text"
	"xobot/bot/chat"
)

const (
	maxResults = 50
	// maxResultsButton is about two lines of a phone's screen.
	maxResultsButton = 80
	// resultsButtonStart follows "/start" when the button above the results is tapped. Telegram takes no button without it.
	resultsButtonStart = "help"
)

// submitQueries has a batch's inline queries answered in their own time. Nothing waits for them and none is tried again, since
// the next letter typed makes a new one. For the same reason only a person's last is submitted.
func (p *poller) submitQueries(ctx context.Context, updates []update, self user) {
	asked := map[int64]bool{}
	for _, u := range slices.Backward(updates) {
		query := u.Query
		if query == nil || asked[query.From.ID] || p.stored[u.ID] {
			continue
		}
		asked[query.From.ID] = true
		outcome := p.inbox.Submit(chat.Event{
			Chat:      chat.Chat{ID: queryChat, Kind: chat.SharedChat},
			From:      account(query.From, self),
			Locale:    query.From.Language,
			Answering: chat.FullAnswer,
			Inline:    &chat.InlineQuery{Text: query.Text},
		})
		p.tasks.Go(func() {
			select {
			case got := <-outcome:
				err := p.answerQuery(ctx, query.ID, got.Answer, self)
				if err != nil && ctx.Err() == nil && !asAPIError(err).contains("query is too old") {
					p.log.Warn("cannot answer an inline query on Telegram", "error", err)
				}
			case <-ctx.Done():
			}
		})
	}
}

// answerQuery ends the app's spinner even if there is no answer.
func (p *platform) answerQuery(ctx context.Context, id string, answer *chat.Answer, self user) error {
	if answer == nil {
		answer = &chat.Answer{}
	}
	articles := []article{}
	for i, result := range answer.Results[:min(len(answer.Results), maxResults)] {
		buttons, err := keyboard(result.Message)
		if err != nil {
			return err
		}
		articles = append(articles, article{
			Type: "article", ID: strconv.Itoa(i), Title: result.Title, Description: result.Description, Keyboard: buttons,
			Content: inputText{
				Text: markup(result.Message.Text, "@"+self.Username, maxText), ParseMode: parseMode, Preview: []byte(noPreview),
			},
		})
	}
	// By default Telegram would give one person's results to anyone who types the same within five minutes.
	params := tgbotapi.Params{"inline_query_id": id, "results": encode(articles), "cache_time": "0", "is_personal": "true"}
	if why := answer.Text.String(); len(articles) == 0 && why != "" {
		params["button"] = encode(resultsButton{Text: utf16text.Truncate(why, maxResultsButton), Start: resultsButtonStart})
	}
	_, err := call[bool](ctx, p.client, request{method: "answerInlineQuery", params: params, timeout: answerTimeout})
	return err
}
