package chat

import "context"

// Prober is a Platform whose connection can be dead for a while before it notices. The bot probes it before
// anyone loses on time.
type Prober interface {
	// Probe returns nil once the connection that carries events has delivered anything since the call began.
	// Any events before that have been submitted by then, and any outage has been reported to the Inbox.
	Probe(ctx context.Context) error
}
