package telegram

import (
	"context"
	"fmt"

	"xobot/bot/chat"
)

// arrival is an update on its way to the bot.
type arrival struct {
	update
	// event is nil if the bot does not need the update, or has stored it before.
	event       *chat.Event
	needsRights bool
	// outcome is set once the event has been submitted, and held if a lookup will do that.
	outcome <-chan chat.Outcome
	held    bool
}

// deliver submits a whole batch, so that each event is stamped on arrival. The next poll confirms what
// came before it, and so has to wait for the commit.
func (p *poller) deliver(ctx context.Context, updates []update, self user) error {
	batch := make([]*arrival, len(updates))
	for i, u := range updates {
		batch[i] = &arrival{update: u}
		if event, ok := p.translate(u, self); ok && !p.stored[u.ID] {
			batch[i].event = &event
			batch[i].needsRights = event.Chat.Kind == chat.CommunityChat && event.From.ID != "" && p.inbox.NeedsRights(event)
		}
	}
	awaited := p.startLookups(ctx, batch, self)
	p.comeOnline()
	var later []*arrival
	for _, a := range batch {
		switch {
		case a.event == nil:
		case len(awaited[a.chat()]) > 0:
			later = append(later, a)
		default:
			p.submit(ctx, a)
		}
	}
	p.awaitLookups(ctx, awaited)
	for _, a := range later {
		if err := ctx.Err(); err != nil {
			return err // A lookup may have been cut short, and an admin must not be refused for that.
		}
		p.submit(ctx, a)
	}
	p.submitQueries(ctx, updates, self)
	return p.confirm(ctx, batch)
}

// confirm waits for the outcomes, and moves the offset up to the first update that was not stored.
func (p *poller) confirm(ctx context.Context, batch []*arrival) error {
	var failure error
	stored := map[int64]bool{}
	for _, a := range batch {
		var outcome chat.Outcome
		if a.outcome != nil {
			select {
			case outcome = <-a.outcome:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if a.Press != nil && !a.held && !p.stored[a.ID] {
			p.tasks.Go(func() { p.answer(ctx, a.Press.ID, outcome.Answer) })
		}
		switch {
		case outcome.Err != nil:
			failure = fmt.Errorf("update %d was not stored: %w", a.ID, outcome.Err)
		case failure != nil:
			stored[a.ID] = true
		default:
			p.offset = a.ID + 1
		}
	}
	// A poll that repeats its offset may bring only the first update, so earlier entries are kept until they are confirmed.
	for id := range p.stored {
		if len(batch) > 0 && id > batch[len(batch)-1].ID {
			stored[id] = true
		}
	}
	p.stored = stored
	return failure
}
