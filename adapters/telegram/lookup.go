package telegram

import (
	"context"
	"maps"
	"slices"
	"time"

	"xobot/adapters/internal/wait"
	"xobot/bot/chat"
)

const (
	// lookupTimeout outlasts the 8 seconds for which Telegram's server may sleep out a flood wait, and leaves time to
	// answer a button.
	lookupTimeout = 12 * time.Second
	// lookupSharedWait is how long the next poll waits for a lookup, so that as a rule a group's updates keep their order
	// and are stored before they are confirmed. Every other chat waits too, so it is about one call's round trip. A group that
	// has overrun it is not waited for until it is quick again.
	lookupSharedWait = 100 * time.Millisecond
	// maxHeld bounds one person's commands that wait for a list of admins. Any more are taken for a member's.
	maxHeld = maxBatch
)

// question is what a lookup asks about a group: who its admins are, or else whether the bot is one.
type question struct {
	group  int64
	admins bool
}

// lookup is a call about a group, with the moderators' commands that wait for it.
type lookup struct {
	cancel context.CancelFunc
	// done is closed once the call has ended and every command held so far has been submitted.
	done <-chan struct{}
	held map[chat.UserID]int
	// These are set when the call ends.
	adminList        adminList
	membershipFailed time.Time
	took             time.Duration
}

func (l *lookup) isDone() bool {
	select {
	case <-l.done:
		return true
	default:
		return false
	}
}

// collectLookups keeps what the lookups that are done have learnt.
func (p *poller) collectLookups() {
	maps.DeleteFunc(p.lookups, func(q question, l *lookup) bool {
		if !l.isDone() {
			return false
		}
		if q.admins {
			p.adminLists[q.group] = l.adminList
		} else if !l.membershipFailed.IsZero() {
			p.membershipFailed[q.group] = l.membershipFailed
		}
		if l.took < min(p.lookupSharedWait, p.lookupTimeout) {
			delete(p.slowGroups, q.group)
		}
		return true
	})
}

// startLookups asks what a batch needs to know about its groups, and gives the lookups that are worth a wait.
func (p *poller) startLookups(ctx context.Context, batch []*arrival, self user) map[int64][]*lookup {
	p.collectLookups()
	p.dropStaleAdminLists(batch)
	maps.DeleteFunc(p.membershipFailed, func(_ int64, at time.Time) bool { return time.Since(at) >= p.adminListTTL })
	unknown, awaited := p.noteBotMemberships(batch, self), map[int64][]*lookup{}
	ask := func(q question) {
		if p.lookups[q] == nil {
			p.lookups[q] = p.startLookup(ctx, q, self)
			if !p.slowGroups[q.group] {
				awaited[q.group] = append(awaited[q.group], p.lookups[q])
			}
		}
	}
	for _, a := range batch {
		if unknown[a.chat()] && p.membershipFailed[a.chat()].IsZero() {
			ask(question{group: a.chat()})
		}
		if _, known := p.adminLists[a.chat()]; a.needsRights && !known {
			ask(question{group: a.chat(), admins: true})
		}
	}
	// What was said in a group must come before what is said in its supergroup.
	for _, a := range batch {
		if m := a.Message; m != nil && m.MovedFrom != 0 && len(awaited[m.Chat.ID]) == 0 {
			awaited[m.Chat.ID] = awaited[m.MovedFrom]
		}
	}
	return awaited
}

func (p *poller) startLookup(ctx context.Context, q question, self user) *lookup {
	ctx, cancel := context.WithCancel(ctx)
	ended := make(chan struct{})
	l := &lookup{cancel: cancel, done: ended, held: map[chat.UserID]int{}}
	p.tasks.Go(func() {
		defer close(ended)
		defer cancel()
		began := time.Now()
		if q.admins {
			l.adminList = p.fetchAdminList(ctx, q.group)
		} else if err := p.fetchBotMembership(ctx, q.group, self); isOverload(err) {
			l.membershipFailed = time.Now()
		}
		l.took = time.Since(began)
	})
	return l
}

// awaitLookups waits for lookupSharedWait at most, and notes the groups for which that was too short.
func (p *poller) awaitLookups(ctx context.Context, awaited map[int64][]*lookup) {
	soon, cancel := context.WithTimeout(ctx, p.lookupSharedWait)
	defer cancel()
	if len(p.slowGroups) >= maxMemberships {
		clear(p.slowGroups)
	}
	for group, lookups := range awaited {
		if slices.ContainsFunc(lookups, func(l *lookup) bool { return wait.For(soon, l.done) != nil && !l.isDone() }) {
			p.slowGroups[group] = true
			p.log.Debug("Telegram is slow to answer about a group", "group", group)
		}
	}
}

// submit hands an event to the bot, or holds it if it needs a list of admins that has not come yet.
func (p *poller) submit(ctx context.Context, a *arrival) {
	if a.event.Moved != nil {
		p.endLookup(ctx, a.event.Chat.ID)
	}
	if a.needsRights {
		switch l := p.lookups[question{group: a.chat(), admins: true}]; {
		case l == nil:
			a.event.Admin = p.adminLists[a.chat()].has(a.event.From.ID)
		case l.isDone():
			a.event.Admin = l.adminList.has(a.event.From.ID)
		case l.held[a.event.From.ID] < maxHeld:
			p.hold(ctx, l, a)
			return
		}
	}
	a.outcome = p.inbox.Submit(*a.event)
}

// hold submits a command once its lookup has ended, after those held before it. Its update is confirmed meanwhile, since
// Telegram gives only the first maxBatch that are not; a crash then leaves the command unanswered, with nothing changed.
func (p *poller) hold(ctx context.Context, l *lookup, a *arrival) {
	event, turn, submitted := *a.event, l.done, make(chan struct{})
	a.held, l.done = true, submitted
	l.held[event.From.ID]++
	p.tasks.Go(func() {
		// An admin must not be refused because the bot's own stop has cut the lookup short.
		if wait.For(ctx, turn) != nil || ctx.Err() != nil {
			return
		}
		event.Admin = l.adminList.has(event.From.ID)
		outcome := p.inbox.Submit(event)
		close(submitted)
		select {
		case got := <-outcome:
			if got.Err != nil {
				p.log.Warn("a moderator's command on Telegram was not stored", "group", a.chat(), "error", got.Err)
			}
			if a.Press != nil {
				p.answer(ctx, a.Press.ID, got.Answer)
			}
		case <-ctx.Done():
		}
	})
}

// endLookup has the commands held in a group submitted now, while the bot still knows the group by that id.
func (p *poller) endLookup(ctx context.Context, group chat.ID) {
	at, _ := parseAddress(group) // The adapter made the id.
	if l := p.lookups[question{group: at.chat, admins: true}]; l != nil {
		l.cancel()
		_ = wait.For(ctx, l.done)
	}
}
