package loop

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/outbox"
)

// sender is a platform as the outbox calls it. It acts on the failures that concern more than one
// message: a rate limit on the whole bot, and a chat that refuses it.
type sender struct {
	chat.Platform
	loop *Loop
	// heldUntil is when the platform will take calls again, in Unix milliseconds of the bot's time.
	heldUntil atomic.Int64
}

func (s *sender) Send(ctx context.Context, in chat.ID, message chat.Message) (id chat.MessageID, err error) {
	err = s.call(func() error {
		id, err = s.Platform.Send(ctx, in, message)
		return err
	})
	var extra chat.Permissions
	if message.File != nil && !message.File.Animation {
		extra = chat.SendDocuments
	}
	return id, s.followUp(err, in, extra)
}

func (s *sender) Edit(ctx context.Context, in chat.ID, id chat.MessageID, message chat.Message) error {
	return s.followUp(s.call(func() error { return s.Platform.Edit(ctx, in, id, message) }), in, 0)
}

func (s *sender) Delete(ctx context.Context, in chat.ID, id chat.MessageID) error {
	return s.call(func() error { return s.Platform.Delete(ctx, in, id) })
}

// OpenThread is called only where the platform's Abilities promise a chat.Threader.
func (s *sender) OpenThread(ctx context.Context, parent chat.ID, name string, members []chat.UserID) (id chat.ID, err error) {
	err = s.call(func() error {
		id, err = s.Platform.(chat.Threader).OpenThread(ctx, parent, name, members)
		return err
	})
	return id, s.followUp(err, parent, chat.OpenThreads|chat.SendInThreads)
}

// call makes no attempt while the whole bot is limited, since a platform bans those who keep trying.
func (s *sender) call(attempt func() error) error {
	if held := s.heldUntil.Load(); held != 0 {
		if wait := time.UnixMilli(held).Sub(s.loop.Now()); wait > 0 {
			return &chat.RateLimitError{RetryAfter: wait, Everywhere: true}
		}
	}
	err := attempt()
	if limit, ok := errors.AsType[*chat.RateLimitError](err); ok && limit.Everywhere {
		s.heldUntil.Store(s.loop.Now().Add(limit.RetryAfter).UnixMilli())
	}
	return err
}

// followUp returns err, and fires ChatRefused if it says so.
func (s *sender) followUp(err error, in chat.ID, extra chat.Permissions) error {
	if errors.Is(err, chat.ErrUnreachable) {
		s.loop.Post(func(e env.Env) error {
			outbox.ChatRefused.Fire(e, outbox.RefusedCall{Network: s.Network(), Chat: in, Extra: extra})
			return nil
		})
	}
	return err
}
