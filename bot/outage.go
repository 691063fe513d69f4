package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// errCannotSave marks the failure of a whole commit, as on a full disk.
var errCannotSave = errors.New("the database takes no writes")

// outage lasts from a failed commit until the next that succeeds. Nothing happens in any game meanwhile:
// commands are refused, no deadline fires, and the time is given back at the end.
type outage struct {
	since, loggedAt time.Time
	// refused are the events that must do nothing if they come again.
	refused []refusedEvent
	// news, such as that of a member's leaving, waits here for the end.
	news []*handling
	// told has the chats that have been refused something, and are to hear of the end.
	told map[address]*toldChat
	// notices holds the refusals of typed commands, which bypass the outbox, within the platforms' limits.
	notices *rate.Limiter
}

type refusedEvent struct {
	network chat.Network
	id      chat.EventID
}

type address struct {
	network chat.Network
	chat    chat.ID
}

type toldChat struct {
	place    chat.Chat
	language chat.Language
	// noticeAt is when a typed command was last answered there.
	noticeAt time.Time
}

const (
	// roomToGoOn must be writable to end an outage. A nearly full disk takes a small commit now and then, and
	// would otherwise run the clocks while it refused the moves.
	roomToGoOn      = 1 << 20
	mostRemembered  = 10_000
	noticesASecond  = 10
	noticeAgainIn   = 30 * time.Second
	noticeTimeLimit = 3 * time.Second
	logAgainIn      = time.Minute
)

// take gives the loop its next jobs. In an outage that is all of them, or the bot's own, which wait at the
// front, could keep commands from being refused.
func (b *Bot) take() (batch []job, until time.Time) {
	batch, until = b.queue.take()
	if b.outage == nil {
		return batch, until
	}
	for range b.queue.depth()/mostInBatch + 1 {
		var more []job
		more, until = b.queue.take()
		batch = append(batch, more...)
	}
	return batch, until
}

// transact runs the loop's transaction for a batch, and begins and ends outages.
func (b *Bot) transact(batch []job, work func(*store.Tx) error) (err error) {
	began := time.Now()
	if b.outage == nil {
		err = b.db.Transact(work)
	} else if err = b.db.Transact(claimRoom); err == nil {
		err = b.db.Transact(func(tx *store.Tx) error {
			b.endOutage(b.scope(tx, b.Now()), batch)
			return work(tx)
		})
	}
	if b.metrics.Commit(time.Since(began), err); err == nil {
		return nil
	}
	if b.outage == nil {
		b.outage = &outage{since: b.lastCommit, told: map[address]*toldChat{}, notices: rate.NewLimiter(noticesASecond, noticesASecond)}
		// The time is given back once, and not as a stall too.
		b.lastCommit = time.Time{}
	}
	if began.Sub(b.outage.loggedAt) >= logAgainIn {
		b.outage.loggedAt = began
		b.log.Error("cannot write the database, so moves are refused and clocks stand still: check the room on its disk", "error", err)
	}
	return fmt.Errorf("%w: %w", errCannotSave, err)
}

// claimRoom leaves the pages that it writes free for later commits.
func claimRoom(tx *store.Tx) error {
	// Each byte makes two digits, which stand in the table and in its index.
	tx.Exec(`INSERT OR REPLACE INTO events (network, id, at) VALUES ('ballast', hex(zeroblob(?)), 0)`, roomToGoOn/4)
	tx.Exec(`DELETE FROM events WHERE network = 'ballast'`)
	return nil
}

func (b *Bot) endOutage(s command.Scope, batch []job) {
	o := b.outage
	for network := range b.platforms {
		if online, _ := schedule.Status(s.Tx, network); online && !o.since.IsZero() {
			b.report("cannot resume a game", resume(s, network, o.since))
		}
	}
	// What has waited the outage out, such as a move of Xobot's, happens at its end.
	for i := range batch {
		batch[i].at = s.Now
	}
	for _, h := range o.news {
		b.report("an event failed", s.Tx.Try(func() error { return h.work(s) }))
	}
	for _, event := range o.refused {
		s.Tx.Exec(`INSERT OR IGNORE INTO events (network, id, at) VALUES (?, ?, ?)`, event.network, event.id, s.Now)
	}
	for at, told := range o.told {
		over := chat.Message{Text: text.In(told.language).Text("outage.over")}
		outbox.Send(s.Tx, s.Now, room.EnsureChat(s.Tx, at.network, told.place).ID, outbox.Outgoing{Message: over})
	}
	s.Tx.AfterCommit(func() {
		b.outage = nil
		b.log.Info("the database takes writes again")
	})
}

// refuseUnsaved deals with an event whose commit failed, and reports whether that is the end of it. A
// command is refused for good, and confirmed to its platform: delivered again minutes later, it would play a
// move that its author was told had not counted. A platform may confirm only in order, so news is confirmed
// too, and kept in memory. Only a chat's change of id matters too much for that, and is left to come again.
func (h *handling) refuseUnsaved() bool {
	b, o, event, network := h.bot, h.bot.outage, h.event, h.platform.Network()
	isNews := event.Deleted || event.Added || event.Left
	if event.Moved != nil || isNews && len(o.news) >= mostRemembered {
		return false
	}
	if h.answer, h.slow, h.result = nil, nil, metrics.Unsaved; isNews {
		o.news = append(o.news, h)
		h.done(nil)
		return true
	}
	language, wanted := h.readWithoutWriting()
	if !wanted {
		h.result = metrics.Ignored
		h.done(nil)
		return true
	}
	at := address{network, event.Chat.ID}
	if event.ID != "" && len(o.refused) < mostRemembered {
		o.refused = append(o.refused, refusedEvent{network, event.ID})
	}
	told := o.told[at]
	if told == nil {
		if told = (&toldChat{place: event.Chat, language: language}); len(o.told) < mostRemembered {
			o.told[at] = told
		}
	}
	refusal := command.Refuse(text.In(language), "cannot_save").Reply()
	switch {
	case event.Answering != chat.NoAnswer:
		h.answer = refusal
	case b.Now().Sub(told.noticeAt) >= noticeAgainIn && o.notices.Allow():
		told.noticeAt, refusal.ReplyTo = b.Now(), event.Message
		go h.sendDirectly(refusal.Message)
		return true
	}
	h.done(nil)
	return true
}

// readWithoutWriting gives the author's language, and whether the event is a new command for the bot. If the
// database cannot even be read, it goes by the event alone.
func (h *handling) readWithoutWriting() (language chat.Language, wanted bool) {
	b, event, network := h.bot, h.event, h.platform.Network()
	request, refusal := b.commands.Read(b.printer, event)
	if request == nil && refusal == nil {
		return "", false
	}
	err := b.db.Read(func(tx *store.Tx) {
		language = room.AuthorLanguage(tx, network, event)
		stranger := request != nil && request.Origin == command.Overheard && room.FindPerson(tx, network, event.From.ID) == 0
		wanted = !stranger && (event.Answering != chat.NoAnswer || h.isWelcome(b.scope(tx, b.Now()), request)) &&
			!store.Value[bool](tx, `SELECT 1 FROM events WHERE network = ? AND id = ?`, network, event.ID)
	})
	if err != nil {
		return text.LanguageOf(event.Locale), true
	}
	return language, wanted
}

func (h *handling) sendDirectly(message chat.Message) {
	defer h.done(nil)
	defer func() {
		if value := recover(); value != nil {
			h.bot.log.Error("a platform's Send panicked", "panic", value)
		}
	}()
	ctx, cancel := context.WithTimeout(h.bot.background.ctx, noticeTimeLimit)
	defer cancel()
	if _, err := h.platform.Send(ctx, h.event.Chat.ID, message); err != nil {
		h.bot.log.Warn("cannot tell a chat that its move was not saved", "network", h.platform.Network(), "error", err)
	}
}
