package table

import (
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// IsPublic reports whether a room's pages may show the game to anyone. It must be one that is kept, or a rated one between people
// that is going on. One by a link is left out like a hidden or a locked one, since it was arranged outside the room.
func (t *Table) IsPublic() bool {
	kept := t.Recorded || t.Match.ID != 0
	return t.Game != nil && !t.Hidden && !t.Locked && !t.ByLink && (kept || t.Stage == Live && t.Rated && !t.WithXobot())
}

// PublicGames is a list of a room's games that are public.
type PublicGames struct {
	Room room.ID
	// Without has the people whose games are left out.
	Without []room.PersonID
	Most    int
}

// These are conditions on the SQL table tables, with the fields of PublicGames as ?1 to ?3. An index has publicAndOver.
const (
	openToAll     = `NOT hidden AND NOT locked AND NOT by_link`
	publicAndOver = `state = 'over' AND (recorded OR match_id != 0) AND ` + openToAll
	inPublicList  = ` AND room_id = ?1 AND NOT EXISTS (SELECT 1 FROM players p WHERE p.table_id = tables.id
		AND +p.person_id IN (SELECT value FROM json_each(?2))) ORDER BY id DESC LIMIT ?3`
)

// Live lists those between people that are going on, the newest first.
func (g PublicGames) Live(tx *store.Tx) []ID {
	return store.Column[ID](tx, `SELECT id FROM tables WHERE state IN ('waiting', 'live') AND state = 'live'
		AND (rated OR match_id != 0) AND `+openToAll+inPublicList, g.Room, store.List(append(g.Without, room.Xobot)), g.Most)
}

// Over lists those between people that have ended, the newest first.
func (g PublicGames) Over(tx *store.Tx) []ID {
	return store.Column[ID](tx, `SELECT id FROM tables INDEXED BY tables_for_club_pages WHERE `+publicAndOver+inPublicList,
		g.Room, store.List(append(g.Without, room.Xobot)), g.Most)
}

// Of lists those of one person that have ended, with Xobot too, the newest first.
func (g PublicGames) Of(tx *store.Tx, person room.PersonID) []ID {
	return store.Column[ID](tx, `SELECT id FROM players CROSS JOIN tables ON id = table_id WHERE person_id = ?4 AND `+
		publicAndOver+inPublicList, g.Room, store.List(g.Without), g.Most, person)
}
