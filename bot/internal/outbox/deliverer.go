package outbox

import (
	"errors"
	"log/slog"
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
)

// Deliverer decides what to deliver when. Each chat has one delivery under way at most, so a slow or
// failing chat holds up no other. It never sleeps, and belongs to the event loop's goroutine.
type Deliverer struct {
	platforms map[chat.Network]chat.Platform
	composer  Composer
	log       *slog.Logger
	// Gallery has the pictures of the chats that take no upload.
	Gallery Gallery

	// queues has the chats that may have rows waiting.
	queues map[room.ChatID]*chatQueue
	// order has the same queues, the one that has waited longest for a delivery first.
	order   []*chatQueue
	lastRow int64
	pace    pace
	recent  recentMessages
}

type chatQueue struct {
	id        room.ChatID
	busy      bool
	notBefore time.Time
	waited    bool
	// heldBy are the limits, on network, that the queue's next delivery was last found to wait for.
	heldBy  []chat.Limit
	network chat.Network
	// boards counts those delivered since the last message.
	boards int
	// served counts the deliveries since the queue was last empty.
	served   int
	failures int
}

const (
	longestBackOff = time.Minute
	// longestWaitForThread is how long a channel's boards wait for a thread, before one does without.
	longestWaitForThread = 10 * time.Second
	// mostBoardsInARow may jump the queue, so that brisk games cannot silence a chat.
	mostBoardsInARow = 2
	// longestInOrder is the run of deliveries after which boards jump the queue even if no limit has held it back, since
	// the answers to a flood would otherwise all come first.
	longestInOrder = 12
	// mostFailures is about half an hour of failing, after which a message is given up and a view goes to the back.
	mostFailures = 36
)

// NewDeliverer makes a deliverer that will find whatever is in the outbox already.
func NewDeliverer(platforms map[chat.Network]chat.Platform, composer Composer, log *slog.Logger) *Deliverer {
	return &Deliverer{
		platforms: platforms, composer: composer, log: log, queues: map[room.ChatID]*chatQueue{}, pace: pace{},
		recent: recentMessages{},
	}
}

// Due gives the deliveries to make now, and the time at which more will be due, or zero. It must see only committed rows.
func (o *Deliverer) Due(e env.Env) (due []*Delivery, wake time.Time) {
	tx, now := e.Tx, e.Now
	for row := range tx.Rows(`SELECT id, chat_id FROM outbox WHERE id > ? ORDER BY id`, o.lastRow) {
		var id room.ChatID
		row.Scan(&o.lastRow, &id)
		if o.queues[id] == nil {
			o.queues[id] = &chatQueue{id: id}
			o.order = append(o.order, o.queues[id])
		}
	}
	o.pace.forget(now)
	waiting := make([]*chatQueue, 0, len(o.order))
	var served []*chatQueue
	for _, q := range o.order {
		if !q.busy && !q.notBefore.After(now) {
			if d := o.next(e, q); d != nil {
				q.busy, q.served, due, served = true, q.served+1, append(due, d), append(served, q)
				continue
			}
		}
		if o.queues[q.id] == q {
			waiting = append(waiting, q)
		}
		if !q.busy && q.notBefore.After(now) && (wake.IsZero() || q.notBefore.Before(wake)) {
			wake = q.notBefore
		}
	}
	o.order = slices.Concat(waiting, served)
	return due, wake
}

// Rescan looks at the whole outbox again, as is needed when a platform comes online.
func (o *Deliverer) Rescan() { o.lastRow = 0 }

func (o *Deliverer) next(e env.Env, q *chatQueue) *Delivery {
	tx, now := e.Tx, e.Now
	// Where thousands of chats wait for one budget, each place that comes free must not cost a query for each.
	if o.holds(q, now) {
		return nil
	}
	to := room.LoadChat(tx, q.id)
	platform := o.platforms[to.Network]
	online, _ := schedule.Status(tx, to.Network)
	for online && platform != nil {
		d, message, found := head(tx, to, (q.waited || q.served >= longestInOrder) && q.boards < mostBoardsInARow)
		if !found {
			break
		}
		abilities := platform.Abilities(to.Key)
		limits := abilities.Limits
		d.oneMessage = abilities.OneMessage
		if d.view == 0 && (message == "" || d.oneMessage && d.target != theMessage) {
			limits = ofEveryCall(limits)
		}
		if d.oneMessage && d.view != 0 && d.view != NewestView(tx, to.ID).ID && tx.Exec(`DELETE FROM outbox WHERE id = ?`, d.row) > 0 {
			// A later view has taken the message over.
			continue
		}
		q.network, q.heldBy = to.Network, limits
		if o.holds(q, now) {
			return nil
		}
		err := tx.Try(func() error {
			if d.view != 0 {
				d.compose(e, o.composer, func(message chat.MessageID) bool {
					return abilities.Edits && !o.recent.isOutOfSight(to, message)
				})
			}
			return d.decode(tx, message)
		})
		if err == nil && (d.message == nil || d.message.Until.IsZero() || now.Before(d.message.Until)) {
			o.pace.spend(to.Network, limits, now)
			if d.thread != nil {
				for range d.thread.Members {
					o.pace.spend(to.Network, ofEveryCall(limits), now)
				}
			}
			if d.view != 0 {
				q.boards++
			} else if message != "" {
				q.boards = 0
			}
			d.platform, d.form = platform, abilities.Pictures
			if d.form == chat.LinkedPNG {
				d.publish = o.Gallery.publisher()
			}
			return d
		}
		if err != nil {
			o.log.Error("dropped a message that cannot be composed", "chat", q.id, "error", err)
		}
		if tx.Exec(`DELETE FROM outbox WHERE id = ?`, d.row) == 0 {
			return nil
		}
	}
	delete(o.queues, q.id)
	return nil
}

func ofEveryCall(limits []chat.Limit) []chat.Limit {
	return slices.DeleteFunc(slices.Clone(limits), func(limit chat.Limit) bool { return !limit.EveryCall })
}

// holds reports whether the queue's limits allow no delivery now, and then has it wait until they do.
func (o *Deliverer) holds(q *chatQueue, now time.Time) bool {
	free := o.pace.free(q.network, q.heldBy)
	if free.After(now) {
		q.notBefore, q.waited = free, true
		return true
	}
	q.heldBy = nil
	return false
}

// Finish records how a delivery went. Release must follow, whether or not that commits.
func (o *Deliverer) Finish(e env.Env, d *Delivery) {
	tx, now, q := e.Tx, e.Now, o.queues[d.to.ID]
	limit, limited := errors.AsType[*chat.RateLimitError](d.err)
	switch {
	case limited && (d.thread == nil || limit.RetryAfter <= longestWaitForThread):
		q.notBefore, q.waited = now.Add(max(limit.RetryAfter, time.Second/10)), true
		return
	case d.thread != nil:
		if d.err != nil {
			o.log.Warn("cannot open a thread, so the game stays in the channel", "chat", d.to.Key, "error", d.err)
		}
		if v := LoadView(tx, d.view); v.ID != 0 {
			v.WantsThread = false
			v.Save(tx)
			o.composer.Threaded(e, v, d.opened)
		}
		return
	case (errors.Is(d.err, chat.ErrMessageGone) || errors.Is(d.err, chat.ErrRejected)) && d.message != nil && d.target != "" &&
		!d.oneMessage:
		d.retarget(tx)
		return
	case d.err != nil && d.message != nil && !d.isPermanentFailure() && q.failures < mostFailures:
		if q.failures == 0 {
			o.log.Warn("a message did not get through, and will be tried again", "network", d.to.Network, "chat", d.to.Key, "error", d.err)
		}
		q.notBefore, q.waited = now.Add(min(time.Second<<min(q.failures, 10), longestBackOff)), true
		q.failures++
		return
	case d.err != nil && d.view != 0 && !d.isPermanentFailure():
		d.sendToBack(tx)
		q.notBefore, q.failures = now.Add(longestBackOff), 0
		return
	case d.oneMessage && errors.Is(d.err, chat.ErrUnreachable):
		// That is the way of such a chat, and nothing for an operator to see to.
	case d.err != nil && d.message != nil:
		o.log.Warn("gave up on a message", "network", d.to.Network, "chat", d.to.Key, "error", d.err)
	}
	q.failures = 0
	switch {
	case d.posted != "":
		o.recent.add(d.to.Network, d.to.Key, d.posted)
	case d.message == nil:
		o.recent.remove(d.to, d.target)
	}
	d.complete(e, o.composer, d.platform.Abilities(d.to.Key).Edits)
}

// Release lets a delivery's chat have its next one. If Finish failed, the same one would come again, so the chat rests first.
func (o *Deliverer) Release(d *Delivery, now time.Time, finished bool) {
	q := o.queues[d.to.ID]
	q.busy = false
	if !finished {
		q.notBefore = now.Add(longestBackOff)
	}
}

// Saw notes a message of someone else's, which pushes the boards in its chat up the screen.
func (o *Deliverer) Saw(network chat.Network, in chat.ID, message chat.MessageID) {
	o.recent.add(network, in, message)
}

// recentMessages remembers the last few messages of each chat, which is about what a phone shows. It is only
// a cache: where it knows too little, a board counts as in sight.
type recentMessages map[address][]chat.MessageID

type address struct {
	network chat.Network
	chat    chat.ID
}

const (
	messagesInSight     = 5
	mostChatsRemembered = 50_000
)

func (s recentMessages) add(network chat.Network, in chat.ID, message chat.MessageID) {
	if len(s) >= mostChatsRemembered {
		clear(s)
	}
	key := address{network, in}
	if recent := s[key]; !slices.Contains(recent, message) {
		s[key] = append(recent[max(0, len(recent)+1-messagesInSight):], message)
	}
}

func (s recentMessages) remove(in room.Chat, message chat.MessageID) {
	key := address{in.Network, in.Key}
	s[key] = slices.DeleteFunc(s[key], func(m chat.MessageID) bool { return m == message })
}

func (s recentMessages) isOutOfSight(in room.Chat, message chat.MessageID) bool {
	recent := s[address{in.Network, in.Key}]
	return len(recent) == messagesInSight && !slices.Contains(recent, message)
}

// pace remembers the last sends under each limit. A token bucket would not do: it lets more than Count
// through in some stretches of length Per, and the platforms count exactly that.
type pace map[budget][]time.Time

type budget struct {
	network chat.Network
	limit   chat.Limit
}

// free gives the earliest time at which all the limits allow a send.
func (p pace) free(network chat.Network, limits []chat.Limit) (free time.Time) {
	for _, limit := range limits {
		if sends := p[budget{network, limit}]; len(sends) >= limit.Count {
			if opens := sends[0].Add(limit.Per); opens.After(free) {
				free = opens
			}
		}
	}
	return free
}

func (p pace) spend(network chat.Network, limits []chat.Limit, now time.Time) {
	for _, limit := range limits {
		sends := p[budget{network, limit}]
		p[budget{network, limit}] = append(sends[max(0, len(sends)+1-limit.Count):], now)
	}
}

// forget drops budgets that hold nothing back any more. It looks at a few each time, in the map's
// random order, which is enough to keep up with spend.
func (p pace) forget(now time.Time) {
	looks := 16
	for key, sends := range p {
		if now.Sub(sends[len(sends)-1]) >= key.limit.Per {
			delete(p, key)
		}
		looks--
		if looks == 0 {
			return
		}
	}
}
