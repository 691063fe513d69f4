package pages

import (
	"cmp"
	"context"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/room"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/live"
)

const (
	// mostOfPerson is how many pages a person can have open. The oldest gives way, since it may be a dead connection.
	mostOfPerson = 8
	// mostWaiting bounds the answers, and the remarks, that a page has yet to take.
	mostWaiting = 64
)

// Page is one open live board. Its methods are safe for concurrent use.
type Page struct {
	hub    *Hub
	signIn signin.ID
	ready  chan struct{}

	// place is zero until the page has asked for one.
	place  live.Place
	hidden bool
	// whileShown is the command.Page's, and stopShowing ends it. Both are nil until a command needs them.
	whileShown  context.Context
	stopShowing context.CancelFunc
	// analyses counts those that have been begun. Only the last one's lines are shown.
	analyses int
	// visitor and language are as the page was last shown them, and isPlayer is set if they have a seat at its place.
	visitor  signin.Visitor
	language chat.Language
	isPlayer bool

	// profile is that of the last update, and mustLookUp is set if it may no longer hold.
	profile                          *profile
	isOutdated, isUrgent, mustLookUp bool
	inbox                            inbox
	// sent has the parts as the page has them, or will once it has taken pending.
	sent    parts
	pending update
	closed  error
}

// inbox is what waits to go out with a page's next update, so that an answer never comes ahead of its effects.
type inbox struct {
	replies []reply
	remarks []feature.Remark
}

type reply struct {
	id int
	*command.Reply
}

// Open opens a page for a sign-in. It shows nothing until it has asked for a place.
func (h *Hub) Open(ctx context.Context, token live.Token) (*Page, error) {
	p := &Page{hub: h, ready: make(chan struct{}, 1)}
	var visitor signin.Visitor
	if err := h.admit(ctx, func(e env.Env) {
		p.signIn = signin.Find(e, token)
		visitor = signin.Resolve(e, p.signIn, 0)
		p.language = room.PersonLanguage(e.Tx, visitor.Person, visitor.Room)
	}); err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.stopped:
		return nil, live.ErrStopped
	case !h.isSignedIn(visitor):
		return nil, live.ErrSignedOut
	}
	if others := h.byPerson[visitor.Person]; len(others) >= mostOfPerson {
		others[0].close(live.ErrReplaced, false)
	}
	p.change(false, func() { p.visitor = visitor })
	h.count++
	h.bot.Metrics.OpenPages(h.count)
	return p, nil
}

func (h *Hub) isSignedIn(v signin.Visitor) bool {
	return v.Person != 0 && h.bot.Platforms[v.Chat.Network] != nil
}

// admit reads the database for someone who may be a stranger, once the bot is running.
func (h *Hub) admit(ctx context.Context, work func(env.Env)) error {
	select {
	case <-h.started:
	case <-ctx.Done():
		return ctx.Err()
	}
	return h.admitting.Read(ctx, func(tx *store.Tx) { work(h.bot.Loop.Env(tx, h.bot.Loop.Now())) })
}

// Handle takes a request. It does not block.
func (p *Page) Handle(request live.Request) {
	if request.Press != nil {
		p.press(*request.Press)
		return
	}
	p.hub.mu.Lock()
	defer p.hub.mu.Unlock()
	switch {
	case p.closed != nil:
	case request.Hidden != nil:
		p.change(false, func() { p.hidden = *request.Hidden })
	case request.Show != nil:
		// A page asks again for what it has in order to set its clocks, which a lobby lacks.
		p.sent.Screen = nil
		if p.place == *request.Show && p.shownLobby() != 0 {
			p.hub.outdateLobbies(p.shownLobby())
			return
		}
		if p.place != *request.Show {
			p.change(false, func() { p.place, p.isPlayer = *request.Show, false })
		}
		p.mustLookUp = true
		p.hub.outdate(p, p.place.Screen == live.TableScreen)
	}
}

func (p *Page) press(press live.Press) {
	h := p.hub
	h.mu.Lock()
	isOpen := p.closed == nil
	given := command.PagePress{
		Press:  command.Press{Line: press.Line, Stamp: press.Revision},
		SignIn: p.signIn, Shown: p.shownTable(), Visitor: p.visitor, Language: p.language, Page: p.forCommand(),
	}
	known := p.profile
	h.mu.Unlock()
	given.IsCurrent = func() bool {
		h.mu.Lock()
		defer h.mu.Unlock()
		return known.holds(h.bot.Loop.Now()) && known == p.profile && known.shown == given.Shown &&
			!p.mustLookUp && p.closed == nil && !h.rightsChanging
	}
	given.Answer = func(r *command.Reply) {
		h.withBatch(func() {
			p.inbox.replies = append(p.inbox.replies, reply{press.ID, r})
			h.outdate(p, p.place.Screen != live.LobbyScreen)
		})
	}
	if isOpen {
		h.dispatcher.Press(given)
	}
}

// Ready yields whenever Take may have something.
func (p *Page) Ready() <-chan struct{} { return p.ready }

// Take gives all that the page has yet to be sent as one JSON object, or nil if there is nothing. The error is why the bot has
// closed the page. A page that is slow to take skips the positions in between.
func (p *Page) Take() ([]byte, error) {
	p.hub.mu.Lock()
	next, err := p.pending, p.closed
	p.pending = update{}
	p.hub.mu.Unlock()
	if err != nil {
		return nil, err
	}
	return next.encode(), nil
}

// Close ends the page. missed is set if its connection has failed, so that it may not have shown the last update.
func (p *Page) Close(missed bool) {
	p.hub.mu.Lock()
	defer p.hub.mu.Unlock()
	p.close(live.ErrStopped, missed)
}

// The methods below need the hub's lock.

func (p *Page) close(why error, missed bool) {
	if p.closed != nil {
		return
	}
	p.change(missed, func() { p.closed, p.visitor, p.place, p.isPlayer = why, signin.Visitor{}, live.Place{}, false })
	p.hub.count--
	p.hub.bot.Metrics.OpenPages(p.hub.count)
	signal(p.ready)
}

func (p *Page) shownTable() table.ID { return tableOf(p.place) }

func tableOf(place live.Place) table.ID {
	if place.Screen != live.TableScreen {
		return 0
	}
	return table.ID(place.Table)
}

// tableInSight gives the table at which the page stands in for its player's chat, or 0.
func (p *Page) tableInSight() table.ID {
	if p.hidden || !p.isPlayer {
		return 0
	}
	return p.shownTable()
}

func (p *Page) shownLobby() room.ID {
	if p.place.Screen != live.LobbyScreen {
		return 0
	}
	return p.visitor.Room
}

// change makes a change to whom or what the page shows, and does all that follows from it.
func (p *Page) change(missed bool, apply func()) {
	h := p.hub
	person, shown, lobby, inSight := p.visitor.Person, p.shownTable(), p.shownLobby(), p.tableInSight()
	place := p.place
	apply()
	if !asksTheSame(p.place, place) || p.hidden {
		p.endAnalysis()
	}
	h.byPerson.move(p, person, p.visitor.Person)
	h.byTable.move(p, shown, p.shownTable())
	if len(h.byTable[shown]) == 0 {
		delete(h.kept, shown)
	}
	h.lobbies.move(p, lobby, p.shownLobby())
	if inSight == p.tableInSight() {
		return
	}
	for _, other := range h.byTable[cmp.Or(inSight, p.tableInSight())] {
		if other != p {
			h.outdate(other, false)
		}
	}
	if inSight != 0 && !h.stopped && !h.hasInSight(person, inSight) {
		h.bot.Loop.PostUnhurried("page left", func(e env.Env) error { table.PageLeft(e, inSight, person, missed); return nil })
	}
}
