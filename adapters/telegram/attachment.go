package telegram

import (
	"context"
	"errors"
	"io/fs"
	"net/url"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"xobot/adapters/internal/download"
	"xobot/bot/chat"
)

var errNotServed = errors.New("telegram getFile: the server offers no download")

// attachment gives nil for no document.
func (p *platform) attachment(d *document) *chat.Attachment {
	if d == nil {
		return nil
	}
	return &chat.Attachment{Size: d.Size, Fetch: func(ctx context.Context, limit int64) ([]byte, error) {
		content, err := p.client.fetch(ctx, d.ID, limit)
		if p.ownServer && errors.Is(err, errNotServed) {
			p.log.Warn("cannot download a file from Telegram: a self-hosted Bot API server serves no files, " +
				"so records must be pasted, or a web server must offer them under /file/ at XOBOT_TELEGRAM_API")
		}
		return content, err
	}}
}

func (c *client) fetch(ctx context.Context, id string, limit int64) ([]byte, error) {
	file, err := call[storedFile](ctx, c, request{method: "getFile", params: tgbotapi.Params{"file_id": id}})
	if err != nil {
		return nil, err
	}
	if !fs.ValidPath(file.Path) {
		return nil, errNotServed
	}
	content, err := download.Get(ctx, c.http.Transport, c.files+(&url.URL{Path: file.Path}).EscapedPath(), limit)
	switch {
	case err == nil:
		return content, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, download.ErrNotFound):
		return nil, errNotServed
	default:
		// Not wrapped: a faulty proxy can echo the address, and so the token.
		return nil, errors.New("telegram: " + c.redact(err.Error()))
	}
}
