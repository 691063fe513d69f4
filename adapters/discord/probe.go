package discord

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"xobot/adapters/internal/wait"
	"xobot/bot/chat"
)

var errNotConnected = errors.New("the gateway is not connected")

// shardStatus tracks which shards are connected, and tells the bot whether Discord is online. The bot does not
// know which shard a player is on, so Discord counts as offline while any shard is down.
type shardStatus struct {
	inbox chat.Inbox
	// heartbeatRequests has a channel for each shard, on which a probe asks it for a heartbeat.
	heartbeatRequests []chan struct{}

	mu     sync.Mutex
	shards []shardState
	// down counts the shards that are not up.
	down int
}

type shardState struct {
	up bool
	// heard is when a frame last came. They come in order, so no event from before then is missing.
	heard time.Time
	// next, if set, is closed at the next frame.
	next chan struct{}
}

func newShardStatus(inbox chat.Inbox, shards int) *shardStatus {
	p := &shardStatus{inbox: inbox, shards: make([]shardState, shards), down: shards}
	for range shards {
		p.heartbeatRequests = append(p.heartbeatRequests, make(chan struct{}, 1))
	}
	return p
}

// markUp records that a frame has come on a shard.
func (p *shardStatus) markUp(shard int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.shards[shard]
	p.shards[shard] = shardState{up: true, heard: time.Now()}
	if !before.up {
		p.down--
		if p.down == 0 {
			p.inbox.Online()
		}
	}
	if before.next != nil {
		close(before.next)
	}
}

// markDown records that a shard is disconnected or silent. The outage is dated from the oldest last frame of any
// shard, since that shard may be dead too.
func (p *shardStatus) markDown(shard int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.shards[shard].up {
		return
	}
	p.shards[shard].up = false
	p.down++
	if p.down == 1 {
		p.inbox.Offline(time.Since(slices.MinFunc(p.shards, func(a, b shardState) int { return a.heard.Compare(b.heard) }).heard))
	}
}

// requestHeartbeats asks every shard for a heartbeat, and gives for each a channel that its next frame closes.
func (p *shardStatus) requestHeartbeats() []<-chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	var answers []<-chan struct{}
	for i := range p.shards {
		if p.shards[i].next == nil {
			p.shards[i].next = make(chan struct{})
		}
		answers = append(answers, p.shards[i].next)
		select {
		case p.heartbeatRequests[i] <- struct{}{}:
		default:
		}
	}
	return answers
}

var _ chat.Prober = (*platform)(nil)

// Probe sends a heartbeat on every shard, and waits for a frame on each.
func (p *platform) Probe(ctx context.Context) error {
	all := p.shardStatus.Load()
	if all == nil {
		return errNotConnected
	}
	for _, answered := range all.requestHeartbeats() {
		if err := wait.For(ctx, answered); err != nil {
			return err
		}
	}
	return nil
}
