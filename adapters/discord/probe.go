package discord

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"time"

	"xobot/adapters/internal/wait"
	"xobot/bot/chat"
)

var errNotConnected = errors.New("the gateway is not connected")

// shardStatus tracks which shards are connected, and tells the bot. Discord is online while any shard is up; for an inbox
// that is no chat.ShardInbox, only while all are.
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
		s.reportUp(shard)
	}
	if before.next != nil {
		close(before.next)
	}
}

func (s *shardStatus) reportUp(shard int) {
	switch each, ok := s.inbox.(chat.ShardInbox); {
	case !ok && s.down == 0:
		s.inbox.Online()
	case !ok:
	case s.down < len(s.shards)-1:
		each.ShardOnline(shard)
	default:
		// This gives every shard its time so far, so the others' outages count from now.
		s.inbox.Online()
		for other := range s.shards {
			if other != shard {
				each.ShardOffline(other, 0)
			}
		}
	}
}

// markDown records that a shard is disconnected or silent, since its last frame.
func (s *shardStatus) markDown(shard int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.shards[shard].up {
		return
	}
	s.shards[shard].up = false
	s.down++
	switch each, ok := s.inbox.(chat.ShardInbox); {
	case ok && s.down < len(s.shards):
		each.ShardOffline(shard, time.Since(s.shards[shard].heard))
	case ok:
		s.inbox.Offline(time.Since(s.shards[shard].heard))
	case s.down == 1:
		// The shard that was heard longest ago may be dead too.
		s.inbox.Offline(time.Since(slices.MinFunc(s.shards, func(a, b shardState) int { return a.heard.Compare(b.heard) }).heard))
	}
}

// requestHeartbeat asks a shard for a heartbeat, and gives a channel that its next frame closes.
func (s *shardStatus) requestHeartbeat(shard int) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.shards[shard].next == nil {
		s.shards[shard].next = make(chan struct{})
	}
	select {
	case s.heartbeatRequests[shard] <- struct{}{}:
	default:
	}
	return s.shards[shard].next
}

var (
	_ chat.Prober  = (*platform)(nil)
	_ chat.Sharded = (*platform)(nil)
)

// Probe sends a heartbeat on every shard, and waits for a frame on each.
func (p *platform) Probe(ctx context.Context) error {
	all := p.shardStatus.Load()
	if all == nil {
		return errNotConnected
	}
	var answers []<-chan struct{}
	for shard := range all.heartbeatRequests {
		answers = append(answers, all.requestHeartbeat(shard))
	}
	for _, answered := range answers {
		if err := wait.For(ctx, answered); err != nil {
			return err
		}
	}
	return nil
}

func (p *platform) ProbeShard(ctx context.Context, shard int) error {
	all := p.shardStatus.Load()
	if all == nil || shard < 0 || shard >= len(all.shards) {
		return errNotConnected
	}
	return wait.For(ctx, all.requestHeartbeat(shard))
}

// ShardOf follows Discord's formula, which takes the time of a server's id.
func (p *platform) ShardOf(community chat.CommunityID) int {
	all := p.shardStatus.Load()
	id, err := strconv.ParseInt(string(community), 10, 64)
	if all == nil || err != nil {
		return 0
	}
	return int(id >> 22 % int64(len(all.shards)))
}
