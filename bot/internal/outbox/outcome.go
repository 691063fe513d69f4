package outbox

import (
	"errors"

	"xobot/bot/chat"
	"xobot/bot/internal/ops/metrics"
)

// Outcome says where a delivery was made, and how it went.
func (d *Delivery) Outcome() (chat.Network, metrics.Outcome) {
	switch _, limited := errors.AsType[*chat.RateLimitError](d.err); {
	case d.err == nil:
		return d.to.Network, metrics.OK
	case limited:
		return d.to.Network, metrics.RateLimited
	case d.hopeless():
		return d.to.Network, metrics.Refused
	default:
		return d.to.Network, metrics.Failed
	}
}
