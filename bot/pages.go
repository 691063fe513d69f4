package bot

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"sync"

	"xobot/bot/chat"
	"xobot/bot/internal/clubsite"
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

// Picture gives the PNG that a chat.Picture's URL names after live.PicturesPath, or nil. The caller must not change it.
func (b *Bot) Picture(name string) []byte { return b.loop.Deliverer.Gallery.Picture(name) }

func (b *Bot) picturesURL() (string, error) {
	address, err := b.services.LiveBoard.PublicURL()
	return address + live.PicturesPath, err
}

// Upload gives a signed-in page's command with a file, and gives the answer as JSON that only this version's pages can read. It
// fails with live.ErrSignedOut before it reads any of the file.
func (b *Bot) Upload(ctx context.Context, token live.Token, press live.Press, file io.Reader) ([]byte, error) {
	return b.pages.Upload(ctx, token, press, file)
}

// SharedStudy gives the study that a link's token is for, as a page reads it or as SGF. If there is none, the error is a
// *live.Refusal, in the language of a BCP 47 tag.
func (b *Bot) SharedStudy(ctx context.Context, token live.Token, asSGF bool, locale string) ([]byte, error) {
	return b.pages.SharedStudy(ctx, token, asSGF, text.LanguageOf(locale))
}

// ClubPage gives the HTML of the public page whose address has a path after live.ClubPath, for a reader with a BCP 47 tag. If it
// is not found, the HTML says so. It never waits for the writer, and fails if too many visitors are waiting already. The caller
// must not change the HTML.
func (b *Bot) ClubPage(ctx context.Context, path string, query url.Values, locale string) (html []byte, found bool, err error) {
	page, err := b.clubs.Get(ctx, b.features, path, query, locale)
	if err != nil && ctx.Err() == nil && !errors.Is(err, clubsite.ErrBusy) {
		b.log.Error("cannot compose a club page", "error", err)
	}
	return page.HTML, page.Found, err
}

// PageWords gives the words that the live board shows by itself, as JSON, for a BCP 47 tag. The caller must not change them.
func PageWords(locale string) []byte { return wordSet{language: text.LanguageOf(locale)}.encoded() }

// AnalysisWords is PageWords for the analysis board.
func AnalysisWords(locale string) []byte {
	return wordSet{language: text.LanguageOf(locale), forAnalysis: true}.encoded()
}

type wordSet struct {
	language    chat.Language
	forAnalysis bool
}

// encodedWords has the JSON of each wordSet that has been asked for.
var encodedWords sync.Map

func (set wordSet) encoded() []byte {
	words, known := encodedWords.Load(set)
	if !known {
		// Strings and maps of them cannot fail to encode.
		words, _ = json.Marshal(pages.WordsIn(set.language, set.forAnalysis))
		encodedWords.Store(set, words)
	}
	return words.([]byte)
}
