package discord

import (
	"errors"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

const (
	// callsPerSecond is Discord's 50, less a margin for uneven travel times.
	callsPerSecond = 48
	// longestReset bounds what a header can make the bot wait.
	longestReset = 24 * time.Hour
)

// limiter refuses the calls that Discord would answer with a 429, since it bans an address that earns many. It never waits.
type limiter struct {
	mu sync.Mutex
	// now is the bot's clock once it runs, so that a pause ends when the outbox expects it to.
	now func() time.Time
	// buckets has the name that Discord has given each route's bucket. Routes may share one.
	buckets map[string]string
	// closed has when each empty bucket opens again. The zero route stands for all calls.
	closed  map[route]time.Time
	sweptAt time.Time
	// recent has the times of the last second's calls.
	recent []time.Time
}

// route is a call without its ids, or its bucket's name, and the channel or server in which it is counted.
type route struct{ name, scope string }

func newLimiter() *limiter {
	return &limiter{now: time.Now, buckets: map[string]string{}, closed: map[route]time.Time{}}
}

// routeOf reports false for an interaction's calls, which are exempt.
func routeOf(r request) (route, bool) {
	path, _, _ := strings.Cut(strings.TrimPrefix(r.url, discordgo.EndpointAPI), "?")
	parts := strings.Split(path, "/")
	var scope string
	switch parts[0] {
	case "interactions", "webhooks":
		return route{}, false
	case "channels", "guilds":
		scope = parts[1]
	}
	return route{r.method + " " + strings.Join(slices.DeleteFunc(parts, isSnowflake), "/"), scope}, true
}

func (l *limiter) follow(clock chat.Clock) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.now = clock.Now
}

// time is that of the clock which the limiter follows.
func (l *limiter) time() time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.now()
}

// admit counts a call, or gives a chat.RateLimitError.
func (l *limiter) admit(r request) error {
	of, counted := routeOf(r)
	if !counted {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.now()
	l.recent = slices.DeleteFunc(l.recent, func(at time.Time) bool { return now.Sub(at) >= time.Second })
	all, own := l.closed[route{}].Sub(now), l.closed[route{l.buckets[of.name], of.scope}].Sub(now)
	// A proxy that names no buckets does the pacing itself.
	if len(l.recent) >= callsPerSecond && len(l.buckets) > 0 {
		all = max(all, l.recent[len(l.recent)-callsPerSecond].Add(time.Second).Sub(now))
	}
	switch {
	case r.vital:
	case all > 0:
		return &chat.RateLimitError{RetryAfter: all, Everywhere: true}
	case own > 0:
		return &chat.RateLimitError{RetryAfter: own}
	}
	l.recent = append(l.recent[max(0, len(l.recent)+1-callsPerSecond):], now)
	return nil
}

// learn takes in what a response says about the limits. failure is nil unless the call was refused.
func (l *limiter) learn(r request, header http.Header, failure error) {
	of, counted := routeOf(r)
	if !counted {
		return
	}
	if limit, ok := errors.AsType[*chat.RateLimitError](failure); ok && limit.Everywhere {
		l.shut(route{}, limit.RetryAfter)
	}
	bucket := header.Get("X-RateLimit-Bucket")
	if bucket == "" {
		return
	}
	l.mu.Lock()
	l.buckets[of.name] = bucket
	l.mu.Unlock()
	seconds, err := strconv.ParseFloat(header.Get("X-RateLimit-Reset-After"), 64)
	if err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		l.shut(route{bucket, of.scope}, time.Duration(min(seconds, longestReset.Seconds())*float64(time.Second)))
	}
}

func (l *limiter) shut(bucket route, pause time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.now()
	if now.Sub(l.sweptAt) >= time.Minute {
		l.sweptAt = now
		maps.DeleteFunc(l.closed, func(_ route, opens time.Time) bool { return !opens.After(now) })
	}
	if opens := now.Add(pause); opens.After(l.closed[bucket]) {
		l.closed[bucket] = opens
	}
}

func (l *limiter) isShut(bucket route) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.closed[bucket].After(l.now())
}
