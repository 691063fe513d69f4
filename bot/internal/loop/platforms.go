package loop

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
)

// Serve makes a platform known to the loop, before Run.
func (l *Loop) Serve(platform chat.Platform) {
	l.platforms[platform.Network()] = &sender{Platform: platform, loop: l}
	// Simulated time does not pass while a probe is under way, so it does without them.
	if prober, ok := platform.(chat.Prober); ok && !l.IsSimulated() {
		l.ProbeWith(platform.Network(), prober)
	}
}

// ProbeWith says how WasAlive tests a network.
func (l *Loop) ProbeWith(network chat.Network, prober chat.Prober) {
	l.probers[network] = prober
}

// Online records that a platform is connected, and gives back the time for which it was not.
func (l *Loop) Online(e env.Env, network chat.Network) {
	if online, aliveAt := schedule.Status(e.Tx, network); !online {
		schedule.SetOnline(e.Tx, network, e.Now)
		shards := schedule.EndShardOutages(e.Tx, network, func(chat.CommunityID) bool { return true })
		schedule.Resumed.Fire(e, schedule.Downtime{Network: network, Since: cmp.Or(aliveAt, e.Now), Shards: shards})
		e.Tx.AfterCommit(l.Deliverer.Rescan)
	}
}

// resumeOnline gives back the time since the loop itself last served, if it ever has.
func (l *Loop) resumeOnline(e env.Env, since time.Time) {
	for network := range l.platforms {
		if online, _ := schedule.Status(e.Tx, network); online && !since.IsZero() {
			schedule.Resumed.Fire(e, schedule.Downtime{Network: network, Since: since})
		}
	}
}

// shard is one connection to a platform. A platform that is not chat.Sharded has only number 0.
type shard struct {
	network chat.Network
	number  int
}

// probe tests a connection, which can be dead before its adapter knows.
type probe struct {
	underWay bool
	// aliveAt is when the last probe that succeeded began.
	aliveAt time.Time
}

const probeTimeout = 30 * time.Second

// WasAlive reports whether a chat's connection is known to have been alive at a time or later. If not, a probe is started:
// the connection will soon be known to be alive, or else go offline. The probe's result is a task, and so comes after
// whatever the platform reported before it.
func (l *Loop) WasAlive(e env.Env, in room.Chat, at time.Time) bool {
	prober, key := l.probers[in.Network], shard{network: in.Network}
	if prober == nil {
		return true
	}
	test := prober.Probe
	if sharded, ok := prober.(chat.Sharded); ok {
		key.number = sharded.ShardOf(in.Community)
		test = func(ctx context.Context) error { return sharded.ProbeShard(ctx, key.number) }
	}
	p := cmp.Or(l.probes[key], new(probe))
	l.probes[key] = p
	if !p.aliveAt.Before(at) {
		return true
	}
	var err error
	ask := func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, probeTimeout)
		defer cancel()
		err = test(ctx)
	}
	record := Task{Kind: Named("probe"), Done: func(error) { p.underWay = false }, Work: func(env.Env) error {
		if err == nil {
			p.aliveAt = e.Now
		}
		return nil
	}}
	e.Tx.AfterCommit(func() {
		if !p.underWay {
			p.underWay = true
			l.Go("", ask, record)
		}
	})
	return false
}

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
	if message.File != nil {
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
