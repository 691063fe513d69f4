package simulation

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"xobot/bot/live"
)

// This file has what people do with their pages.

const signInLife = 30 * day

// seat is a player of a game.
type seat struct {
	game int
	name string
}

// browsers has everyone's pages.
type browsers struct {
	// server is nil while no bot is running, or if it has no live board.
	server liveServer
	// pages leaves out those that have been closed for good.
	pages  []*page
	stored map[string]signIn
	visits []*visit
	// left has the players who have left the live board, until their chat has been seen to take over.
	left map[seat]bool
}

// visit is the time for which a page was connected, and asked for a table. to is zero until that is over.
type visit struct {
	seat
	from, to time.Time
}

func (s *simulation) pagesWhere(holds func(*page) bool) []*page {
	return slices.DeleteFunc(slices.Clone(s.browsers.pages), func(p *page) bool { return !holds(p) })
}

func (s *simulation) pagesAt(g *record, name string) []*page {
	return s.pagesWhere(func(p *page) bool { return p.seat() == seat{g.id, name} })
}

func (s *simulation) isInSight(at seat) bool {
	return slices.ContainsFunc(s.browsers.pages, func(p *page) bool { return p.seat() == at && p.isInSight() })
}

// presentPage finds a page on which a player sees their game as it stands, or gives nil.
func (s *simulation) presentPage(g *record, name string) *page {
	for _, p := range s.pagesAt(g, name) {
		if p.isInSight() && p.shown().position() == g.position() {
			return p
		}
	}
	return nil
}

// sees reports whether a player has their game as it stands before them, in a chat or on a page.
func (s *simulation) sees(g *record, name string) bool {
	_, inChat := s.presentBoard(g, name)
	return inChat || s.presentPage(g, name) != nil
}

// changeViews has some players go from the chat to the live board or back, and some pages recover from their faults.
func (s *simulation) changeViews() {
	if !s.plan.live {
		return
	}
	for _, g := range s.state.live() {
		for _, name := range g.people() {
			switch pages := s.pagesAt(g, name); {
			case len(pages) == 0 && s.chance(40):
				s.goToPage(g, name, s.atOnce)
			case len(pages) == 0:
			case s.chance(8):
				s.trace.add("%s goes back to the chat in %s", name, g.number())
				s.counters.add("changes from page to chat", 1)
				for _, p := range pages {
					s.closePage(p)
				}
			case s.chance(40):
				s.must(s.restore(oneOf(s, pages...)))
			}
		}
	}
	s.settle()
}

// patience says how long someone waits for a thing, and reports whether it came.
type patience func(came func() bool) bool

// atOnce allows for a button that leads to a link, but for no time.
func (s *simulation) atOnce(came func() bool) bool {
	for range 2 {
		if s.settle(); came() {
			return true
		}
	}
	return false
}

// goToPage has a player open their game on the live board. It gives nil if the chat has not shown them the way.
func (s *simulation) goToPage(g *record, name string, wait patience) *page {
	for _, p := range s.pagesWhere(func(p *page) bool { return p.owner == name && p.connection != nil }) {
		if shown := s.state.games[p.table]; shown == nil || shown.Over() || p.table != g.id && s.chance(30) {
			s.trace.add("%s's page turns from #%d to %s", name, p.table, g.number())
			s.leave(p, func() { p.table = g.id })
			s.show(p)
			return p
		}
	}
	if _, signedIn := s.browsers.stored[name]; !signedIn || s.chance(50) {
		if !s.signIn(g, name, wait) {
			return nil
		}
	}
	return s.openPage(g, name)
}

// signIn has a player tap their board's button, or else use /live.
func (s *simulation) signIn(g *record, name string, wait patience) bool {
	c := s.communityOf(name)
	if s.outages[c] != nil {
		return false
	}
	ask, way := c.askForLiveBoard, "/live"
	if shown, ok := s.presentBoard(g, name); ok && (s.plan.hurried || s.chance(70)) {
		ask, way = shown.openLiveBoard, "the button"
	}
	s.trace.add("%s asks for the live board by %s", name, way)
	given, credentials := ask(name), live.Credentials{}
	if !wait(func() bool { credentials = given(); return credentials != live.Credentials{} }) {
		return false
	}
	// A Mini App's sign-in may ask Telegram who is in the group. If that answer is lost, the player is told to try again.
	mayLoseAnswer := false
	if credentials.Launch != "" && s.process != nil {
		s.process.proxies[s.telegram].with(func(w *proxyState) { mayLoseAnswer = w.losses > 0 })
	}
	signedIn, err := s.browsers.server.signIn(s.t.Context(), credentials)
	if refusal := new(live.Refusal); mayLoseAnswer && errors.As(err, &refusal) && refusal.Code == "membership_unknown" {
		s.trace.add("%s is told to try again", name)
		s.counters.add("sign-ins refused for a lost answer", 1)
		return false
	}
	if err != nil {
		s.must(fmt.Errorf("%s cannot sign in: %w", name, err))
	}
	if credentials.Launch != "" {
		way += " and the Mini App"
	}
	s.counters.add("sign-ins on "+c.network()+" by "+way, 1)
	s.browsers.stored[name] = signIn{signedIn.Token, s.clock.now()}
	return true
}

// openPage opens one more tab with a player's stored sign-in. It gives nil if that has expired.
func (s *simulation) openPage(g *record, name string) *page {
	p := &page{
		t: s.t, screens: s.screens, trace: s.trace, counters: s.counters, owner: name, signIn: s.browsers.stored[name], table: g.id,
	}
	s.browsers.pages = append(s.browsers.pages, p)
	if s.must(s.connect(p)); p.connection == nil {
		return nil
	}
	return p
}

// connect checks that a page's sign-in holds for as long as it should, and no longer. A page that is signed out is closed.
func (s *simulation) connect(p *page) (err error) {
	s.trace.add("%s's page connects for #%d", p.owner, p.table)
	p.connection, err = s.browsers.server.connect(s.t.Context(), p)
	switch {
	case err != nil:
		return s.checkSignedOut(p, err)
	case s.hasExpired(p):
		return fmt.Errorf("%s's sign-in outlasts %s", p.owner, signInLife)
	}
	p.send(live.Request{Hidden: new(p.hidden)})
	s.show(p)
	return nil
}

func (s *simulation) hasExpired(p *page) bool { return s.clock.now().Sub(p.since) >= signInLife }

// checkSignedOut takes the bot's reason for not serving a page.
func (s *simulation) checkSignedOut(p *page, why error) error {
	if !errors.Is(why, live.ErrSignedOut) || !s.hasExpired(p) {
		return fmt.Errorf("%s's page is shut out: %w", p.owner, why)
	}
	s.counters.add("sign-ins that expired", 1)
	s.closePage(p)
	if s.browsers.stored[p.owner] == p.signIn {
		delete(s.browsers.stored, p.owner)
	}
	return nil
}

func (s *simulation) show(p *page) {
	s.endVisit(p)
	p.visit = &visit{seat: p.seat(), from: s.clock.now()}
	s.browsers.visits = append(s.browsers.visits, p.visit)
	p.send(live.Request{Show: &live.Place{Screen: live.TableScreen, Table: int64(p.table)}})
}

func (s *simulation) endVisit(p *page) {
	if p.visit != nil {
		p.visit.to, p.visit = s.clock.now(), nil
	}
}

// leave makes a change that takes a page's game out of its sight. The bot must be told only afterwards.
func (s *simulation) leave(p *page, change func()) {
	at, wasInSight := p.seat(), p.isInSight()
	change()
	if wasInSight && !s.isInSight(at) {
		s.screens.allowPings(at)
		s.browsers.left[at] = true
	}
}

func (s *simulation) hide(p *page) {
	s.leave(p, func() { p.hidden = true })
	p.send(live.Request{Hidden: new(true)})
}

func (s *simulation) disconnect(p *page, lost bool) {
	if c := p.connection; c != nil {
		s.leave(p, func() { p.connection = nil })
		s.endVisit(p)
		c.close(lost)
		p.stalled.Store(false)
	}
}

func (s *simulation) disconnectPages() {
	for _, p := range s.browsers.pages {
		s.disconnect(p, true)
	}
	s.browsers.server = nil
}

func (s *simulation) closePage(p *page) {
	s.disconnect(p, false)
	s.browsers.pages = s.pagesWhere(func(other *page) bool { return other != p })
}

// restore ends whatever is wrong with a page.
func (s *simulation) restore(p *page) error {
	if p.stalled.Swap(false) {
		s.trace.add("%s's page takes updates again", p.owner)
	}
	if p.hidden {
		s.trace.add("%s's page is in sight again", p.owner)
		p.hidden = false
		p.send(live.Request{Hidden: new(false)})
	}
	if p.connection == nil {
		return s.connect(p)
	}
	return nil
}

// reconnectPages has most pages come back after a restart. The others are asleep.
func (s *simulation) reconnectPages() {
	for _, p := range s.pagesWhere(func(*page) bool { return s.chance(75) }) {
		if s.must(s.connect(p)); p.connection != nil {
			s.counters.add("pages back after a restart", 1)
		}
	}
}

// readPages has the pages take all that a bot which has settled has for them.
func (s *simulation) readPages() {
	for _, p := range s.pagesWhere(func(p *page) bool { return p.connection != nil }) {
		if err := p.connection.flush(); err != nil && !s.process.crashTrigger.fired.Load() {
			s.must(s.checkSignedOut(p, err))
		}
	}
}

// pressFor gives the press on a page that begins what a command would do. ok is false if its screen has nothing for that.
func pressFor(p *page, typed string) (_ live.Press, ok bool) {
	shown, words := p.shown(), strings.Fields(typed)
	switch {
	case words[0] != "move":
		return shown.button(typed)
	case shown.Move.Line == "":
		return shown.button("swap two " + words[len(words)-1])
	}
	return live.Press{Line: shown.Move.Line + " " + words[1], Revision: shown.Revision}, true
}

func pressing(p *page, press live.Press) action {
	press = p.numbered(press)
	return action{
		name: p.owner, what: fmt.Sprintf("%s (on the page, at revision %d)", press.Line, press.Revision), onPage: true,
		do: func() { p.send(live.Request{Press: &press}) },
	}
}
