package pages

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/table"
)

// Feature gives the listeners by which the hub hears of changes. They are to come before any other feature's, so that none of
// those is given a kept table after a merge.
func (h *Hub) Feature() feature.Feature {
	return feature.Feature{Listeners: []feature.Listener{
		feature.After(table.Changed, h.tableChanged),
		feature.After(table.Written, h.keep),
		feature.After(table.Recalling, h.recall),
		feature.After(table.CheckingPage, func(_ command.Scope, check *table.PageCheck) {
			h.mu.Lock()
			defer h.mu.Unlock()
			check.InSight = h.hasInSight(check.Person, check.Table)
		}),
		feature.After(feature.Said, h.said),
		feature.After(feature.PagesOutdated, h.personChanged),
		feature.After(signin.SigningOut, h.noteSigningOut),
		feature.After(signin.Ended, h.personChanged),
		feature.After(feature.Expelled, func(s command.Scope, x feature.Expulsion) { h.personChanged(s, x.Person) }),
		feature.After(feature.MemberLeft, func(s command.Scope, left feature.Departure) { h.personChanged(s, left.Person) }),
		feature.After(feature.RoomsMerged, func(s command.Scope, _ feature.RoomMerge) { h.dropKept(s); h.rightsChanged(s, h.all) }),
		feature.After(feature.ChatMoved, func(s command.Scope, _ feature.ChatMove) { h.dropKept(s); h.rightsChanged(s, h.all) }),
		feature.After(feature.PeopleMerged, func(s command.Scope, _ feature.PersonMerge) { h.dropKept(s) }),
		feature.After(schedule.WentOffline, func(s command.Scope, _ chat.Network) {
			h.afterCommit(s.Env, func() {
				for _, p := range h.all() {
					h.outdate(p, false)
				}
			})
		}),
	}}
}

// afterCommit has an effect run under the lock, once the transaction has committed.
func (h *Hub) afterCommit(e env.Env, effect func()) { e.Tx.AfterCommit(func() { h.withBatch(effect) }) }

// withBatch has an effect run under the lock at the end of the writer's batch, which is a second away at most.
func (h *Hub) withBatch(effect func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.effects = append(h.effects, effect)
}

// Committed takes in all that a batch has done at once, so that a move and its answer cost a page one update.
func (h *Hub) Committed() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, effect := range h.effects {
		effect()
	}
	h.effects, h.rightsChanging = nil, false
}

func (h *Hub) personChanged(s command.Scope, person room.PersonID) {
	h.rightsChanged(s, func() []*Page { return h.byPerson[person] })
}

// rightsChanged has the rest of the batch trust no profile, and some pages look theirs up after it.
func (h *Hub) rightsChanged(s command.Scope, affected func() []*Page) {
	h.mu.Lock()
	h.rightsChanging = true
	h.mu.Unlock()
	h.afterCommit(s.Env, func() { h.outdateAll(affected()) })
}

func (h *Hub) tableChanged(s command.Scope, t *table.Table) {
	id, players, in := t.ID, [...]room.PersonID{t.Host.Person, t.Guest.Person}, t.Room
	isMove := t.Stage == table.Live && t.Since.Before(s.Now)
	// Whoever has just moved can wait, since their page shows that already. Their answer comes next in line.
	var hasMoved room.PersonID
	if isMove {
		hasMoved = t.OpponentOf(t.Mover().Person).Person
	}
	h.afterCommit(s.Env, func() {
		for _, person := range players {
			for _, p := range h.byPerson[person] {
				p.mustLookUp = p.mustLookUp || !isMove
				h.outdate(p, p.shownTable() == id && person != hasMoved)
			}
		}
		for _, p := range h.byTable[id] {
			p.mustLookUp = p.mustLookUp || !isMove
			h.outdate(p, false)
		}
		if !isMove {
			h.outdateLobbies(in)
		}
	})
}

// A room's lobbies are updated together, after a pause that grows with their number, which bounds their share of a core.
const lobbyPause, lobbyPauseForEach = 300 * time.Millisecond, 20 * time.Millisecond

func (h *Hub) outdateLobbies(in room.ID) {
	if len(h.lobbies[in]) == 0 || h.lobbyDue[in] {
		return
	}
	h.lobbyDue[in] = true
	time.AfterFunc(lobbyPause+time.Duration(len(h.lobbies[in]))*lobbyPauseForEach, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.lobbyDue, in)
		h.outdateAll(h.lobbies[in])
	})
}

// said leaves it to the publisher to keep a remark from those who may not hear it.
func (h *Hub) said(s command.Scope, remark *feature.Remark) {
	h.mu.Lock()
	for _, p := range h.byTable[remark.Table] {
		remark.OnPages = remark.OnPages || p.visitor.Person != remark.By.Person
	}
	h.mu.Unlock()
	h.afterCommit(s.Env, func() {
		for _, p := range h.byTable[remark.Table] {
			if len(p.inbox.remarks) < mostWaiting {
				p.inbox.remarks = append(p.inbox.remarks, *remark)
			}
			h.outdate(p, false)
		}
	})
}
