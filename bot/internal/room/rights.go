package room

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/store"
)

// IsModerator reports whether a speaker, who holds some roles, is on the room's list or has its role.
func IsModerator(tx *store.Tx, s Speaker, roles []chat.RoleID) bool {
	role := ModeratorRole(tx, s.Chat)
	return role != "" && slices.Contains(roles, role) || slices.Contains(Moderators(tx, s.Room), s.Person)
}

// ModeratorRole gives the role that makes moderators in a chat's community, or "".
func ModeratorRole(tx *store.Tx, in Chat) chat.RoleID {
	return store.Value[chat.RoleID](tx, `SELECT moderator_role FROM communities WHERE network = ? AND key = ?`,
		in.Network, in.Community)
}

// SetModeratorRole sets what ModeratorRole gives.
func SetModeratorRole(tx *store.Tx, in Chat, role chat.RoleID) {
	tx.Exec(`UPDATE communities SET moderator_role = ? WHERE network = ? AND key = ?`, role, in.Network, in.Community)
}

// ListModerator puts a person on a room's list of moderators, or takes them off it.
func ListModerator(tx *store.Tx, in ID, person PersonID, listed bool) {
	tx.Exec(`DELETE FROM moderators WHERE room_id = ? AND person_id = ?`, in, person)
	tx.Exec(`INSERT INTO moderators (room_id, person_id) SELECT ?, ? WHERE ?`, in, person, listed)
}

// Moderators gives the people whom a room has listed as moderators.
func Moderators(tx *store.Tx, in ID) []PersonID {
	return store.Column[PersonID](tx, `SELECT person_id FROM moderators WHERE room_id = ? ORDER BY person_id`, in)
}

// ChosenChats lists the chats of a community that its moderators have confined the bot to, if any.
func ChosenChats(tx *store.Tx, network chat.Network, community chat.CommunityID) []chat.ID {
	return store.Column[chat.ID](tx, `SELECT key FROM chats WHERE network = ? AND community = ? AND chosen`, network, community)
}

// ChooseChat adds a chat to the ChosenChats, or takes it out.
func ChooseChat(tx *store.Tx, network chat.Network, key chat.ID, chosen bool) {
	tx.Exec(`UPDATE chats SET chosen = ? WHERE network = ? AND key = ?`, chosen, network, key)
}

// IsAllowedChat reports whether the moderators let the bot answer in a chat.
func IsAllowedChat(tx *store.Tx, network chat.Network, place chat.Chat) bool {
	chosen := ChosenChats(tx, network, place.Community)
	return len(chosen) == 0 || slices.Contains(chosen, place.ID) || slices.Contains(chosen, place.Parent)
}

// A ban is kept under a hash of each account, so that it survives the person's being forgotten.
func accountHashes(tx *store.Tx, person PersonID) []string {
	hashes := store.Column[string](tx, `SELECT network || ':' || key FROM accounts WHERE person_id = ?`, person)
	for i, account := range hashes {
		hashes[i] = hashOfAccount(account)
	}
	return hashes
}

func hashOfAccount(account string) string {
	sum := sha256.Sum256([]byte(account))
	return hex.EncodeToString(sum[:])
}

// Ban shuts a person out of a room until a time, or for good if that is zero.
func Ban(tx *store.Tx, in ID, person PersonID, until time.Time) {
	for _, hash := range accountHashes(tx, person) {
		tx.Exec(`INSERT OR REPLACE INTO bans (account, room_id, until) VALUES (?, ?, ?)`, hash, in, until)
	}
}

// Unban lets a person back in.
func Unban(tx *store.Tx, in ID, person PersonID) {
	for _, hash := range accountHashes(tx, person) {
		tx.Exec(`DELETE FROM bans WHERE account = ? AND room_id = ?`, hash, in)
	}
}

// IsBanned reports whether any of a person's accounts is shut out of a room.
func IsBanned(tx *store.Tx, now time.Time, in ID, person PersonID) bool {
	return slices.ContainsFunc(accountHashes(tx, person), func(hash string) bool {
		return store.Value[bool](tx, `SELECT 1 FROM bans WHERE account = ? AND room_id = ? AND (until ISNULL OR until > ?)`,
			hash, in, now)
	})
}

// BannedAmong is IsBanned for many people, in two queries.
func BannedAmong(tx *store.Tx, now time.Time, in ID, people []PersonID) (banned []PersonID) {
	var owners []PersonID
	hashes := store.All(tx, func(row store.Row, hash *string) {
		owners = append(owners, 0)
		row.Scan(&owners[len(owners)-1], hash)
		*hash = hashOfAccount(*hash)
	}, `SELECT person_id, network || ':' || key FROM accounts WHERE person_id IN (SELECT value FROM json_each(?))`,
		store.List(people))
	for _, i := range store.Column[int](tx, `SELECT key FROM json_each(?) CROSS JOIN bans ON account = value
		WHERE room_id = ? AND (until ISNULL OR until > ?)`, store.List(hashes), in, now) {
		banned = append(banned, owners[i])
	}
	return banned
}
