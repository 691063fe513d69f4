package room

import (
	"xobot/bot/chat"
	"xobot/bot/internal/store"
)

// Moderated gives the rooms that have listed any moderators.
func Moderated(tx *store.Tx) []ID {
	return store.Column[ID](tx, `SELECT DISTINCT room_id FROM moderators ORDER BY room_id`)
}

// CommunitiesOf gives a room's communities on a network.
func CommunitiesOf(tx *store.Tx, in ID, network chat.Network) []chat.CommunityID {
	return store.Column[chat.CommunityID](tx, `SELECT key FROM communities WHERE room_id = ? AND network = ? ORDER BY key`,
		in, network)
}
