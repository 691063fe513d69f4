package dispatch

import (
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
)

// chatMerged brings what was shown in a chat that is gone to the one that has taken its place. The chat's row stays, since
// messages may still be on their way to it.
func (r *request) chatMerged(e env.Env) {
	gone := room.FindChat(e.Tx, r.network, r.event.Chat.ID)
	into := room.EnsureChat(e.Tx, r.network, *r.event.Moved).ID
	if gone != 0 && gone != into && outbox.MergeChat(e, gone, into) {
		feature.ChatMoved.Fire(e, feature.ChatMove{Chat: into, Duplicate: gone})
		feature.ChatRestored.Fire(e, []room.ChatID{into})
	}
}
