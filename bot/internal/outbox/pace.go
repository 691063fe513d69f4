package outbox

import (
	"time"

	"xobot/bot/chat"
)

// pace remembers the last sends under each limit. A token bucket would not do: it lets more than Count
// through in some stretches of length Per, and the platforms count exactly that.
type pace map[budget][]time.Time

type budget struct {
	network chat.Network
	limit   chat.Limit
}

// free gives the earliest time at which all the limits allow a send.
func (p pace) free(network chat.Network, limits []chat.Limit) time.Time {
	var free time.Time
	for _, limit := range limits {
		if sends := p[budget{network, limit}]; len(sends) >= limit.Count {
			if opens := sends[0].Add(limit.Per); opens.After(free) {
				free = opens
			}
		}
	}
	return free
}

func (p pace) spend(network chat.Network, limits []chat.Limit, now time.Time) {
	for _, limit := range limits {
		sends := p[budget{network, limit}]
		p[budget{network, limit}] = append(sends[max(0, len(sends)+1-limit.Count):], now)
	}
}

// forget drops budgets that hold nothing back any more. It looks at a few each time, in the map's
// random order, which is enough to keep up with spend.
func (p pace) forget(now time.Time) {
	looks := 16
	for key, sends := range p {
		if now.Sub(sends[len(sends)-1]) >= key.limit.Per {
			delete(p, key)
		}
		looks--
		if looks == 0 {
			return
		}
	}
}
