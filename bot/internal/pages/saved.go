package pages

import "xobot/bot/internal/table"

// savedTable is a table as the writer has left it, which spares the publisher loading and replaying it after each move.
type savedTable struct {
	*table.Table
	isCommitted bool
}

// keep comes before the commit, so that what was kept earlier is gone by the time that a snapshot could be newer than it.
func (h *Hub) keep(change table.Change) *savedTable {
	h.mu.Lock()
	defer h.mu.Unlock()
	saved := new(savedTable)
	delete(h.saved, change.ID)
	if change.IsWhole && len(h.byTable[change.ID]) > 0 {
		saved.Table, h.saved[change.ID] = change.Copy(), saved
	}
	return saved
}

// takeSaved gives the tables that the writer has committed, for one round. One whose commit is under way is loaded if need be.
func (h *Hub) takeSaved() map[table.ID]*table.Table {
	h.mu.Lock()
	defer h.mu.Unlock()
	committed := make(map[table.ID]*table.Table, len(h.saved))
	for id, saved := range h.saved {
		if saved.isCommitted {
			committed[id] = saved.Table
		}
		if saved.isCommitted || len(h.byTable[id]) == 0 {
			delete(h.saved, id)
		}
	}
	return committed
}
