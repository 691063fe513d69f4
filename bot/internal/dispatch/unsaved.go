package dispatch

import (
	"cmp"
	"context"
	"time"

	"golang.org/x/time/rate"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// unsaved is what has come in while the database takes no writes.
type unsaved struct {
	// refused are the events that must do nothing if they come again.
	refused []*request
	// news, such as that of a member's leaving, waits here for the end.
	news []*request
	// told has the chats that have been refused something, and are to hear of the end.
	told map[address]*toldChat
	// notices holds the refusals of typed commands, which bypass the outbox, within the platforms' limits.
	notices *rate.Limiter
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
	mostRemembered  = 10_000
	noticesASecond  = 10
	noticeAgainIn   = 30 * time.Second
	noticeTimeLimit = 3 * time.Second
)

// catchUp records what came in during an outage, which is ending.
func (d *Dispatcher) catchUp(s command.Scope, _ struct{}) {
	if d.unsaved == nil {
		return
	}
	for _, r := range d.unsaved.news {
		d.Bot.Loop.Report("an event failed", s.Tx.Try(func() error { r.handle(s.Env); return nil }))
	}
	for _, r := range d.unsaved.refused {
		loop.RecordEvent(s.Env, r.network, r.event.ID)
	}
	for at, told := range d.unsaved.told {
		outbox.Send(s.Env, room.EnsureChat(s.Tx, at.network, told.place).ID,
			command.Message(text.In(told.language).Text("outage.over")))
	}
	s.Tx.AfterCommit(func() { d.unsaved = nil })
}

// refuseUnsaved deals with an event whose commit failed, and reports whether that is the end of it. A
// command is refused for good, and confirmed to its platform: delivered again minutes later, it would play a
// move that its author was told had not counted. A platform may confirm only in order, so news is confirmed
// too, and kept in memory. Only a chat's change of id matters too much for that, and is left to come again.
func (r *request) refuseUnsaved() bool {
	if r.unsaved == nil {
		r.unsaved = &unsaved{told: map[address]*toldChat{}, notices: rate.NewLimiter(noticesASecond, noticesASecond)}
	}
	u, event := r.unsaved, r.event
	isNews := event.Deleted || event.Added || event.Left
	if event.Moved != nil || isNews && len(u.news) >= mostRemembered {
		return false
	}
	r.answer, r.deferred, r.result = nil, nil, metrics.Unsaved
	if isNews {
		u.news = append(u.news, r)
	} else if language, wanted := r.readWithoutWriting(); !wanted {
		r.result = metrics.Ignored
	} else if notice := r.refuse(language); notice != nil {
		go r.sendDirectly(*notice)
		return true
	}
	r.done(nil)
	return true
}

// refuse remembers the event, and answers it. If that takes a message in the chat, it gives the message.
func (r *request) refuse(language chat.Language) *chat.Message {
	u, at, now := r.unsaved, address{r.network, r.event.Chat.ID}, r.Bot.Loop.Now()
	if r.event.ID != "" && len(u.refused) < mostRemembered {
		u.refused = append(u.refused, r)
	}
	told := cmp.Or(u.told[at], &toldChat{place: r.event.Chat, language: language})
	if len(u.told) < mostRemembered {
		u.told[at] = told
	}
	refusal := command.Refuse(text.In(language), "cannot_save").Reply()
	switch {
	case r.event.Answering != chat.NoAnswer:
		r.answer = refusal
	case now.Sub(told.noticeAt) >= noticeAgainIn && u.notices.Allow():
		told.noticeAt, refusal.ReplyTo = now, r.event.Message
		return &refusal.Message
	}
	return nil
}

// readWithoutWriting gives the author's language, and whether the event is a new command for the bot. If the
// database cannot even be read, it goes by the event alone.
func (r *request) readWithoutWriting() (language chat.Language, wanted bool) {
	read, refusal := r.Bot.Commands.Read(text.In(text.Default), r.event, command.OpenGate)
	if read == nil && refusal == nil {
		return "", false
	}
	if err := r.Bot.Loop.DB.Read(func(tx *store.Tx) {
		language = room.AuthorLanguage(tx, r.network, r.event)
		stranger := read != nil && read.Origin == command.Overheard && room.FindPerson(tx, r.network, r.event.From.ID) == 0
		wanted = !stranger && (r.event.Answering != chat.NoAnswer || r.isAllowedHere(tx, read)) &&
			!loop.IsRecorded(tx, r.network, r.event.ID)
	}); err != nil {
		return text.LanguageOf(r.event.Locale), true
	}
	return language, wanted
}

func (r *request) sendDirectly(message chat.Message) {
	defer r.done(nil)
	ctx, cancel := context.WithTimeout(context.Background(), noticeTimeLimit)
	defer cancel()
	r.Bot.Loop.Report("a platform's Send failed", store.Recover(func() {
		if _, err := r.Platform.Send(ctx, r.event.Chat.ID, message); err != nil {
			r.Bot.Log.Warn("cannot tell a chat that its move was not saved", "network", r.network, "error", err)
		}
	}))
}
