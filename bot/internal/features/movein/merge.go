package movein

import (
	"slices"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/movein/ratinglist"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// forget erases the listed names that are a person's, or that they go by, also in imports that have yet to finish.
func forget(s command.Scope, person room.PersonID) {
	s.Tx.Exec(`DELETE FROM listed_names WHERE person_id = ?`, person)
	s.Tx.Exec(`DELETE FROM arrivals WHERE person_id = ?`, person)
	for _, m := range room.Memberships(s.Tx, person) {
		key := ratinglist.Key(m.Name)
		s.Tx.Exec(`DELETE FROM listed_names WHERE room_id = ? AND key = ? AND person_id ISNULL`, m.Room, key)
		for _, id := range store.Column[int64](s.Tx, `SELECT p.id FROM imports JOIN import_parts p ON import_id = imports.id
			WHERE room_id = ?`, m.Room) {
			entries, _ := decode(store.Value[string](s.Tx, `SELECT entries FROM import_parts WHERE id = ?`, id), entriesInPart)
			if kept := slices.DeleteFunc(entries, func(e entry) bool {
				return e.person == person || e.person == 0 && ratinglist.Key(e.name) == key
			}); len(kept) < len(entries) {
				s.Tx.Exec(`UPDATE import_parts SET entries = ? WHERE id = ?`, encode(kept), id)
			}
		}
	}
}

// mergePeople finds nothing left of someone who is being forgotten.
func mergePeople(s command.Scope, m feature.PersonMerge) {
	s.Tx.Exec(`UPDATE listed_names SET person_id = ? WHERE person_id = ?`, m.Into, m.From)
	s.Tx.Exec(`UPDATE OR IGNORE arrivals SET person_id = ? WHERE person_id = ?`, m.Into, m.From)
	s.Tx.Exec(`DELETE FROM arrivals WHERE person_id = ?`, m.From)
	s.Tx.Exec(`UPDATE import_parts SET entries = substr(replace(char(10) || entries, char(10) || ?1 || char(9),
		char(10) || ?2 || char(9)), 2) WHERE instr(entries, ?1 || char(9))`, m.From, m.Into)
}

// mergeRooms keeps the joint room's own row of a name that both have listed. Each room's people may be on the other's list.
func mergeRooms(s command.Scope, m feature.RoomMerge) {
	finishDrop(s.Tx, m.From)
	finishDrop(s.Tx, m.Into)
	s.Tx.Exec(`UPDATE imports SET room_id = ? WHERE room_id = ?`, m.Into, m.From)
	s.Tx.Exec(`UPDATE OR IGNORE listed_names SET room_id = ? WHERE room_id = ?`, m.Into, m.From)
	s.Tx.Exec(`DELETE FROM listed_names WHERE room_id = ?`, m.From)
	room.SetNamesUnchecked(s.Tx, m.Into)
}
