// Package dispatch takes a platform's events to the commands that they name, and the replies back.
package dispatch

import (
	"context"
	"sync/atomic"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/list"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/text"
)

// Dispatcher is what the platforms' inboxes share. Its state belongs to the event loop's goroutine.
type Dispatcher struct {
	Bot           *command.Bot
	inboxes       map[chat.Network]*Inbox
	deferredCalls deferredCalls
	// unsaved is nil unless an event has met an outage of the database.
	unsaved *unsaved
}

// New makes the dispatcher of a bot.
func New(bot *command.Bot) *Dispatcher {
	return &Dispatcher{Bot: bot, inboxes: map[chat.Network]*Inbox{}, deferredCalls: deferredCalls{}}
}

// InboxFor makes a platform's inbox, before the bot runs.
func (d *Dispatcher) InboxFor(platform chat.Platform) *Inbox {
	d.inboxes[platform.Network()] = &Inbox{Dispatcher: d, Platform: platform}
	return d.inboxes[platform.Network()]
}

// Feature answers for the SQL tables of the loop and the outbox.
func (d *Dispatcher) Feature() feature.Feature {
	return feature.Feature{
		Deadlines: []feature.Deadline{
			feature.When(loop.OldEvents, func(s command.Scope, _ int64) error { return loop.ForgetOldEvents(s.Env) }),
			feature.When(unusedChat, eraseIfUnused),
		},
		Tables: []string{"events", "deadlines", "networks", "stalls", "shard_outages", "views", "outbox"},
		Listeners: []feature.Listener{
			feature.After(loop.OutageEnded, d.catchUp),
			feature.After(feature.PeopleMerged, func(s command.Scope, m feature.PersonMerge) { outbox.MergePeople(s.Tx, m.From, m.Into) }),
		},
	}
}

// Inbox is the bot as one platform sees it. It implements chat.Inbox.
type Inbox struct {
	*Dispatcher
	Platform chat.Platform
	// WasOnline is set once the platform has been online.
	WasOnline atomic.Bool
	authors   authors
}

// Commands implements chat.Inbox.
func (in *Inbox) Commands() []chat.Command { return in.Bot.Commands.Menu() }

// Now implements chat.Clock.
func (in *Inbox) Now() time.Time { return in.Bot.Loop.Now() }

// Online implements chat.Inbox.
func (in *Inbox) Online() {
	in.WasOnline.Store(true)
	in.Bot.Loop.Post(func(e env.Env) error { in.Bot.Loop.Online(e, in.Platform.Network()); return nil })
}

// Offline implements chat.Inbox.
func (in *Inbox) Offline(silence time.Duration) {
	in.Bot.Loop.Post(func(e env.Env) error {
		schedule.SetOffline(e.Tx, in.Platform.Network(), e.Now.Add(-silence))
		schedule.WentOffline.Fire(e, in.Platform.Network())
		return nil
	})
}

// Submit implements chat.Inbox.
func (in *Inbox) Submit(event chat.Event) <-chan chat.Outcome {
	outcome := make(chan chat.Outcome, 1)
	r := &request{Inbox: in, network: in.Platform.Network(), event: event, outcome: outcome, kind: "news"}
	in.authors.submit(r)
	return outcome
}

// NeedsRights implements chat.Inbox.
func (in *Inbox) NeedsRights(event chat.Event) bool {
	if in.authors.isIgnored(authorOf(event), in.Now()) {
		return false
	}
	// Any refusal will do to leave the arguments unread.
	read, _ := in.Bot.Commands.Read(text.In(text.Default), event, func(*command.Command) command.Code { return "busy" })
	return read != nil && read.Command.Moderators
}

// Suggest implements chat.Inbox.
func (in *Inbox) Suggest(ctx context.Context, event chat.Event, focused string) []chat.Choice {
	// This is no named result, since the loop may still write it after a time-out.
	var choices []chat.Choice
	if err := in.Bot.Loop.Inspect(ctx, func(e env.Env) {
		if in.isFlood(event, e.Now) {
			return
		}
		s := in.Bot.Scope(e).Speaking(room.AuthorLanguage(e.Tx, in.Platform.Network(), event))
		if read, param, typed := in.Bot.Commands.ReadUnfinished(s.Printer, event, focused); param != nil {
			speaker := room.Identify(e.Tx, e.Now, in.Platform.Network(), event.Chat, event.From)
			choices = param.Suggest(&command.Call{Scope: s, Speaker: speaker, Request: *read}, typed)
		}
	}); err != nil {
		return nil
	}
	return choices
}

// ShardOffline implements chat.ShardInbox.
func (in *Inbox) ShardOffline(shard int, silence time.Duration) {
	in.Bot.Loop.Post(func(e env.Env) error {
		network := in.Platform.Network()
		schedule.SetShardOffline(e.Tx, network, list.Filter(room.Communities(e.Tx, network), in.isOn(shard)), e.Now.Add(-silence))
		schedule.WentOffline.Fire(e, in.Platform.Network())
		return nil
	})
}

// ShardOnline implements chat.ShardInbox. While the whole platform is offline, the shard's time is left for its return.
func (in *Inbox) ShardOnline(shard int) {
	in.Bot.Loop.Post(func(e env.Env) error {
		down := schedule.Downtime{Network: in.Platform.Network()}
		if online, _ := schedule.Status(e.Tx, down.Network); online {
			down.Shards = schedule.EndShardOutages(e.Tx, down.Network, in.isOn(shard))
		}
		if len(down.Shards) > 0 {
			schedule.Resumed.Fire(e, down)
		}
		return nil
	})
}

func (in *Inbox) isOn(shard int) func(chat.CommunityID) bool {
	return func(community chat.CommunityID) bool { return in.Platform.(chat.Sharded).ShardOf(community) == shard }
}
