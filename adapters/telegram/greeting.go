package telegram

import (
	"maps"
	"strings"
	"sync"

	"xobot/bot/chat"
)

// startLag is the most seconds by which the "/start" of a ?startgroup link follows the bot's being added.
const startLag = 60

// newGroups has the dates at which the bot was lately added to groups. Being added earns a greeting, and so would the
// "/start" that an app sends after adding the bot by a link.
type newGroups struct {
	mu    sync.Mutex
	added map[int64]int64
}

func (g *newGroups) note(m *message) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.added == nil {
		g.added = map[int64]int64{}
	}
	maps.DeleteFunc(g.added, func(_, date int64) bool { return m.Date-date > startLag })
	g.added[m.Chat.ID] = m.Date
}

// isEcho reports whether a message, whose text is given, is that second "/start".
func (g *newGroups) isEcho(m *message, text chat.Text) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	date, isNew := g.added[m.Chat.ID]
	return isNew && m.Date-date <= startLag && strings.HasPrefix(text.String(), "/start ")
}
