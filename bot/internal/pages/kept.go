package pages

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/table"
)

// keptTable is a game that some page shows, as the writer has left it.
type keptTable struct {
	*table.Table
	// isCommitted is never set if the write is undone.
	isCommitted bool
}

// keep comes before the commit, so that what was kept earlier is gone by the time that anything could be newer than it.
func (h *Hub) keep(s command.Scope, write table.Write) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.kept, write.ID)
	if write.Saved != nil && write.Saved.Stage == table.Live && len(h.byTable[write.ID]) > 0 {
		kept := &keptTable{Table: write.Saved.Copy()}
		h.kept[write.ID] = kept
		h.afterCommit(s.Env, func() { kept.isCommitted = true })
	}
}

func (h *Hub) recall(_ command.Scope, recall *table.Recall) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if kept := h.kept[recall.ID]; kept != nil && kept.isCommitted {
		recall.Kept = kept.Table
	}
}

// dropKept forgets every table now, and again after the commit, since one may be saved meanwhile that was loaded before.
func (h *Hub) dropKept(s command.Scope) {
	h.mu.Lock()
	defer h.mu.Unlock()
	clear(h.kept)
	h.afterCommit(s.Env, func() { clear(h.kept) })
}
