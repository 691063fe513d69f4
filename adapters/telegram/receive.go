package telegram

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"xobot/adapters/internal/wait"
	"xobot/bot/chat"
)

const (
	// longPoll is short because nobody loses on time until a poll has ended. A poll that overruns it by pollLag counts
	// as an outage, which stops the clocks, and one that overruns it by pollGrace is given up.
	longPoll  = 3 * time.Second
	pollLag   = 5 * time.Second
	pollGrace = 10 * time.Second

	// The pause after a failure doubles from firstPause up to longestPause.
	firstPause   = 100 * time.Millisecond
	longestPause = 10 * time.Second
)

func (p *platform) Run(ctx context.Context, inbox chat.Inbox) error {
	p.mu.Lock()
	p.inbox = inbox
	p.mu.Unlock()

	poller := &poller{
		platform: p, inbox: inbox, stored: map[int64]bool{}, adminLists: map[int64]*adminList{}, lookups: map[int64]*lookup{},
	}
	defer p.client.http.CloseIdleConnections()
	defer poller.tasks.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer poller.goOffline()

	pauses := wait.Backoff(firstPause, longestPause)
	for {
		err := poller.pollOnce(ctx)
		select {
		case <-ctx.Done():
			return nil
		default:
		}
		if err == nil {
			pauses.Reset()
			continue
		}
		if advice := operatorAdvice(err); advice != nil {
			return advice
		}
		pause := max(pauses.NextBackOff(), asAPIError(err).retryAfter)
		if asAPIError(err).code == http.StatusConflict {
			// During a deployment the other program is about to stop, so this is no reason to.
			p.log.Error("another program is polling with this Telegram token: stop it, or give each its own bot", "retry_in", pause)
		} else {
			p.log.Warn("cannot receive from Telegram", "error", err, "retry_in", pause)
		}
		if !wait.Sleep(ctx, pause) {
			return nil
		}
	}
}

// poller is the state of one Run. The library's own polling loop is not used, since it confirms an update to
// Telegram before the bot has stored it.
type poller struct {
	*platform
	inbox  chat.Inbox
	online bool
	// heard is when a poll last succeeded. A refusal, or an answer to another call, carries no event.
	heard time.Time
	// offset is the first update that the next poll must not confirm, or zero to confirm none.
	offset int64
	// stored holds the updates that are committed but cannot be confirmed, as an earlier one is not.
	stored     map[int64]bool
	adminLists map[int64]*adminList
	lookups    map[int64]*lookup
	hasMenus   bool
	tasks      sync.WaitGroup
}

// pollOnce polls once and has the bot commit what came.
func (p *poller) pollOnce(ctx context.Context) error {
	self, err := p.identity(ctx)
	if err != nil {
		return err
	}
	if !p.hasMenus {
		p.hasMenus = true
		p.registerCommands(ctx)
	}
	began := time.Now()
	updates, err := p.poll(ctx)
	if err != nil || time.Since(began) > p.slowPoll {
		p.goOffline()
	}
	if err != nil {
		return err
	}
	p.heard = time.Now()
	return p.deliver(ctx, updates, self)
}

func (p *poller) comeOnline() {
	if !p.online {
		p.online = true
		p.inbox.Online()
		p.log.Info("connected to Telegram")
	}
}

func (p *poller) goOffline() {
	if p.online {
		p.online = false
		p.inbox.Offline(time.Since(p.heard))
	}
}

func (p *poller) poll(ctx context.Context) ([]update, error) {
	params := tgbotapi.Params{"allowed_updates": `["message","callback_query","my_chat_member","chat_member"]`}
	params.AddNonZero64("offset", p.offset)
	// While offline the poll returns at once, so that the bot soon knows that it is back.
	if p.online {
		params.AddNonZero("timeout", int(longPoll.Seconds()))
	}
	r := request{method: "getUpdates", params: params, timeout: longPoll + pollGrace}
	batch, err := call[[]json.RawMessage](ctx, p.client, r)
	if err != nil {
		return nil, err
	}
	// An offset that has done its work is dropped: after a quiet week Telegram's ids start anywhere.
	p.offset = 0

	updates := make([]update, len(batch))
	for i, raw := range batch {
		// A field of an unexpected type leaves the others decoded, the id among them.
		if err := json.Unmarshal(raw, &updates[i]); err != nil {
			p.log.Warn("skipping an unreadable Telegram update", "update", updates[i].ID, "error", err)
			updates[i] = update{ID: updates[i].ID}
		}
	}
	return updates, nil
}

// deliver submits a whole batch, so that each event is stamped on arrival. The next poll confirms what
// came before it, and so has to wait for the commit.
func (p *poller) deliver(ctx context.Context, updates []update, self user) error {
	events := make([]*chat.Event, len(updates))
	for i, u := range updates {
		if event, ok := p.translate(u, self); ok && !p.stored[u.ID] {
			events[i] = &event
		}
	}
	waiting := p.lookUpGroups(ctx, updates, events, self)
	if err := ctx.Err(); err != nil {
		return err // A lookup may have been cut short, and an admin must not be refused for that.
	}
	p.comeOnline()
	outcomes := make([]<-chan chat.Outcome, len(updates))
	for i, event := range events {
		if event != nil && !waiting[updates[i].chat()] {
			outcomes[i] = p.inbox.Submit(*event)
		}
	}
	p.answerProbes()
	return p.confirm(ctx, updates, outcomes, waiting)
}

// confirm waits for the outcomes, of which one is nil if its update was not submitted, and moves the
// offset up to the first update that was not stored.
func (p *poller) confirm(ctx context.Context, updates []update, outcomes []<-chan chat.Outcome, waiting map[int64]bool) error {
	var failure error
	stored, gap := map[int64]bool{}, false
	for i, u := range updates {
		if waiting[u.chat()] && !p.stored[u.ID] {
			gap = true
			continue
		}
		var outcome chat.Outcome
		if outcomes[i] != nil {
			select {
			case outcome = <-outcomes[i]:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if u.Press != nil && !p.stored[u.ID] {
			p.tasks.Go(func() { p.answer(ctx, u.Press.ID, outcome.Answer) })
		}
		switch {
		case outcome.Err != nil:
			failure, gap = fmt.Errorf("update %d was not stored: %w", u.ID, outcome.Err), true
		case gap:
			stored[u.ID] = true
		default:
			p.offset = u.ID + 1
		}
	}
	p.stored = stored
	return failure
}
