// Package pages keeps the open live boards up to date. It hears of changes once they are committed, and composes each page's
// screen on a read-only connection, so that looking costs the writer nothing. What a page does goes to the dispatcher.
package pages

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/live"
)

// Dispatcher takes what the hub has for the writer. Neither method blocks.
type Dispatcher interface {
	Press(command.PagePress)
	Submit(chat.Network, chat.Event)
}

// Hub has all the open pages. Its methods are safe for concurrent use.
type Hub struct {
	bot        *command.Bot
	dispatcher Dispatcher
	// screens is set before started is closed.
	screens map[live.Screen]screen.Composer
	started chan struct{}
	// publishing and admitting are a connection each, so that strangers at the door hold up no game.
	publishing, admitting *store.Readers
	wake                  chan struct{}
	// sharing is full while a study is being read for its link.
	sharing chan struct{}
	// signedOut has when accounts have signed out within launchLife. It belongs to the event loop's goroutine.
	signedOut map[account]time.Time

	// mu guards the rest, and the fields of every Page.
	mu       sync.Mutex
	stopped  bool
	count    int
	byPerson index[room.PersonID]
	byTable  index[table.ID]
	lobbies  index[room.ID]
	// effects wait for the end of the writer's batch, and rightsChanging is set if one of them is about a person or a room.
	effects        []func()
	rightsChanging bool
	// kept has only tables that are in byTable.
	kept map[table.ID]*keptTable
	// lobbyDue has the rooms whose lobbies are about to be updated.
	lobbyDue map[room.ID]bool
	// urgent has the outdated pages that are waiting for a move or an answer, and unhurried the others.
	urgent, unhurried []*Page
	// toAsk has those whose membership is yet to be checked, and askedAt says who need not be.
	toAsk   chan signin.Visitor
	askedAt map[membership]time.Time
	// uploads counts the files of each person who is sending any.
	uploads map[room.PersonID]int
	// settling are told once no page is outdated.
	settling []chan struct{}
}

// NewHub makes the hub of a bot on a database.
func NewHub(bot *command.Bot, database string, dispatcher Dispatcher) *Hub {
	return &Hub{
		bot: bot, dispatcher: dispatcher, started: make(chan struct{}), wake: make(chan struct{}, 1),
		publishing: store.NewReaders(database, 1), admitting: store.NewReaders(database, 1),
		byPerson: index[room.PersonID]{}, byTable: index[table.ID]{}, lobbies: index[room.ID]{}, lobbyDue: map[room.ID]bool{},
		kept: map[table.ID]*keptTable{}, signedOut: map[account]time.Time{},
		toAsk: make(chan signin.Visitor, mostToAsk), askedAt: map[membership]time.Time{},
		sharing: make(chan struct{}, 1), uploads: map[room.PersonID]int{},
	}
}

// Close closes the hub's connections, once Run has returned.
func (h *Hub) Close() error { return errors.Join(h.publishing.Close(), h.admitting.Close()) }

func (h *Hub) all() []*Page { return slices.Concat(slices.Collect(maps.Values(h.byPerson))...) }

// outdateAll has some pages composed again, and their profiles looked up.
func (h *Hub) outdateAll(pages []*Page) {
	for _, p := range pages {
		p.mustLookUp = true
		h.outdate(p, false)
	}
}

// outdate has a page composed again. The caller holds the lock.
func (h *Hub) outdate(p *Page, urgently bool) {
	switch {
	case p.closed != nil:
		return
	case urgently && !p.isUrgent:
		h.urgent, p.isUrgent = append(h.urgent, p), true
	case !p.isOutdated:
		h.unhurried = append(h.unhurried, p)
	}
	p.isOutdated = true
	signal(h.wake)
}

func signal(to chan struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

func (h *Hub) hasInSight(person room.PersonID, id table.ID) bool {
	for _, p := range h.byPerson[person] {
		if p.tableInSight() == id {
			return true
		}
	}
	return false
}

// IsEmpty reports whether no page is open.
func (h *Hub) IsEmpty() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.count == 0
}

// Settle waits until every page has been given what has been committed, but for the lobbies' lists.
func (h *Hub) Settle(ctx context.Context) error {
	settled := make(chan struct{})
	h.mu.Lock()
	if h.stopped {
		close(settled)
	} else {
		h.settling = append(h.settling, settled)
		signal(h.wake)
	}
	h.mu.Unlock()
	select {
	case <-settled:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
