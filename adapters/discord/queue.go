package discord

import (
	"context"
	"sync"

	"xobot/adapters/internal/wait"
	"xobot/bot/chat"
)

// maxAttempts is how often an event is submitted, or a call outside the bot's outbox made, before it is given up.
const maxAttempts = 4

// maxQueued bounds all the queues together. They fill only while the bot cannot store events.
const maxQueued = 20_000

// queues holds, for each chat, the typed messages and deletions whose outcome is not yet known. Discord never
// delivers an event again, so one that the bot fails to store is retried from here.
type queues struct {
	mu     sync.Mutex
	byChat map[chat.ID]*queue
	// waiting counts the submissions in all queues. dropping is set from the first dropped one until they are empty,
	// so that an overflow is logged once.
	waiting  int
	dropping bool
}

type queue struct {
	waiting []submission
	// stalled holds back new events, so that none overtakes one that is being retried.
	stalled bool
}

// submission has no outcome while it is held back.
type submission struct {
	event   chat.Event
	outcome <-chan chat.Outcome
}

func (r *receiver) enqueue(ctx context.Context, event chat.Event) {
	r.queues.mu.Lock()
	defer r.queues.mu.Unlock()
	if r.queues.waiting >= maxQueued {
		if !r.queues.dropping {
			r.log.Error("dropping typed messages, since too many are waiting to be stored")
		}
		r.queues.dropping = true
		return
	}
	r.queues.waiting++
	q := r.queues.byChat[event.Chat.ID]
	if q == nil {
		q = &queue{}
		r.queues.byChat[event.Chat.ID] = q
		r.spawn(func() {
			for next, ok := r.queues.pop(event.Chat.ID); ok; next, ok = r.queues.pop(event.Chat.ID) {
				r.submitUntilStored(ctx, q, next)
			}
		})
	}
	next := submission{event: event}
	if !q.stalled {
		next.outcome = r.inbox.Submit(event)
	}
	q.waiting = append(q.waiting, next)
}

// pop takes the oldest submission of a chat's queue, or removes the queue if it is empty.
func (qs *queues) pop(id chat.ID) (submission, bool) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q := qs.byChat[id]
	if len(q.waiting) == 0 {
		delete(qs.byChat, id)
		return submission{}, false
	}
	next := q.waiting[0]
	q.waiting = q.waiting[1:]
	qs.waiting--
	qs.dropping = qs.dropping && qs.waiting > 0
	return next, true
}

// submitUntilStored waits for a submission's outcome, and submits it again after a failure, up to maxAttempts
// times in all.
func (r *receiver) submitUntilStored(ctx context.Context, q *queue, s submission) {
	defer r.recoverPanic()
	pauses := wait.Backoff(r.waits.retry, longestWait)
	for attempt := 1; ctx.Err() == nil; attempt++ {
		if s.outcome == nil {
			s.outcome = r.inbox.Submit(s.event)
		}
		var outcome chat.Outcome
		select {
		case outcome = <-s.outcome:
		case <-ctx.Done():
		}
		if outcome.Err == nil {
			return
		}
		if attempt == maxAttempts {
			r.log.Error("gave up on a message", "chat", s.event.Chat.ID, "error", outcome.Err)
			return
		}
		r.queues.mu.Lock()
		q.stalled = true
		r.queues.mu.Unlock()
		s.outcome = nil
		wait.Sleep(ctx, pauses.NextBackOff())
	}
}
