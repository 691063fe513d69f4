package pages

import (
	"maps"
	"slices"

	"xobot/bot/internal/table"
)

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

// takeSaved gives a round the tables that its pages show, if the writer has committed them. Each is kept for as long as a page that
// shows it is outdated.
func (h *Hub) takeSaved(drafts []*draft) map[table.ID]*table.Table {
	h.mu.Lock()
	defer h.mu.Unlock()
	committed := map[table.ID]*table.Table{}
	for _, d := range drafts {
		id := tableOf(d.place)
		if saved := h.saved[id]; saved != nil && saved.isCommitted && committed[id] == nil {
			committed[id] = saved.Copy()
		}
	}
	maps.DeleteFunc(h.saved, func(id table.ID, saved *savedTable) bool {
		isOutdated := func(p *Page) bool { return p.isOutdated }
		return len(h.byTable[id]) == 0 || saved.isCommitted && !slices.ContainsFunc(h.byTable[id], isOutdated)
	})
	return committed
}
