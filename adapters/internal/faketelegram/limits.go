package faketelegram

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"time"
)

// flood holds the times of the last minute's sends and edits in all chats.
type flood struct {
	all       []time.Time
	throttled int
}

// Throttled counts the calls that ran into a flood limit.
func (s *Server) Throttled() int {
	defer s.read()()
	return s.flood.throttled
}

// spend takes one send or edit from the budgets: 30 a second in all, one a second in a chat with bursts
// of three, and 20 a minute in a group, all its topics together.
func (s *Server) spend(in *apiChat, now time.Time) *Fault {
	if s.config.Unlimited {
		return nil
	}
	wait := max(waitFor(s.flood.all, 30, time.Second, now), waitFor(in.spent, 3, 3*time.Second, now))
	if in.isGroup() {
		wait = max(wait, waitFor(in.spent, 20, time.Minute, now))
	}
	if wait > 0 {
		s.flood.throttled++
		seconds := int(math.Ceil(wait.Seconds()))
		fault := refuse(http.StatusTooManyRequests, fmt.Sprintf("retry after %d", seconds))
		fault.RetryAfter = seconds
		return fault
	}
	stale := func(at time.Time) bool { return now.Sub(at) > time.Minute }
	s.flood.all = append(slices.DeleteFunc(s.flood.all, stale), now)
	in.spent = append(slices.DeleteFunc(in.spent, stale), now)
	return nil
}

func waitFor(spent []time.Time, count int, per time.Duration, now time.Time) time.Duration {
	if len(spent) < count {
		return 0
	}
	return spent[len(spent)-count].Add(per).Sub(now)
}
