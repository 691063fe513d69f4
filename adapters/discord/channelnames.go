package discord

import (
	"cmp"
	"sync"

	"xobot/bot/chat"
)

const maxChannelNames = 50_000

// channelNames remembers what channels were last called, since Discord does not name one that the bot may not view.
type channelNames struct {
	mu   sync.Mutex
	byID map[chat.ID]string
}

func (n *channelNames) note(c channel) {
	if c.Name == "" || c.isThread() {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.byID == nil || len(n.byID) >= maxChannelNames {
		n.byID = map[chat.ID]string{}
	}
	n.byID[chat.ID(c.ID)] = c.Name
}

// place names a channel to its moderators, by its id if there is nothing better.
func (n *channelNames) place(id chat.ID, server string) string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return "#" + cmp.Or(n.byID[id], string(id)) + " (" + server + ")"
}
