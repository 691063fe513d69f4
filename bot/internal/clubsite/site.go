// Package clubsite serves the rooms' public pages. It composes one at a time, on a read-only connection of its own, so that
// strangers wait for no writer and take no reader from a game or the live board.
package clubsite

import (
	"context"
	"errors"
	"maps"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// docs/limits.md states these.
const (
	// keptFor is how long one copy of a page serves everyone who asks for it.
	keptFor     = 2 * time.Second
	mostKept    = 256
	mostWaiting = 256
)

// ErrBusy means that too many visitors are waiting for their pages already.
var ErrBusy = errors.New("too many are waiting for club pages")

// Site has every room's pages. Its methods are safe for concurrent use.
type Site struct {
	bot    *command.Bot
	reader *store.Readers
	// turn is full while a page is being composed, and for as long again, so that visitors have half a core at most.
	turn    chan struct{}
	waiting atomic.Int32

	mu   sync.Mutex
	kept map[request]Document
	// withdrawals counts the times that something was taken off the pages.
	withdrawals int
}

// Document is a page's HTML. If there is no such page it says so, in the same way whatever the reason.
type Document struct {
	HTML  []byte
	Found bool
	at    time.Time
}

// request is all that a Document depends on, besides the database.
type request struct {
	slug    clubpage.Slug
	address clubpage.Address
	// depth is how many folders the page lies below the site's own address.
	depth int
	// chosen is the language in the address, and preferred the browser's. Either may be empty.
	chosen, preferred chat.Language
}

// New makes the site of a bot on a database.
func New(bot *command.Bot, database string) *Site {
	return &Site{bot: bot, reader: store.NewReaders(database, 1), turn: make(chan struct{}, 1), kept: map[request]Document{}}
}

// Feature has the site hear of what is taken off the pages.
func (s *Site) Feature() feature.Feature {
	return feature.Feature{Listeners: []feature.Listener{
		feature.After(clubpage.Withdrawn, func(scope command.Scope, _ struct{}) { scope.Tx.AfterCommit(s.dropCopies) }),
	}}
}

// Close waits for the page that is being composed.
func (s *Site) Close() error { return s.reader.Close() }

func (s *Site) dropCopies() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.withdrawals++
	clear(s.kept)
}

// Get gives the page at a path after live.ClubPath, which the features compose. The caller must not change it.
func (s *Site) Get(ctx context.Context, features env.Listeners, path string, query url.Values, locale string) (Document, error) {
	slug, rest, _ := strings.Cut(path, "/")
	r := request{
		slug: clubpage.Slug(slug), depth: 1 + strings.Count(path, "/"),
		chosen: text.LanguageOf(query.Get("language")), preferred: text.LanguageOf(locale),
	}
	var wellFormed bool
	if r.address, wellFormed = clubpage.ParseAddress(strings.TrimSuffix(rest, "/"), query); !wellFormed {
		return r.notFound()
	}
	if d, _ := s.copyOf(r); d.HTML != nil {
		return d, nil
	}
	defer s.waiting.Add(-1)
	if s.waiting.Add(1) > mostWaiting {
		return Document{}, ErrBusy
	}
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return Document{}, ctx.Err()
	}
	began := time.Now()
	defer func() { time.AfterFunc(time.Since(began), func() { <-s.turn }) }()
	// Someone who was ahead may have asked for the same page.
	d, withdrawals := s.copyOf(r)
	if d.HTML != nil {
		return d, nil
	}
	d, err := s.compose(ctx, features, r)
	// There is no end of addresses that lead nowhere, and they would crowd out the rest.
	if err == nil && d.Found {
		s.keep(r, d, withdrawals)
	}
	return d, err
}

// copyOf gives the zero Document unless a fresh one is kept.
func (s *Site) copyOf(r request) (_ Document, withdrawals int) {
	now := s.bot.Loop.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.kept[r]; now.Sub(d.at) < keptFor {
		return d, s.withdrawals
	}
	return Document{}, s.withdrawals
}

// keep passes over a document if something has been withdrawn since it was begun, which it may still show. Only its own visitor,
// who asked before that, gets it: to compose it again would let anyone hold up the pages by withdrawing again and again.
func (s *Site) keep(r request, d Document, withdrawals int) {
	d.at = s.bot.Loop.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.kept, func(_ request, old Document) bool { return d.at.Sub(old.at) >= keptFor })
	if s.withdrawals == withdrawals && len(s.kept) < mostKept {
		s.kept[r] = d
	}
}
