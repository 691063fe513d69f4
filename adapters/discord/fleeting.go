package discord

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"xobot/bot/chat"
)

// nextAction is what a person does after an answer, which makes a fleeting answer obsolete.
type nextAction struct {
	// press is set if they used a control of a private message.
	press string
	// replaced then yields, once, whether the new answer took that message's place.
	replaced <-chan bool
}

// fleetingTracker tells the goroutine of each person's latest interaction when that person acts again, so that it
// can delete its answer if that is chat.Answer.Fleeting. It has an entry only while an answer is awaited or
// fleeting.
type fleetingTracker struct {
	mu     sync.Mutex
	latest map[chat.UserID]chan nextAction
}

// begin notes that a person has acted. The channel yields what they do next, until the call of end.
func (t *fleetingTracker) begin(person chat.UserID, done nextAction) (acted <-chan nextAction, end func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.drop(person, done)
	own := make(chan nextAction, 1)
	t.latest[person] = own
	return own, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.latest[person] == own {
			delete(t.latest, person)
		}
	}
}

// noteAction notes that a person has acted in a way that has no answer, such as typing a message.
func (t *fleetingTracker) noteAction(person chat.UserID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.drop(person, nextAction{})
}

func (t *fleetingTracker) drop(person chat.UserID, done nextAction) {
	if latest, ok := t.latest[person]; ok {
		latest <- done
		delete(t.latest, person)
	}
}

// noteShown records where an answer can be deleted, if it is to be. One with controls stays, since its
// reader may need them, unless it is a refusal, whose buttons are only a convenience.
func (a *answerer) noteShown(answer *chat.Answer, url string) {
	a.replaced = answer.Replace && a.pressed()
	if answer.Fleeting && a.private(answer) && (answer.Code != "" || len(controls(answer.Message)) == 0) {
		a.fleetingURL, a.fleetingButtons = url, slices.Concat(answer.Buttons...)
	}
}

// deleteFleeting deletes a fleeting answer once its reader has acted again or its time is up, unless one of its
// own buttons has turned it into another answer.
func (a *answerer) deleteFleeting(ctx context.Context, acted <-chan nextAction) {
	if a.fleetingURL == "" {
		return
	}
	select {
	case done := <-acted:
		pressed := func(b chat.Button) bool { return b.URL == "" && b.Data == done.press }
		if slices.ContainsFunc(a.fleetingButtons, pressed) && <-done.replaced {
			return
		}
	case <-time.After(a.waits.fleeting):
	case <-ctx.Done():
		return
	}
	// Its reader may have dismissed it already, and still can.
	if err := a.doIdempotent(ctx, request{method: http.MethodDelete, url: a.fleetingURL}); err != nil {
		a.log.Debug("cannot delete a fleeting answer", "error", err)
	}
}
