package telegram

import (
	"context"
	"encoding/json"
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

	// maxBatch is the most updates that a poll brings.
	maxBatch = 100
	// pollFloor is the least time between polls that bring nothing new, and warningGap that between warnings of junk.
	pollFloor  = 200 * time.Millisecond
	warningGap = time.Minute

	// The pause after a failure doubles from firstPause up to longestPause.
	firstPause   = 100 * time.Millisecond
	longestPause = 10 * time.Second
)

func (p *platform) Run(ctx context.Context, inbox chat.Inbox) error {
	p.mu.Lock()
	p.inbox = inbox
	p.mu.Unlock()

	poller := &poller{
		platform: p, inbox: inbox, stored: map[int64]bool{},
		adminLists: map[int64]adminList{}, lookups: map[question]*lookup{}, slowGroups: map[int64]bool{},
		membershipFailed: map[int64]time.Time{},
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
	stored map[int64]bool
	// These are about the last poll. It was fruitless if it brought nothing new.
	lastOffset            int64
	lastBatch             map[int64]bool
	lastFailed, fruitless bool
	// warned is when an unreadable update was last logged.
	warned time.Time
	// probes began before a poll returned, and pass once all of Telegram's updates are stored.
	probes []chan struct{}

	adminLists map[int64]adminList
	lookups    map[question]*lookup
	// membershipFailed is when a group's call about the bot's own membership hung or met a flood limit.
	membershipFailed map[int64]time.Time
	// slowGroups are those whose last lookup overran lookupSharedWait.
	slowGroups map[int64]bool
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
	updates, all, err := p.poll(ctx)
	if all {
		p.takeProbes()
	}
	if err != nil || time.Since(began) > p.slowPoll {
		p.goOffline()
	}
	if err != nil {
		return err
	}
	p.heard = time.Now()
	if err := p.deliver(ctx, updates, self); err != nil {
		return err
	}
	if all {
		p.answerProbes()
	}
	p.pace(ctx, updates, began)
	return nil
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

// poll gives the next updates, and whether they are surely all that Telegram has.
func (p *poller) poll(ctx context.Context) (updates []update, all bool, err error) {
	params := tgbotapi.Params{"allowed_updates": `["message","callback_query","inline_query","my_chat_member","chat_member"]`}
	params.AddNonZero64("offset", p.offset)
	// While offline the poll returns at once, so that the bot soon knows that it is back.
	if p.online {
		params.AddNonZero("timeout", int(longPoll.Seconds()))
	}
	// A poll that repeats the offset of one just before it, even of one that failed, gets a single update.
	limit := maxBatch
	if p.offset == p.lastOffset || p.lastFailed {
		limit = 1
	}
	r := request{method: "getUpdates", params: params, timeout: longPoll + pollGrace}
	batch, err := call[[]json.RawMessage](ctx, p.client, r)
	p.lastOffset, p.lastFailed = p.offset, err != nil
	if err != nil {
		return nil, false, err
	}
	// An offset that has done its work is dropped: after a quiet week Telegram's ids start anywhere.
	p.offset = 0

	updates = make([]update, len(batch))
	for i, raw := range batch {
		if updates[i], err = decodeUpdate(raw); err != nil && time.Since(p.warned) >= warningGap {
			p.warned = time.Now()
			p.log.Warn("skipping an unreadable Telegram update, and any more for a minute", "update", updates[i].ID, "error", err)
		}
	}
	return updates, len(batch) != limit && len(batch) < maxBatch, nil
}

// pace keeps a server that answers at once, and with nothing new, from being polled without pause. The first such answer
// is no sign of that: the poll that brings the bot online asks for one.
func (p *poller) pace(ctx context.Context, updates []update, began time.Time) {
	wasFruitless, last := p.fruitless, p.lastBatch
	p.fruitless, p.lastBatch = true, make(map[int64]bool, len(updates))
	for _, u := range updates {
		p.fruitless, p.lastBatch[u.ID] = p.fruitless && (u.chat() == 0 && !u.isInline() || last[u.ID]), true
	}
	if wasFruitless && p.fruitless {
		wait.Sleep(ctx, pollFloor-time.Since(began))
	}
}
