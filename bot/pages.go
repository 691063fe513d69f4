package bot

import (
	"context"
	"encoding/json"
	"sync"

	"xobot/bot/internal/pages"
	"xobot/bot/internal/text"
	"xobot/bot/live"
)

// SignIn trades a personal link, or the data of a platform's app, for a sign-in to the live board. The error is a *live.Refusal,
// in the language of a BCP 47 tag, unless the bot is at fault. It waits for Run to begin.
func (b *Bot) SignIn(ctx context.Context, credentials live.Credentials, locale string) (live.SignIn, error) {
	return b.pages.SignIn(ctx, credentials, locale)
}

// OpenPage opens a live board for a sign-in, or fails with live.ErrSignedOut. It waits for Run to begin. The page must be closed.
func (b *Bot) OpenPage(ctx context.Context, token live.Token) (*Page, error) {
	page, err := b.pages.Open(ctx, token)
	if err != nil {
		return nil, err
	}
	return &Page{page}, nil
}

// Page is one open live board. Its methods are safe for concurrent use, and none blocks.
type Page struct{ page *pages.Page }

// Handle takes a request. Whatever comes of it is among the next updates.
func (p *Page) Handle(request live.Request) { p.page.Handle(request) }

// Ready yields whenever Take may have something.
func (p *Page) Ready() <-chan struct{} { return p.page.Ready() }

// Take gives all that the page has yet to be sent, or nil. That is one JSON object, which only this version's pages can read. The
// error is one of package live's reasons for closing a page.
func (p *Page) Take() ([]byte, error) { return p.page.Take() }

// Close ends the page, and the chat takes over its game. missed is set if the connection has failed, so that the last update may
// not have been shown.
func (p *Page) Close(missed bool) { p.page.Close(missed) }

// PageWords gives the words that a page shows by itself, as JSON, for a BCP 47 tag. The caller must not change them.
func PageWords(locale string) []byte {
	language := text.In(text.LanguageOf(locale)).Language()
	words, known := pageWords.Load(language)
	if !known {
		// Strings and maps of them cannot fail to encode.
		words, _ = json.Marshal(pages.WordsIn(string(language)))
		pageWords.Store(language, words)
	}
	return words.([]byte)
}

var pageWords sync.Map
