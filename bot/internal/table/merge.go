package table

import (
	"slices"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
)

// CannotMerge reports whether two people are at one table, or have too many games between them to be one.
func CannotMerge(e env.Env, a, b room.PersonID) bool {
	games := Of(e, a, Live)
	return len(games)+len(Of(e, b, Live)) > MostGames ||
		slices.ContainsFunc(append(games, Of(e, a, Waiting)...), func(t *Table) bool { return t.Seats(b) })
}

// MergePeople gives one person's places at tables to another, who may be room.Former.
func MergePeople(tx *store.Tx, from, into room.PersonID) {
	tx.Exec(`UPDATE players SET person_id = ? WHERE person_id = ?`, into, from)
	if into.IsReal() {
		tx.Exec(`UPDATE OR IGNORE visitors SET person_id = ? WHERE person_id = ?`, into, from)
		tx.Exec(`DELETE FROM visitors WHERE person_id = ?1
			AND EXISTS (SELECT 1 FROM players WHERE table_id = visitors.table_id AND person_id = ?1)`, into)
		tx.Exec(`UPDATE aborts SET person_id = ? WHERE person_id = ?`, into, from)
	}
}

// ForgetHandles takes a person out of the challenges that name them by a handle.
func ForgetHandles(e env.Env, person room.PersonID) {
	for _, network := range schedule.Networks(e.Tx) {
		named := room.Speaker{Person: person, Handle: room.Handle(e.Tx, network, person), Chat: room.Chat{Network: network}}
		for _, t := range loadAll(e, `SELECT id FROM tables WHERE guest_handle = ? AND guest_handle != ''`, named.Handle) {
			if t.IsFor(named) {
				// As its guest, they are then expelled and forgotten like any other.
				t.Guest.Person, t.GuestHandle = person, ""
				t.Save()
			}
		}
	}
}

// MergeRooms moves one room's tables to another.
func MergeRooms(tx *store.Tx, from, into room.ID) {
	tx.Exec(`UPDATE tables SET room_id = ? WHERE room_id = ?`, into, from)
}

// MergeChats has those who play in one chat play in another.
func MergeChats(tx *store.Tx, from, into room.ChatID) {
	tx.Exec(`UPDATE players SET chat_id = ? WHERE chat_id = ?`, into, from)
}
