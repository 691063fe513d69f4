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
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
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
	}
}

// Close closes the hub's connections, once Run has returned.
func (h *Hub) Close() error { return errors.Join(h.publishing.Close(), h.admitting.Close()) }

// Feature gives the listeners by which the hub hears of changes.
func (h *Hub) Feature() feature.Feature {
	return feature.Feature{Listeners: []feature.Listener{
		feature.After(table.Changed, h.tableChanged),
		feature.After(table.Written, h.keep),
		feature.After(table.Recalling, h.recall),
		feature.After(table.CheckingPage, func(_ command.Scope, check *table.PageCheck) {
			h.mu.Lock()
			defer h.mu.Unlock()
			check.InSight = h.hasInSight(check.Person, check.Table)
		}),
		feature.After(feature.Said, h.said),
		feature.After(feature.PagesOutdated, h.personChanged),
		feature.After(signin.SigningOut, h.noteSigningOut),
		feature.After(signin.Ended, h.personChanged),
		feature.After(feature.Expelled, func(s command.Scope, x feature.Expulsion) { h.personChanged(s, x.Person) }),
		feature.After(feature.MemberLeft, func(s command.Scope, left feature.Departure) { h.personChanged(s, left.Person) }),
		feature.After(feature.RoomsMerged, func(s command.Scope, _ feature.RoomMerge) { h.dropKept(s); h.rightsChanged(s, h.all) }),
		feature.After(feature.ChatMoved, func(s command.Scope, _ feature.ChatMove) { h.dropKept(s); h.rightsChanged(s, h.all) }),
		feature.After(feature.PeopleMerged, func(s command.Scope, _ feature.PersonMerge) { h.dropKept(s) }),
		feature.After(schedule.WentOffline, func(s command.Scope, _ chat.Network) {
			h.afterCommit(s.Env, func() {
				for _, p := range h.all() {
					h.outdate(p, false)
				}
			})
		}),
	}}
}

// afterCommit has an effect run under the lock, once the transaction has committed.
func (h *Hub) afterCommit(e env.Env, effect func()) { e.Tx.AfterCommit(func() { h.withBatch(effect) }) }

// withBatch has an effect run under the lock at the end of the writer's batch, which is a second away at most.
func (h *Hub) withBatch(effect func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.effects = append(h.effects, effect)
}

// Committed takes in all that a batch has done at once, so that a move and its answer cost a page one update.
func (h *Hub) Committed() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, effect := range h.effects {
		effect()
	}
	h.effects, h.rightsChanging = nil, false
}

func (h *Hub) all() []*Page { return slices.Concat(slices.Collect(maps.Values(h.byPerson))...) }

func (h *Hub) personChanged(s command.Scope, person room.PersonID) {
	h.rightsChanged(s, func() []*Page { return h.byPerson[person] })
}

// rightsChanged has the rest of the batch trust no profile, and some pages look theirs up after it.
func (h *Hub) rightsChanged(s command.Scope, affected func() []*Page) {
	h.mu.Lock()
	h.rightsChanging = true
	h.mu.Unlock()
	h.afterCommit(s.Env, func() { h.outdateAll(affected()) })
}

func (h *Hub) tableChanged(s command.Scope, t *table.Table) {
	id, players, in := t.ID, [...]room.PersonID{t.Host.Person, t.Guest.Person}, t.Room
	isMove := t.Stage == table.Live && t.Since.Before(s.Now)
	h.afterCommit(s.Env, func() {
		for _, person := range players {
			for _, p := range h.byPerson[person] {
				p.mustLookUp = p.mustLookUp || !isMove
				h.outdate(p, p.shownTable() == id)
			}
		}
		for _, p := range h.byTable[id] {
			p.mustLookUp = p.mustLookUp || !isMove
			h.outdate(p, false)
		}
		if !isMove {
			h.outdateLobbies(in)
		}
	})
}

// A room's lobbies are updated together, after a pause that grows with their number, which bounds their share of a core.
const lobbyPause, lobbyPauseForEach = 300 * time.Millisecond, 20 * time.Millisecond

func (h *Hub) outdateLobbies(in room.ID) {
	if len(h.lobbies[in]) == 0 || h.lobbyDue[in] {
		return
	}
	h.lobbyDue[in] = true
	time.AfterFunc(lobbyPause+time.Duration(len(h.lobbies[in]))*lobbyPauseForEach, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.lobbyDue, in)
		h.outdateAll(h.lobbies[in])
	})
}

// said leaves it to the publisher to keep a remark from those who may not hear it.
func (h *Hub) said(s command.Scope, remark *feature.Remark) {
	h.mu.Lock()
	for _, p := range h.byTable[remark.Table] {
		remark.OnPages = remark.OnPages || p.visitor.Person != remark.By.Person
	}
	h.mu.Unlock()
	h.afterCommit(s.Env, func() {
		for _, p := range h.byTable[remark.Table] {
			if len(p.inbox.remarks) < mostWaiting {
				p.inbox.remarks = append(p.inbox.remarks, *remark)
			}
			h.outdate(p, false)
		}
	})
}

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
