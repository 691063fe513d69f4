package discord

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"xobot/adapters/internal/wait"
)

// The close codes that call for more than another try.
const (
	closeWrongToken        = 4004
	closeWrongSequence     = 4007
	closeSessionTimedOut   = 4009
	closeWrongShard        = 4010
	closeShardingRequired  = 4011
	closeWrongVersion      = 4012
	closeWrongIntents      = 4013
	closeDisallowedIntents = 4014
)

const (
	// steadyUptime is how long a connection must last for the pauses to start afresh.
	steadyUptime = 2 * time.Minute
	// The pause grows to maxPause, or to maxFreePause while attempts cost no identify.
	maxPause     = 10 * time.Minute
	maxFreePause = 30 * time.Second
	// maxResumes is how many connections in a row may fail before their session is given up.
	maxResumes = 7
)

// shard keeps one of the bot's gateway sessions connected.
type shard struct {
	*receiver
	shardStatus   *shardStatus
	number, count int
	intents       discordgo.Intent
	identifyLock  identifyLock
	// address is where a new session begins. mayIdentify is set from the supervisor's check of the day's identifies
	// until the first connection, which need not check again.
	address     string
	mayIdentify bool
	session     session
}

// session outlives its connections for as long as it can be resumed. The zero value is none.
type session struct {
	id, address string
	sequence    int64
	// failures counts the connections since the last that came online.
	failures int
}

// disconnect says how a connection ended.
type disconnect struct {
	cause error
	// identified is whether it cost an identify.
	identified bool
	uptime     time.Duration
}

// run returns when ctx ends, or with a close code that the supervisor has to handle.
func (s *shard) run(ctx context.Context) error {
	pauses := reconnectBackoff{first: s.waits.reconnect}
	for {
		over := s.connect(ctx)
		if ctx.Err() != nil || errors.Is(over.cause, errWrongToken) {
			return over.cause
		}
		s.session.failures++
		if s.session.failures > maxResumes {
			s.session = session{}
		}
		switch closeCode(over.cause) {
		case closeWrongToken, closeWrongShard, closeShardingRequired, closeWrongVersion, closeWrongIntents, closeDisallowedIntents:
			return over.cause
		case closeWrongSequence, closeSessionTimedOut:
			s.session = session{}
		}
		if !s.pauseBeforeReconnect(ctx, s.log.With("shard", s.number), &pauses, over) {
			return ctx.Err()
		}
	}
}

func (s *shard) connect(ctx context.Context) disconnect {
	if s.session.id != "" {
		return s.runConnection(ctx, s.session.address, func() {})
	}
	if !s.identifyLock.acquire(ctx) {
		return disconnect{cause: ctx.Err()}
	}
	gap := time.Duration(0)
	release := sync.OnceFunc(func() { s.identifyLock.release(gap) })
	defer release()
	if !s.mayIdentify {
		info, err := s.getGateway(ctx, false)
		if err != nil {
			return disconnect{cause: err}
		}
		s.address = info.URL
	}
	s.mayIdentify = false
	gap = s.waits.identify
	over := s.runConnection(ctx, s.address, release)
	if !over.identified {
		gap = 0
	}
	return over
}

func closeCode(err error) int {
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		return closed.Code
	}
	return 0
}

// pauseBeforeReconnect logs why a connection is over and pauses. It reports false if ctx ended first.
func (p *platform) pauseBeforeReconnect(ctx context.Context, log *slog.Logger, pauses *reconnectBackoff, over disconnect) bool {
	pause := pauseAfter(over.cause, pauses.next(over))
	level := log.Warn
	if over.uptime >= steadyUptime || closeCode(over.cause) == closeDisallowedIntents {
		level = log.Info // Discord moves every bot now and then.
	}
	level("not connected; trying again", "in", pause.Round(time.Millisecond), "cause", p.client.redact(over.cause))
	return wait.Sleep(ctx, pause)
}

// reconnectBackoff gives the pauses between connections, which double and have jitter. It is not a wait.Backoff
// because its limit depends on whether the last attempt cost an identify.
type reconnectBackoff struct {
	first, last time.Duration
}

func (b *reconnectBackoff) next(over disconnect) time.Duration {
	if over.uptime >= steadyUptime {
		b.last = 0
	}
	limit := maxFreePause
	if over.identified {
		limit = maxPause
	}
	b.last = min(max(2*b.last, b.first), max(limit, b.last))
	pause := min(b.last, limit)
	return pause + rand.N(pause/4+1)
}
