package dispatch

import (
	"cmp"
	"maps"
	"sync"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/quota"
)

// This file gives each author a share of the writer's queue and of the jobs, so that a flood delays nobody else.

const (
	// shareOfQueue is the weight of one author's events that the loop's queue takes at once: more than a person's backlog
	// after an outage, which must stay in order with other people's. The next are held back, and are stamped with the time
	// only when their turn comes.
	shareOfQueue = 64
	// bytesInWeight makes the longest message weigh a whole share.
	bytesInWeight = 64
	// weightInCost makes it cost about ten short ones of the budget quota.Events.
	weightInCost = 8
	costOfShare  = shareOfQueue / weightInCost
)

// weightOf is roughly what it costs to read an event.
func weightOf(event chat.Event) int {
	size := len(event.Press)
	for _, span := range event.Text {
		size += len(span.Value)
	}
	if event.Inline != nil {
		size += len(event.Inline.Text)
	}
	if event.Command != nil {
		for _, option := range event.Command.Arguments {
			size += len(option.Value)
		}
	}
	return 1 + size/bytesInWeight
}

func costOf(event chat.Event) int { return 1 + weightOf(event)/weightInCost }

// authorOf gives an event's account or, for whoever writes as the group, its community.
func authorOf(event chat.Event) chat.UserID {
	return cmp.Or(event.From.ID, chat.UserID(event.Chat.Community))
}

// authors stands between one platform and the loop's queue. It is safe for concurrent use.
type authors struct {
	mu sync.Mutex
	// waiting has the authors who have an event in the queue.
	waiting map[chat.UserID]*backlog
	// ignoredUntil has those who have spent the budget quota.Events.
	ignoredUntil map[chat.UserID]time.Time
}

type backlog struct {
	// weight is that of the events in the loop's queue.
	weight int
	held   []*request
	// heldCost is what the held events will cost. Beyond a whole budget, they would be dropped anyway.
	heldCost int
	// moving is set while a goroutine is moving held events to the queue, so that no other overtakes it.
	moving bool
}

// submit queues an event, holds it back, or drops it as part of a flood.
func (a *authors) submit(r *request) {
	if e := r.event; e.Deleted || e.Added || e.Moved != nil {
		r.queue(func() {})
		return
	}
	by, now := authorOf(r.event), r.Bot.Loop.Now()
	a.mu.Lock()
	defer a.mu.Unlock()
	b := cmp.Or(a.waiting[by], new(backlog))
	if !r.event.Left && (now.Before(a.ignoredUntil[by]) || b.heldCost >= quota.Events.Person) {
		r.result = metrics.Ignored
		r.done(nil)
		return
	}
	if a.waiting == nil {
		a.waiting = map[chat.UserID]*backlog{}
	}
	if b.heldCost > costOfShare && r.event.Answering == chat.NoAnswer {
		// Each share takes a commit of its own, and a platform that confirms events in order would wait for them all.
		r.confirmEarly()
	}
	a.waiting[by], b.held, b.heldCost = b, append(b.held, r), b.heldCost+costOf(r.event)
	a.moveOn(by, b)
}

// moveOn queues as many held events as the author's share allows. The caller holds the lock, which is let go meanwhile,
// since a queue that is closed or full says so at once.
func (a *authors) moveOn(by chat.UserID, b *backlog) {
	if b.moving {
		return
	}
	for b.moving = true; len(b.held) > 0 && b.weight < shareOfQueue; {
		next, weight := b.held[0], weightOf(b.held[0].event)
		b.held, b.heldCost, b.weight = b.held[1:], b.heldCost-costOf(next.event), b.weight+weight
		a.mu.Unlock()
		next.queue(func() {
			a.mu.Lock()
			defer a.mu.Unlock()
			b.weight -= weight
			a.moveOn(by, b)
		})
		a.mu.Lock()
	}
	if b.moving = false; b.weight == 0 {
		delete(a.waiting, by)
	}
}

func (a *authors) isIgnored(by chat.UserID, now time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return now.Before(a.ignoredUntil[by])
}

func (a *authors) ignore(by chat.UserID, now time.Time, length time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.ignoredUntil, func(_ chat.UserID, until time.Time) bool { return !until.After(now) })
	if a.ignoredUntil == nil {
		a.ignoredUntil = map[chat.UserID]time.Time{}
	}
	a.ignoredUntil[by] = now.Add(length)
}

// queue puts the event in the loop's queue, and calls left once it is out of it again.
func (r *request) queue(left func()) {
	r.Bot.Loop.Put(loop.Task{
		Kind: func() string { return r.kind },
		// Moves on the live board come so thick that a commit for each would cost more than the moves.
		Unhurried: r.page != nil,
		Work: func(e env.Env) error {
			r.handle(e)
			r.addNoticesForAdmin(e)
			return nil
		},
		Done: func(err error) { r.done(err); left() },
	})
}

// isFlood counts an event against quota.Events. Once that is spent, the author's events stop short of the loop for a while.
func (in *Inbox) isFlood(event chat.Event, now time.Time) bool {
	if in.Platform.Abilities(event.Chat.ID).Unmetered {
		return false
	}
	wait := in.Bot.Quotas.Spend(now, quota.Events, quota.Payer{Account: authorOf(event)}, costOf(event))
	if wait > 0 {
		in.authors.ignore(authorOf(event), now, wait)
	}
	return wait > 0
}

// The most calls that may be waiting for a job.
const (
	mostDeferredOfAuthor    = 3
	mostDeferredInCommunity = 16
	mostDeferred            = 64
)

// deferredCalls has the calls that are waiting for a job.
type deferredCalls map[*request]bool

func (calls deferredCalls) hasRoomFor(r *request) bool {
	if calls[r] {
		return true
	}
	var ofAuthor, inCommunity int
	for other := range calls {
		if other.network != r.network {
			continue
		}
		if authorOf(other.event) == authorOf(r.event) {
			ofAuthor++
		}
		if in := r.event.Chat.Community; in != "" && other.event.Chat.Community == in {
			inCommunity++
		}
	}
	return ofAuthor < mostDeferredOfAuthor && inCommunity < mostDeferredInCommunity && len(calls) < mostDeferred
}
