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
	// mostQueued is how many of one author's events are in the loop's queue at once. The next are held back, and stamped with
	// the time only when their turn comes.
	mostQueued = 8
	// mostHeld is a whole budget of commands, so an event beyond it would have been refused.
	mostHeld = 300
)

// author is an account or, for whoever writes as the group, the community.
type author struct {
	network chat.Network
	account chat.UserID
}

func (r *request) author() author {
	return author{r.Platform.Network(), cmp.Or(r.event.From.ID, chat.UserID(r.event.Chat.Community))}
}

// authors stands between one platform and the loop's queue. It is safe for concurrent use.
type authors struct {
	mu sync.Mutex
	// waiting has the authors who have an event in the queue.
	waiting map[author]*backlog
	// ignoredUntil has those who have spent the budget quota.Events.
	ignoredUntil map[author]time.Time
}

type backlog struct {
	queued int
	held   []*request
}

// submit queues an event, holds it back, or drops it as part of a flood.
func (a *authors) submit(r *request) {
	if e := r.event; e.Deleted || e.Left || e.Added || e.Moved != nil {
		r.queue(func() {})
		return
	}
	switch queue, hold := a.admit(r); {
	case queue:
		r.queue(func() { a.release(r.author()) })
	case !hold:
		r.Bot.Metrics.Event(r.network, metrics.Ignored)
		r.outcome <- chat.Outcome{}
	}
}

func (a *authors) admit(r *request) (queue, hold bool) {
	by, now := r.author(), r.Bot.Loop.Now()
	a.mu.Lock()
	defer a.mu.Unlock()
	switch b := a.waiting[by]; {
	case now.Before(a.ignoredUntil[by]):
		return false, false
	case b == nil:
		if a.waiting == nil {
			a.waiting = map[author]*backlog{}
		}
		a.waiting[by] = &backlog{queued: 1}
		return true, false
	case b.queued < mostQueued:
		b.queued++
		return true, false
	case len(b.held) < mostHeld:
		b.held = append(b.held, r)
		return false, true
	default:
		return false, false
	}
}

// release gives the place of an author's event, which has left the queue, to their next one.
func (a *authors) release(by author) {
	a.mu.Lock()
	b := a.waiting[by]
	if len(b.held) == 0 {
		if b.queued--; b.queued == 0 {
			delete(a.waiting, by)
		}
		a.mu.Unlock()
		return
	}
	next := b.held[0]
	b.held = b.held[1:]
	a.mu.Unlock()
	next.queue(func() { a.release(by) })
}

func (a *authors) ignore(by author, now time.Time, length time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.ignoredUntil, func(_ author, until time.Time) bool { return !until.After(now) })
	if a.ignoredUntil == nil {
		a.ignoredUntil = map[author]time.Time{}
	}
	a.ignoredUntil[by] = now.Add(length)
}

// queue puts the event in the loop's queue, and calls left once it is out of it again.
func (r *request) queue(left func()) {
	r.Bot.Loop.Put(loop.Task{
		Kind: func() string { return r.kind },
		Work: func(e env.Env) error {
			r.handle(e)
			r.addNoticesForAdmin(e)
			return nil
		},
		Done: func(err error) { r.done(err); left() },
	})
}

// isFlood counts the event against quota.Events. Once that is spent, the author's events stop short of the loop for a while.
func (r *request) isFlood(now time.Time) bool {
	if r.Platform.Abilities(r.event.Chat.ID).Unmetered {
		return false
	}
	wait := r.Bot.Quotas.Spend(now, quota.Events, quota.Payer{Account: r.author().account}, 1)
	if wait > 0 {
		r.authors.ignore(r.author(), now, wait)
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
		if other.author() == r.author() {
			ofAuthor++
		}
		if in := r.event.Chat.Community; in != "" && other.network == r.network && other.event.Chat.Community == in {
			inCommunity++
		}
	}
	return ofAuthor < mostDeferredOfAuthor && inCommunity < mostDeferredInCommunity && len(calls) < mostDeferred
}
