package discord

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"sync"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

func (p *platform) Run(ctx context.Context, inbox chat.Inbox) error {
	if clock, ok := inbox.(chat.Clock); ok {
		p.client.limiter.follow(clock)
	}
	ctx, stop := context.WithCancel(ctx)
	defer context.AfterFunc(p.client.revoked, stop)()
	s := &supervisor{
		runState:      newRunState(ctx, p, inbox),
		intents:       basicIntents | discordgo.IntentMessageContent,
		identifyLocks: map[int]identifyLock{},
	}
	err := s.run(ctx)
	stop()
	s.tasks.Wait()
	p.client.connections.CloseIdleConnections()
	if p.client.revoked.Err() != nil {
		return errWrongToken
	}
	return err
}

// runState is what the shards of one Run share.
type runState struct {
	*platform
	inbox           chat.Inbox
	queues          queues
	fleetingTracker fleetingTracker
	untaken         untakenChoices
	tasks           sync.WaitGroup
	firstReady      sync.Once
	// runContext ends with Run. Tasks use it, since they outlive the shard that began them.
	runContext context.Context
}

func newRunState(ctx context.Context, p *platform, inbox chat.Inbox) *runState {
	return &runState{
		platform:        p,
		inbox:           inbox,
		queues:          queues{byChat: map[chat.ID]*queue{}},
		fleetingTracker: fleetingTracker{latest: map[chat.UserID]chan nextAction{}},
		runContext:      ctx,
	}
}

// receiver passes one shard's events to the bot. It is given one event at a time, on the goroutine of
// the connection, so it submits them in order and leaves all waiting to its tasks.
type receiver struct {
	*runState
	cache cache
}

func (s *runState) newReceiver() *receiver {
	return &receiver{runState: s, cache: cache{client: s.client, guilds: map[string]guild{}}}
}

func (r *receiver) spawn(task func()) {
	r.tasks.Go(func() {
		defer r.recoverPanic()
		task()
	})
}

func (r *receiver) receive(event *discordgo.Event) {
	defer r.recoverPanic()
	ctx := r.runContext
	var err error
	switch event.Type {
	case "READY":
		err = decode(event, func(ready readyEvent) { r.handleReady(ctx, ready) })
	case "GUILD_CREATE":
		err = decode(event, func(change guildChange) {
			if added, ok := r.cache.addGuild(change); ok {
				r.enqueue(ctx, added)
			}
		})
	case "GUILD_UPDATE":
		err = decode(event, r.cache.noteGuild)
	case "GUILD_DELETE":
		err = decode(event, r.cache.forgetGuild)
	case "GUILD_ROLE_CREATE", "GUILD_ROLE_UPDATE":
		err = decode(event, r.cache.noteRole)
	case "GUILD_ROLE_DELETE":
		err = decode(event, r.cache.forgetRole)
	case "THREAD_CREATE", "THREAD_UPDATE":
		err = decode(event, r.cache.noteThread)
	case "THREAD_LIST_SYNC":
		err = decode(event, r.cache.noteThreads)
	case "THREAD_DELETE":
		err = decode(event, r.cache.forgetThread)
	case "MESSAGE_CREATE":
		err = decode(event, func(m incomingMessage) {
			if said, ok := r.cache.message(m); ok {
				r.fleetingTracker.noteAction(said.From.ID)
				r.enqueue(ctx, said)
			}
		})
	case "MESSAGE_DELETE", "MESSAGE_DELETE_BULK":
		err = decode(event, func(gone deletion) {
			for _, deleted := range r.cache.deletions(gone) {
				r.enqueue(ctx, deleted)
			}
		})
	case "INTERACTION_CREATE":
		err = decode(event, func(i interaction) { r.interact(ctx, i) })
	}
	if err != nil {
		r.log.Warn("cannot read an event", "type", event.Type, "error", err)
	}
}

func decode[T any](event *discordgo.Event, use func(T)) error {
	var data T
	if err := json.Unmarshal(event.RawData, &data); err != nil {
		return err
	}
	use(data)
	return nil
}

func (r *receiver) handleReady(ctx context.Context, ready readyEvent) {
	r.cache.noteSession(ready)
	r.selfID.Store(&ready.User.ID)
	r.firstReady.Do(func() {
		r.log.Info("signed in", "name", ready.User.Username, "invite", inviteLink(ready.Application.ID))
		r.spawn(func() { r.register(ctx, ready.Application.ID, r.inbox.Commands()) })
	})
}

// recoverPanic, when deferred, logs a panic, so that one in handling an event harms no other.
func (p *platform) recoverPanic() {
	if cause := recover(); cause != nil {
		p.log.Error("panic while handling an event", "cause", cause, "stack", string(debug.Stack()))
	}
}
