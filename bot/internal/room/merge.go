package room

import (
	"time"

	"xobot/bot/internal/store"
)

// MergeRooms points one room's communities at another, whose settings and moderators stand. Bans hold
// in both. The features then move their own rows, and EraseRoom comes last.
func MergeRooms(tx *store.Tx, from, into ID) {
	revokeCode(tx, RoomCode, int64(from))
	tx.Exec(`UPDATE communities SET room_id = ? WHERE room_id = ?`, into, from)
	tx.Exec(`UPDATE people SET home_room_id = ? WHERE home_room_id = ?`, into, from)
	// The longer of two bans stands: max is null if either is, and null is for good.
	tx.Exec(`INSERT INTO bans (account, room_id, until) SELECT account, ?, until FROM bans WHERE room_id = ?
		ON CONFLICT DO UPDATE SET until = max(until, excluded.until)`, into, from)
	tx.Exec(`DELETE FROM bans WHERE room_id = ?`, from)
	tx.Exec(`DELETE FROM moderators WHERE room_id = ?`, from)
}

// EraseRoom deletes a room that has been merged into another. It fails if any row still refers to it.
func EraseRoom(tx *store.Tx, id ID) { tx.Exec(`DELETE FROM rooms WHERE id = ? AND id != ?`, id, Lobby) }

// ShareNetwork reports whether two people have accounts on the same platform.
func ShareNetwork(tx *store.Tx, a, b PersonID) bool {
	return store.Value[bool](tx, `SELECT 1 FROM accounts a JOIN accounts b USING (network)
		WHERE a.person_id = ? AND b.person_id = ?`, a, b)
}

// MergePeople gives one person's accounts to another, whose settings win. It comes after the features
// have moved their own rows.
func MergePeople(tx *store.Tx, from, into PersonID) {
	tx.Exec(`UPDATE accounts SET person_id = ? WHERE person_id = ?`, into, from)
	tx.Exec(`UPDATE OR IGNORE preferences SET person_id = ? WHERE person_id = ?`, into, from)
	tx.Exec(`UPDATE OR IGNORE moderators SET person_id = ? WHERE person_id = ?`, into, from)
	tx.Exec(`UPDATE OR IGNORE blocks SET person_id = ?1 WHERE person_id = ?2 AND blocked_id != ?1`, into, from)
	tx.Exec(`UPDATE OR IGNORE blocks SET blocked_id = ?1 WHERE blocked_id = ?2 AND person_id != ?1`, into, from)
	tx.Exec(`UPDATE people SET home_room_id = (SELECT home_room_id FROM people WHERE id = ?)
		WHERE id = ? AND home_room_id = ?`, from, into, Lobby)
	tx.Exec(`UPDATE people SET locale = (SELECT locale FROM people WHERE id = ?) WHERE id = ? AND locale = ''`, from, into)
	erasePerson(tx, from)
}

// Forget erases a person, once the features have let go of them. It gives their private chats, which
// are left for a last message; EraseChat takes those.
func Forget(tx *store.Tx, now time.Time, person PersonID) []ChatID {
	// A ban on one account covers any that were linked to it later, also once the link is gone.
	for _, in := range store.Column[ID](tx, `SELECT DISTINCT room_id FROM bans`) {
		for _, hash := range accountHashes(tx, person) {
			var until time.Time
			if tx.First(`SELECT until FROM bans WHERE account = ? AND room_id = ? AND (until ISNULL OR until > ?)`,
				hash, in, now).Scan(&until) {
				Ban(tx, in, person, until)
			}
		}
	}
	private := store.Column[ChatID](tx, `SELECT private_chat_id FROM accounts WHERE person_id = ? AND private_chat_id NOTNULL`, person)
	erasePerson(tx, person)
	return private
}

func erasePerson(tx *store.Tx, person PersonID) {
	revokeCode(tx, PersonCode, int64(person))
	tx.Exec(`DELETE FROM people WHERE id = ?`, person)
}

// EraseChat erases a private chat, unless someone has been using it since.
func EraseChat(tx *store.Tx, id ChatID) {
	tx.Exec(`DELETE FROM chats WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM accounts WHERE private_chat_id = ?1)`, id)
}
