package faketelegram

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"
)

// How long Telegram keeps an update that nobody fetches.
const (
	pressLife  = 150 * time.Second
	updateLife = 24 * time.Hour
)

const (
	maxBatch = 100
	// A poll that repeats the last one's offset within repeatWindow gets one update at most.
	repeatWindow = 500 * time.Millisecond
)

type queue struct {
	pending []update
	nextID  int64
	// allowed is the kinds of update that the bot last asked for. Empty means all but chat_member.
	allowed []string
	// poller is the newest getUpdates call, and waiting is whether that is a long poll with nothing to give.
	poller  *request
	waiting bool
	webhook bool
	held    bool
}

type update struct {
	id      int64
	kind    string
	content object
	expires time.Time
	// press is the query's id, on a button press.
	press string
}

// Pending counts the updates that the bot has not confirmed.
func (s *Server) Pending() int {
	defer s.read()()
	return len(s.queue.pending)
}

// SetWebhook makes polling fail, as it does when another program has set a webhook.
func (s *Server) SetWebhook() {
	defer s.write()()
	s.queue.webhook = true
}

func (s *Server) getWebhookInfo() object {
	info := object{"url": "", "has_custom_certificate": false, "pending_update_count": len(s.queue.pending)}
	if s.queue.webhook {
		info["url"] = "https://elsewhere.example/" + Token
	}
	return info
}

// HoldConfirmations makes each poll that would confirm an update fail, until Heal. A bot stopped
// meanwhile is one that crashed between storing an update and confirming it.
func (s *Server) HoldConfirmations() {
	defer s.write()()
	s.queue.held = true
}

// RestartUpdateIDs is a week without updates: the current poll runs out, and ids start low again.
func (s *Server) RestartUpdateIDs() {
	defer s.write()()
	s.queue.nextID = 1
	if s.queue.waiting {
		s.queue.poller.runOut()
		s.queue.waiting = false
	}
}

// Inject queues an update of any kind and content, for what the people here cannot do.
func (s *Server) Inject(kind string, content map[string]any) {
	defer s.write()()
	s.enqueue(update{kind: kind, content: content})
}

// enqueue reports whether the bot takes such updates.
func (s *Server) enqueue(u update) bool {
	q := &s.queue
	if (len(q.allowed) > 0 || u.kind == "chat_member") && !slices.Contains(q.allowed, u.kind) {
		return false
	}
	u.id, u.expires = q.nextID, s.config.Now().Add(updateLife)
	if u.press != "" {
		u.expires = s.config.Now().Add(pressLife)
	} else if u.kind == "inline_query" {
		u.expires = s.config.Now().Add(queryLife)
	}
	q.pending, q.nextID = append(q.pending, u), q.nextID+1
	return true
}

func (s *Server) getUpdates(r *request) ([]object, *Fault) {
	r.ctx, r.runOut = context.WithCancel(r.ctx)
	defer r.runOut()
	if fault := s.beginPoll(r); fault != nil {
		return nil, fault
	}
	defer func() {
		defer s.write()()
		if s.queue.poller == r {
			s.queue.waiting = false
		}
	}()
	timeout := time.After(time.Duration(r.number("timeout")) * time.Second)
	for {
		batch, changed, fault := s.nextBatch(r)
		if len(batch) > 0 || fault != nil {
			return batch, fault
		}
		select {
		case <-changed:
			continue
		case <-timeout:
		case <-r.ctx.Done():
		case <-s.closed:
		}
		return []object{}, nil
	}
}

func (s *Server) beginPoll(r *request) *Fault {
	allowed, fault := decodeField[[]string](r, "allowed_updates")
	if fault != nil {
		return fault
	}
	if limit := r.number("limit"); limit < 0 || limit > maxBatch {
		return violation("limit is out of range")
	}
	defer s.write()()
	q := &s.queue
	if q.held && len(q.pending) > 0 && q.pending[0].id < r.number("offset") {
		return &Fault{Code: http.StatusBadGateway}
	}
	if allowed != nil {
		q.allowed = allowed
	}
	q.pending = slices.DeleteFunc(q.pending, func(u update) bool {
		expired := r.now.After(u.expires)
		if expired {
			delete(s.presses, u.press)
		}
		return expired || u.id < r.number("offset")
	})
	// A poll from a bot that has just been killed must not displace its successor's.
	if r.ctx.Err() == nil {
		if last := q.poller; last != nil && last.number("offset") == r.number("offset") && r.now.Sub(last.now) < repeatWindow {
			r.values["limit"] = "1"
		}
		q.poller, q.waiting = r, r.number("timeout") > 0
	}
	return nil
}

func (s *Server) nextBatch(r *request) (batch []object, changed <-chan struct{}, fault *Fault) {
	defer s.read()()
	q := &s.queue
	if q.webhook {
		return nil, nil, refuse(http.StatusConflict,
			"can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first")
	}
	if q.poller != r {
		return nil, nil, refuse(http.StatusConflict,
			"terminated by other getUpdates request; make sure that only one bot instance is running")
	}
	for _, u := range q.pending[:min(len(q.pending), int(cmp.Or(r.number("limit"), maxBatch)))] {
		if u.id >= r.number("offset") {
			batch = append(batch, object{"update_id": u.id, u.kind: u.content})
		}
	}
	return batch, s.changed, nil
}
