package telegram

import (
	"time"

	"xobot/bot/chat"
)

// SetAdminListTTL changes how long a platform that is not yet running caches a list of admins.
func SetAdminListTTL(p chat.Platform, life time.Duration) { p.(*platform).adminListTTL = life }

// SetLookupWaits changes how long a platform that is not yet running waits for an answer about a
// group, and how long other chats wait with it.
func SetLookupWaits(p chat.Platform, timeout, waitLimit time.Duration) {
	p.(*platform).lookupTimeout, p.(*platform).lookupSharedWait = timeout, waitLimit
}

// SetSlowPoll changes how long a poll may take before it counts as an outage.
func SetSlowPoll(p chat.Platform, limit time.Duration) { p.(*platform).slowPoll = limit }
