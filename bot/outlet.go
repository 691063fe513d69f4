package bot

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/permissions"
	"xobot/bot/internal/text"
)

// outlet is a platform as the outbox calls it. It acts on the failures that concern more than one
// message: a rate limit on the whole bot, and a chat that refuses it.
type outlet struct {
	chat.Platform
	bot   *Bot
	watch *permissions.Watch
	// heldUntil is when the platform will take calls again, in Unix milliseconds of the bot's time.
	heldUntil atomic.Int64
}

func (o *outlet) Send(ctx context.Context, in chat.ID, message chat.Message) (id chat.MessageID, err error) {
	err = o.call(func() error {
		id, err = o.Platform.Send(ctx, in, message)
		return err
	})
	var extra chat.Permissions
	if message.File != nil && !message.File.Animation {
		extra = chat.SendDocuments
	}
	return id, o.followUp(err, in, extra)
}

func (o *outlet) Edit(ctx context.Context, in chat.ID, id chat.MessageID, message chat.Message) error {
	return o.followUp(o.call(func() error { return o.Platform.Edit(ctx, in, id, message) }), in, 0)
}

func (o *outlet) Delete(ctx context.Context, in chat.ID, id chat.MessageID) error {
	return o.call(func() error { return o.Platform.Delete(ctx, in, id) })
}

// OpenThread is called only where the platform's Abilities promise a chat.Threader.
func (o *outlet) OpenThread(ctx context.Context, parent chat.ID, name string, members []chat.UserID) (id chat.ID, err error) {
	err = o.call(func() error {
		id, err = o.Platform.(chat.Threader).OpenThread(ctx, parent, name, members)
		return err
	})
	return id, o.followUp(err, parent, chat.OpenThreads|chat.SendInThreads)
}

// call makes no attempt while the whole bot is limited, since a platform bans those who keep trying.
func (o *outlet) call(attempt func() error) error {
	if held := o.heldUntil.Load(); held != 0 {
		if wait := time.UnixMilli(held).Sub(o.bot.Now()); wait > 0 {
			return &chat.RateLimitError{RetryAfter: wait, Everywhere: true}
		}
	}
	err := attempt()
	if limit, ok := errors.AsType[*chat.RateLimitError](err); ok && limit.Everywhere {
		o.heldUntil.Store(o.bot.Now().Add(limit.RetryAfter).UnixMilli())
	}
	return err
}

// followUp returns err, and has the cause looked into if that is a chat's refusal.
func (o *outlet) followUp(err error, in chat.ID, extra chat.Permissions) error {
	if errors.Is(err, chat.ErrUnreachable) {
		host{o.bot}.Post(func(s command.Scope) error {
			o.watch.Refused(s, o.Network(), in, extra)
			return nil
		})
	}
	return err
}

// addUntoldHindrance is the last way to name a missing permission: the private answer to an admin, which needs none.
func (h *handling) addUntoldHindrance(s command.Scope) {
	if !h.event.Admin || h.event.Answering != chat.FullAnswer || h.slow != nil || h.answer != nil && h.answer.Manner != command.Private {
		return
	}
	switch notice := permissions.TakeUntold(s, h.platform.Network(), h.event); {
	case notice == nil:
	case h.answer == nil:
		h.answer = command.NewReply(command.Private, notice)
	default:
		h.answer.Text = text.Paragraphs(notice, h.answer.Text)
	}
}
