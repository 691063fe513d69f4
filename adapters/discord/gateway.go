package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/errgroup"

	"xobot/bot/chat"
)

const basicIntents = discordgo.IntentGuilds | discordgo.IntentGuildMessages | discordgo.IntentDirectMessages

// spareIdentifies are left unused, whatever earlier runs of the program have spent: Discord resets the
// token of a bot that identifies 1000 times in a day.
const spareIdentifies = 20

// supervisor runs as many shards as Discord asks for, and starts them afresh when it refuses their intents or their number.
type supervisor struct {
	*runState
	intents       discordgo.Intent
	identifyLocks map[int]identifyLock
}

func (s *supervisor) run(ctx context.Context) error {
	pauses := reconnectBackoff{first: s.waits.reconnect}
	var refusedCount int
	for {
		info, err := s.getGateway(ctx, true)
		if err == nil && info.Shards == refusedCount {
			return fmt.Errorf("the Discord gateway refuses the number of shards that it asks for, %d: upgrade Xobot", refusedCount)
		}
		over := disconnect{cause: err}
		if err == nil {
			over, refusedCount = s.runShards(ctx, info), 0
		}
		if ctx.Err() != nil || errors.Is(over.cause, errWrongToken) {
			return nil //nolint:nilerr // Run reports a revoked token, whichever call found it out.
		}
		switch code := closeCode(over.cause); {
		case code == closeWrongToken:
			s.client.revoke()
			return errWrongToken
		case code == closeWrongShard, code == closeShardingRequired:
			refusedCount = info.Shards
		case code == closeDisallowedIntents && s.intents != basicIntents:
			s.log.Warn(intentAdvice)
			s.intents = basicIntents
		case code != 0:
			return fmt.Errorf("this version of Xobot no longer suits Discord's gateway (code %d): upgrade it", code)
		}
		if !s.pauseBeforeReconnect(ctx, s.log, &pauses, over) {
			return nil
		}
	}
}

const intentAdvice = "plain messages such as h8 will not be seen; slash commands, buttons, mentions and replies work. " +
	"To change that, switch on Message Content Intent on the Bot page at " + developerPortal + " and restart"

// runShards returns when ctx ends, or the gateway closes any shard with a code that another try would not fix.
func (s *supervisor) runShards(ctx context.Context, info discordgo.GatewayBotResponse) disconnect {
	if info.Shards > 1 {
		s.log.Info("sharding", "shards", info.Shards)
	}
	started := time.Now()
	all := newShardStatus(s.inbox, info.Shards)
	s.shardStatus.Store(all)
	group, ctx := errgroup.WithContext(ctx)
	for number := range info.Shards {
		one := &shard{
			receiver: s.newReceiver(), shardStatus: all, number: number, count: info.Shards,
			intents: s.intents, address: info.URL, mayIdentify: true,
			identifyLock: s.identifyLock(number % max(1, info.SessionStartLimit.MaxConcurrency)),
		}
		group.Go(func() error { return one.run(ctx) })
	}
	return disconnect{cause: group.Wait(), identified: true, uptime: time.Since(started)}
}

// identifyLock lets one shard at a time start a new session, among those that share one of Discord's rate limit
// buckets. It outlives the shards, since an identify that the gateway refuses counts too.
type identifyLock chan struct{}

func (s *supervisor) identifyLock(bucket int) identifyLock {
	if s.identifyLocks[bucket] == nil {
		s.identifyLocks[bucket] = make(identifyLock, 1)
	}
	return s.identifyLocks[bucket]
}

// acquire reports whether it got the lock before ctx ended. If so, release must follow.
func (l identifyLock) acquire(ctx context.Context) bool {
	select {
	case l <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

// release frees the lock once gap has passed.
func (l identifyLock) release(gap time.Duration) {
	time.AfterFunc(gap, func() { <-l })
}

// getGateway asks Discord for the gateway's address and the number of shards, which also tests the token. It fails
// unless enough of the day's identifies are left: for every shard if forAll, or else for one.
func (p *platform) getGateway(ctx context.Context, forAll bool) (discordgo.GatewayBotResponse, error) {
	var info discordgo.GatewayBotResponse
	err := p.client.do(ctx, request{method: http.MethodGet, url: discordgo.EndpointGatewayBot, result: &info, vital: true})
	if err != nil {
		return info, err
	}
	info.Shards = max(1, info.Shards)
	needed := 1
	if forAll {
		needed = info.Shards
	}
	if limit := info.SessionStartLimit; limit.Total > 0 && limit.Remaining-needed < spareIdentifies {
		return info, fmt.Errorf("the bot has signed in too often today, and Discord would reset its token: %w",
			&chat.RateLimitError{RetryAfter: time.Duration(limit.ResetAfter) * time.Millisecond})
	}
	return info, nil
}
