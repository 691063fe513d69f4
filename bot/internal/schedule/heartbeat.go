package schedule

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/store"
)

// AllOffline marks every network as offline since its last heartbeat, as is so when the bot starts.
func AllOffline(tx *store.Tx) { tx.Exec(`UPDATE networks SET online = 0`) }

// Beat records that the online networks are so at this time. Where nothing waits on a network, nobody
// could be owed time, and the disk is left alone.
func Beat(tx *store.Tx, now time.Time) {
	tx.Exec(`UPDATE networks SET alive_at = ? WHERE online
		AND EXISTS (SELECT 1 FROM deadlines WHERE network = name AND network != '')`, now)
}

// SetOnline records that a network is online from this time.
func SetOnline(tx *store.Tx, network chat.Network, now time.Time) {
	tx.Exec(`INSERT OR REPLACE INTO networks (name, online, alive_at) VALUES (?, 1, ?)`, network, now)
}

// SetOffline records that a network has been offline since a time.
func SetOffline(tx *store.Tx, network chat.Network, since time.Time) {
	tx.Exec(`UPDATE networks SET online = 0, alive_at = ? WHERE name = ? AND online`, since, network)
}

// Status says whether a network is online, and when it was last known to be.
func Status(tx *store.Tx, network chat.Network) (online bool, aliveAt time.Time) {
	tx.First(`SELECT online, alive_at FROM networks WHERE name = ?`, network).Scan(&online, &aliveAt)
	return online, aliveAt
}

// LastAlive gives the latest heartbeat of any network, or the zero time.
func LastAlive(tx *store.Tx) time.Time {
	return store.Value[time.Time](tx, `SELECT max(alive_at) FROM networks`)
}

// Networks lists the platforms that the database has served.
func Networks(tx *store.Tx) []chat.Network {
	return store.Column[chat.Network](tx, `SELECT name FROM networks`)
}

// Resumed is fired when a network can be served again. Whatever has waited on it is owed the time between.
const Resumed env.Hook[Downtime] = "resumed"

// Downtime is a time, up to now, in which a network could not be served.
type Downtime struct {
	Network chat.Network
	Since   time.Time
}
