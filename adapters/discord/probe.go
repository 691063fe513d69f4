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
	s := &shardStatus{inbox: inbox, shards: make([]shardState, shards), down: shards}
	for range shards {
		s.heartbeatRequests = append(s.heartbeatRequests, make(chan struct{}, 1))
	}
	return s
}

// markUp records that a frame has come on a shard.
func (s *shardStatus) markUp(shard int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.shards[shard]
	s.shards[shard] = shardState{up: true, heard: time.Now()}
	if !before.up {
		s.down--
		if s.down == 0 {
			s.inbox.Online()
		}
	}
	if before.next != nil {
		close(before.next)
	}
}

// markDown records that a shard is disconnected or silent. The outage is dated from the oldest last frame of any
// shard, since that shard may be dead too.
func (s *shardStatus) markDown(shard int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.shards[shard].up {
		return
	}
	s.shards[shard].up = false
	s.down++
	if s.down == 1 {
		s.inbox.Offline(time.Since(slices.MinFunc(s.shards, func(a, b shardState) int { return a.heard.Compare(b.heard) }).heard))
	}
}

// requestHeartbeats asks every shard for a heartbeat, and gives for each a channel that its next frame closes.
func (s *shardStatus) requestHeartbeats() []<-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	var answers []<-chan struct{}
	for i := range s.shards {
		if s.shards[i].next == nil {
			s.shards[i].next = make(chan struct{})
		}
		answers = append(answers, s.shards[i].next)
		select {
		case s.heartbeatRequests[i] <- struct{}{}:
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
