package fakediscord

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// limits has the times of recent calls, by bucket. Its windows slide, so that no phase of Discord's
// fixed windows is stricter.
type limits map[string][]time.Time

type limit struct {
	bucket string
	count  int
	per    time.Duration
}

// wait is how long a call must wait for room under the limit.
func (l limits) wait(within limit, now time.Time) time.Duration {
	recent := slices.DeleteFunc(l[within.bucket], func(at time.Time) bool { return now.Sub(at) >= within.per })
	l[within.bucket] = recent
	if len(recent) < within.count {
		return 0
	}
	return recent[0].Add(within.per).Sub(now)
}

// spend charges a call to the global limit, and to its route's in its channel.
func (l limits) spend(c *call) *Failure {
	global := limit{"global", 50, time.Second}
	if wait := l.wait(global, c.now); wait > 0 {
		c.headers.Set("X-RateLimit-Global", "true")
		c.headers.Set("X-RateLimit-Scope", "global")
		return &Failure{Status: http.StatusTooManyRequests, RetryAfter: wait, Global: true}
	}
	l[global.bucket] = append(l[global.bucket], c.now)
	channel := c.PathValue("channel_id")
	if channel == "" {
		return nil
	}
	own := limit{string(c.route) + channel, 5, 5 * time.Second}
	if c.route == CreateThread {
		own.count, own.per = 50, 5*time.Minute
	}
	wait := l.wait(own, c.now)
	if wait == 0 {
		l[own.bucket] = append(l[own.bucket], c.now)
	}
	reset := l[own.bucket][0].Add(own.per)
	c.headers.Set("X-RateLimit-Bucket", fmt.Sprintf("%x", crc32.ChecksumIEEE([]byte(c.route))))
	c.headers.Set("X-RateLimit-Limit", strconv.Itoa(own.count))
	c.headers.Set("X-RateLimit-Remaining", strconv.Itoa(own.count-len(l[own.bucket])))
	c.headers.Set("X-RateLimit-Reset", fmt.Sprintf("%.3f", float64(reset.UnixMilli())/1000))
	c.headers.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", reset.Sub(c.now).Seconds()))
	if wait > 0 {
		c.headers.Set("X-RateLimit-Scope", "user")
		return &Failure{Status: http.StatusTooManyRequests, RetryAfter: wait}
	}
	return nil
}
