package room

import "xobot/bot/internal/store"

// offClubPages selects the members of the room ?1 whom its pages must not name. Besides those who have asked for that, they are
// whoever may not have heard of the pages, having left or never used the bot there, and whoever has a platform's id for a name.
const offClubPages = `SELECT person_id FROM members m WHERE room_id = ?1 AND (gone OR seen_at ISNULL
	OR EXISTS (SELECT 1 FROM preferences p WHERE p.person_id = m.person_id AND p.name = ?2 AND value = ?3)
	OR m.name NOT GLOB '*[^0-9]*' AND m.name IN (SELECT key FROM accounts a WHERE a.person_id = m.person_id))`

// OffClubPages lists those whom a room's pages must not name.
func OffClubPages(tx *store.Tx, in ID) []PersonID {
	return append(store.Column[PersonID](tx, offClubPages, in, ClubPages, Off), Former)
}

// IsOffClubPages is OffClubPages for one member.
func IsOffClubPages(tx *store.Tx, in ID, person PersonID) bool {
	return store.Value[PersonID](tx, offClubPages+` AND person_id = ?4`, in, ClubPages, Off, person) != 0
}
