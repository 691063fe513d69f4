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
	// inquiryTimeout is short because a group's updates wait for the answer.
	inquiryTimeout = 2 * time.Second
	// inquiryPatience is how long other chats' updates wait with them.
	inquiryPatience = 250 * time.Millisecond
)

// inquiry is what Telegram is being asked about a group, before that group's updates can be submitted.
type inquiry struct {
	done chan struct{}
	// roster is set by then, if it was asked for.
	roster *roster
}

// inquire learns the bot's standing in a batch's groups, and sets Admin on the events that need it. An
// event may be nil. It gives the groups about which Telegram is slow to answer: their updates stay
// unconfirmed, and so come again with the next poll.
func (p *poller) inquire(ctx context.Context, updates []update, events []*chat.Event, self user) (waiting map[int64]bool) {
	p.dropStaleRosters(updates)
	unknown, rosterless := p.noteStandings(updates, self), map[int64]bool{}
	needy := map[*chat.Event]int64{}
	for i, e := range events {
		if e != nil && e.Chat.Kind == chat.CommunityChat && e.From.ID != "" && p.inbox.NeedsRights(*e) {
			group := updates[i].chat()
			needy[e], rosterless[group] = group, p.rosters[group] == nil
		}
	}
	for _, u := range updates {
		if group := u.chat(); p.inquiries[group] == nil && (unknown[group] || rosterless[group]) {
			p.inquiries[group] = p.beginInquiry(ctx, group, self, unknown[group], rosterless[group])
		}
	}
	waiting = p.awaitInquiries(ctx)
	for e, group := range needy {
		if r := p.rosters[group]; r != nil {
			e.Admin = slices.Contains(r.admins, e.From.ID)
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

func (p *poller) beginInquiry(ctx context.Context, group int64, self user, standing, admins bool) *inquiry {
	q := &inquiry{done: make(chan struct{})}
	p.tasks.Go(func() {
		defer close(q.done)
		var other sync.WaitGroup
		defer other.Wait()
		if standing {
			other.Go(func() { p.askStanding(ctx, group, self) })
		}
		if admins {
			q.roster = new(p.askRoster(ctx, group))
		}
	})
	return q
}

// awaitInquiries takes in the answers that come soon, and gives the groups whose have not.
func (p *poller) awaitInquiries(ctx context.Context) (waiting map[int64]bool) {
	waiting = map[int64]bool{}
	soon, cancel := context.WithTimeout(ctx, p.inquiryPatience)
	defer cancel()
	maps.DeleteFunc(p.inquiries, func(group int64, q *inquiry) bool {
		select {
		case <-q.done:
		case <-soon.Done():
		}
		select {
		case <-q.done:
			if q.roster != nil {
				p.rosters[group] = q.roster
			}
			return true
		default:
			waiting[group] = true
			return false
		}
	})
	return waiting
}
