package telegram

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"xobot/bot/chat"
)

const (
	// lookupTimeout is short because a group's updates wait for the answer.
	lookupTimeout = 2 * time.Second
	// lookupSharedWait is how long the other chats' updates of the same batch wait too.
	lookupSharedWait = 250 * time.Millisecond
)

// lookup is the calls under way about one group: whether the bot is an admin there, or who its admins are. The
// group's updates cannot be submitted until they return.
type lookup struct {
	done chan struct{}
	// adminList is set by the time that done is closed, if it was asked for.
	adminList *adminList
}

// lookUpGroups learns whether the bot is an admin in a batch's groups, and sets Admin on the events that need it.
// An event may be nil. It gives the groups about which Telegram is slow to answer: their updates stay unconfirmed,
// and so come again with the next poll.
func (p *poller) lookUpGroups(ctx context.Context, updates []update, events []*chat.Event, self user) (waiting map[int64]bool) {
	p.dropStaleAdminLists(updates)
	unknown, noAdminList := p.noteBotMemberships(updates, self), map[int64]bool{}
	needRights := map[*chat.Event]int64{}
	for i, e := range events {
		if e != nil && e.Chat.Kind == chat.CommunityChat && e.From.ID != "" && p.inbox.NeedsRights(*e) {
			group := updates[i].chat()
			needRights[e], noAdminList[group] = group, p.adminLists[group] == nil
		}
	}
	for _, u := range updates {
		if group := u.chat(); p.lookups[group] == nil && (unknown[group] || noAdminList[group]) {
			p.lookups[group] = p.startLookup(ctx, group, self, unknown[group], noAdminList[group])
		}
	}
	waiting = p.awaitLookups(ctx)
	for e, group := range needRights {
		if list := p.adminLists[group]; list != nil {
			e.Admin = slices.Contains(list.admins, e.From.ID)
		} else {
			waiting[group] = true
		}
	}
	// What was said in a group must come before what is said in its supergroup.
	for _, u := range updates {
		if m := u.Message; m != nil && waiting[m.MovedFrom] {
			waiting[m.Chat.ID] = true
		}
	}
	return waiting
}

func (p *poller) startLookup(ctx context.Context, group int64, self user, membership, admins bool) *lookup {
	l := &lookup{done: make(chan struct{})}
	p.tasks.Go(func() {
		defer close(l.done)
		var other sync.WaitGroup
		defer other.Wait()
		if membership {
			other.Go(func() { p.fetchBotMembership(ctx, group, self) })
		}
		if admins {
			l.adminList = new(p.fetchAdminList(ctx, group))
		}
	})
	return l
}

// awaitLookups collects the lookups that end within lookupSharedWait, and gives the groups of the others.
func (p *poller) awaitLookups(ctx context.Context) (waiting map[int64]bool) {
	waiting = map[int64]bool{}
	soon, cancel := context.WithTimeout(ctx, p.lookupSharedWait)
	defer cancel()
	maps.DeleteFunc(p.lookups, func(group int64, l *lookup) bool {
		select {
		case <-l.done:
		case <-soon.Done():
		}
		select {
		case <-l.done:
			if l.adminList != nil {
				p.adminLists[group] = l.adminList
			}
			return true
		default:
			waiting[group] = true
			return false
		}
	})
	return waiting
}
