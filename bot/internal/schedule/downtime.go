package schedule

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/store"
)

// Resumed is fired when a network, or some of it, can be served again. Whatever has waited on it is owed the time between.
const Resumed env.Hook[Downtime] = "resumed"

// WentOffline is fired when a platform, or one of its shards, has gone offline.
const WentOffline env.Hook[chat.Network] = "went offline"

// Downtime is a time, up to now, in which a network could not be served.
type Downtime struct {
	Network chat.Network
	// Since is for the whole network, and zero if only a shard was down. Shards has the communities whose shard was.
	Since  time.Time
	Shards map[chat.CommunityID]time.Time
}

// Began gives when the downtime began for a community, or false if that had none.
func (d Downtime) Began(community chat.CommunityID) (time.Time, bool) {
	if since, down := d.Shards[community]; down && (d.Since.IsZero() || since.Before(d.Since)) {
		return since, true
	}
	return d.Since, !d.Since.IsZero()
}

// SetShardOffline records that the shard of some communities has been down since a time, unless that is known already.
func SetShardOffline(tx *store.Tx, network chat.Network, communities []chat.CommunityID, since time.Time) {
	for _, community := range communities {
		tx.Exec(`INSERT OR IGNORE INTO shard_outages (network, community, since) VALUES (?, ?, ?)`, network, community, since)
	}
}

// EndShardOutages records that some communities are served again, and gives since when those of them were not.
func EndShardOutages(tx *store.Tx, network chat.Network, ended func(chat.CommunityID) bool) map[chat.CommunityID]time.Time {
	began := map[chat.CommunityID]time.Time{}
	for _, community := range store.Column[chat.CommunityID](tx, `SELECT community FROM shard_outages WHERE network = ?`, network) {
		if ended(community) {
			began[community] = store.Value[time.Time](tx,
				`DELETE FROM shard_outages WHERE network = ? AND community = ? RETURNING since`, network, community)
		}
	}
	return began
}

// OfflineSince gives when a community's events stopped coming, or false if they are coming.
func OfflineSince(tx *store.Tx, network chat.Network, community chat.CommunityID) (time.Time, bool) {
	since := store.Value[time.Time](tx,
		`SELECT min(since) FROM (SELECT alive_at AS since FROM networks WHERE name = ?1 AND NOT online
		UNION ALL SELECT since FROM shard_outages WHERE network = ?1 AND community = ?2)`, network, community)
	return since, !since.IsZero()
}

// AddStall records that the event loop has been kept from its work for a time. A stall is too short and too common to
// be worth visiting every game for, so it only adds to a total, and each game takes its share when it is next looked at.
func AddStall(tx *store.Tx, length time.Duration) {
	tx.Exec(`UPDATE stalls SET total = total + ?`, length)
}

// Stalled gives the total of all stalls.
func Stalled(tx *store.Tx) time.Duration {
	return store.Value[time.Duration](tx, `SELECT total FROM stalls`)
}
