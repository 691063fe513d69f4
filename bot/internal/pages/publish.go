package pages

import (
	"context"
	"sync"

	"xobot/bot/internal/env"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/live"
)

// mostInRound is how many pages share a snapshot, and so the tables that have been loaded from it.
const mostInRound = 64

// Run keeps the pages up to date until ctx ends, and then closes them. The bot's platforms must be known by now.
func (h *Hub) Run(ctx context.Context, screens map[live.Screen]screen.Composer) {
	h.screens = screens
	close(h.started)
	var asking sync.WaitGroup
	defer asking.Wait()
	asking.Go(func() { h.findDepartures(ctx) })
	defer h.stop()
	for {
		select {
		case <-h.wake:
		case <-ctx.Done():
			return
		}
		for drafts := h.takeOutdated(); len(drafts) > 0 && ctx.Err() == nil; drafts = h.takeOutdated() {
			h.publish(ctx, drafts)
		}
	}
}

func (h *Hub) stop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stopped = true
	for _, p := range h.all() {
		p.close(live.ErrStopped, false)
	}
	h.tellSettled()
}

func (h *Hub) tellSettled() {
	for _, settled := range h.settling {
		close(settled)
	}
	h.settling = nil
}

// takeOutdated gives the next round's pages. They are taken before its snapshot is, so a change that it misses outdates them
// again. Every round has an unhurried page, if one is waiting, but only one lobby, which costs as much as many games.
func (h *Hub) takeOutdated() (drafts []*draft) {
	h.mu.Lock()
	defer h.mu.Unlock()
	take := func(queue *[]*Page, most int) {
		for len(*queue) > 0 && len(drafts) < most {
			p := (*queue)[0]
			*queue = (*queue)[1:]
			if !p.isOutdated || p.closed != nil {
				continue
			}
			if p.mustLookUp {
				p.profile = nil
			}
			drafts = append(drafts, &draft{page: p, place: p.place, inbox: p.inbox, profile: p.profile})
			p.isOutdated, p.isUrgent, p.mustLookUp, p.inbox = false, false, false, inbox{}
			if p.place.Screen == live.LobbyScreen {
				return
			}
		}
	}
	take(&h.urgent, mostInRound)
	const mostUnhurried = 8
	take(&h.unhurried, len(drafts)+mostUnhurried)
	if len(drafts) == 0 {
		h.tellSettled()
	}
	return drafts
}

// publish composes some pages on one snapshot, and hands each its update as soon as it is ready.
func (h *Hub) publish(ctx context.Context, drafts []*draft) {
	shown, handed := map[table.ID]int{}, 0
	err := h.publishing.Read(ctx, func(tx *store.Tx) {
		c := composer{Hub: h, env: h.bot.Loop.Env(tx, h.bot.Loop.Now()), tables: map[table.ID]*table.Table{}}
		for _, d := range drafts {
			if c.compose(d); tx.Err() != nil {
				return
			}
			if h.hand(d) && d.table != nil && d.table.AwaitsShowing(d.visitor.Person) {
				shown[d.table.ID] = d.table.Revision()
			}
			handed++
		}
	})
	if len(shown) > 0 {
		h.bot.Loop.PostUnhurried("page shown", func(e env.Env) error {
			for id, revision := range shown {
				table.ShownOnPage(e, id, revision)
			}
			return nil
		})
	}
	if err != nil && ctx.Err() == nil {
		h.bot.Loop.Report("cannot compose a live board", err)
		h.mu.Lock()
		defer h.mu.Unlock()
		// The chat takes over from the page that has failed, which comes back by itself. Those behind it get another round.
		for i, d := range drafts[handed:] {
			if i == 0 {
				d.page.close(live.ErrStopped, true)
			}
			d.page.inbox.replies = append(d.inbox.replies, d.page.inbox.replies...)
			d.page.inbox.remarks = append(d.inbox.remarks, d.page.inbox.remarks...)
			h.outdate(d.page, true)
		}
	}
}

// hand adds what is new in a draft to its page's pending update, and reports whether that has the screen. From then on the screen
// counts as shown, whether or not the page takes it: it must earn no time by reading slowly.
func (h *Hub) hand(d *draft) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	p := d.page
	switch {
	case p.closed != nil:
		return false
	case !h.isSignedIn(d.visitor):
		p.close(live.ErrSignedOut, false)
		return false
	case len(p.pending.answers)+len(p.pending.remarks) > 2*mostWaiting:
		p.close(live.ErrTooSlow, true)
		return false
	}
	if d.profile != p.profile {
		h.checkMembership(d.visitor, d.at)
	}
	isCurrent := d.place == p.place
	if isCurrent {
		p.change(false, func() {
			p.profile, p.visitor, p.language = d.profile, d.visitor, d.language
			p.isPlayer = d.table != nil && d.table.Seats(d.visitor.Person)
		})
		p.pending.addNew(d.parts, &p.sent)
	}
	p.pending.answers, p.pending.remarks = append(p.pending.answers, d.answers...), append(p.pending.remarks, d.remarks...)
	signal(p.ready)
	return isCurrent
}
