package room

import (
	"time"

	"xobot/bot/internal/store"
	"xobot/ratings"
)

// Member is a person in one room, with their rating and what Xobot knows of them there.
type Member struct {
	Room   ID
	Person PersonID
	Name   string
	// Elo is changed only by package ladder, which keeps a ledger of it.
	Elo int
	// RatedGames counts the games that moved Elo, or could have.
	RatedGames int
	// EloAssigned is set once a moderator or an imported list has given the rating.
	EloAssigned bool
	// Power is what the person's games have pushed Xobot to.
	Power      ratings.Power
	XobotGames int
	// GuestPower is the power that the person has asked for, or 0 while it adapts.
	GuestPower ratings.Power
	// XobotStarts says who starts their next game with Xobot.
	XobotStarts bool
	// Seen is false for someone who has only been mentioned, and Gone is set once they have quit the community.
	Seen, Gone bool
}

// IsRanked reports whether the member has a place in the ranking by Elo.
func (m Member) IsRanked() bool { return m.RatedGames > 0 || m.EloAssigned }

// isRanked is IsRanked as the index members_by_elo has it.
const isRanked = `rated_games + elo_assigned > 0`

// StartingElo is the schema's default.
const StartingElo = 1200

// loadMembers gives members with their powers within the room's maximum.
func loadMembers(tx *store.Tx, where string, args ...any) []Member {
	return store.All(tx, func(row store.Row, m *Member) {
		row.Scan(&m.Room, &m.Person, &m.Name, &m.Elo, &m.RatedGames, &m.Power, &m.XobotGames, &m.GuestPower, &m.XobotStarts,
			&m.Seen, &m.Gone, &m.EloAssigned)
	}, `SELECT room_id, person_id, members.name, elo, rated_games, min(xobot_power, max_power), xobot_games,
		min(guest_power, max_power), xobot_starts, seen_at NOTNULL, gone, elo_assigned
		FROM members JOIN rooms ON id = room_id WHERE `+where, args...)
}

// LoadMember gives a member, or the zero Member.
func LoadMember(tx *store.Tx, in ID, person PersonID) Member {
	return append(loadMembers(tx, `room_id = ? AND person_id = ?`, in, person), Member{})[0]
}

// EloOf gives a member's rating, or 0.
func EloOf(tx *store.Tx, in ID, person PersonID) int {
	return store.Value[int](tx, `SELECT elo FROM members WHERE room_id = ? AND person_id = ?`, in, person)
}

// ElosOf gives some people's ratings in a room, in the same order. Someone who is no member has 0.
func ElosOf(tx *store.Tx, in ID, people []PersonID) []int {
	return store.Column[int](tx, `SELECT coalesce(elo, 0) FROM json_each(?) LEFT JOIN members ON room_id = ? AND person_id = value
		ORDER BY key`, store.List(people), in)
}

// AllMembers lists the members of every room.
func AllMembers(tx *store.Tx) []Member { return loadMembers(tx, `true ORDER BY room_id, person_id`) }

// Members lists a room's members.
func Members(tx *store.Tx, in ID) []Member { return loadMembers(tx, `room_id = ?`, in) }

// Memberships lists a person in each of their rooms.
func Memberships(tx *store.Tx, person PersonID) []Member {
	return loadMembers(tx, `person_id = ? ORDER BY room_id`, person)
}

// RatedMembers lists those who are ranked, the best first. With -1 for most, it gives all.
func RatedMembers(tx *store.Tx, in ID, most int) []Member {
	return loadMembers(tx, `room_id = ? AND `+isRanked+` ORDER BY elo DESC, rated_games DESC, person_id LIMIT ?`, in, most)
}

// RecentMembers lists those who have used the bot since a time, the latest first.
func RecentMembers(tx *store.Tx, in ID, since time.Time, most int) []Member {
	return loadMembers(tx, `room_id = ? AND seen_at > ? ORDER BY seen_at DESC LIMIT ?`, in, since, most)
}

// EloRank gives a rating's place among a room's rated members. Equal ratings share a place.
func EloRank(tx *store.Tx, in ID, elo int) int {
	return 1 + store.Value[int](tx, `SELECT count(*) FROM members WHERE room_id = ? AND `+isRanked+` AND elo > ?`, in, elo)
}

// AddToRating changes a member's Elo and their count of rated games.
func AddToRating(tx *store.Tx, in ID, person PersonID, elo, games int) {
	tx.Exec(`UPDATE members SET elo = elo + ?, rated_games = rated_games + ? WHERE room_id = ? AND person_id = ?`,
		elo, games, in, person)
}

// MarkEloAssigned sets a member's EloAssigned.
func MarkEloAssigned(tx *store.Tx, in ID, person PersonID) {
	tx.Exec(`UPDATE members SET elo_assigned = 1 WHERE room_id = ? AND person_id = ? AND NOT elo_assigned`, in, person)
}

// RoomsWithNewName lists the rooms in which a person has arrived or changed their name, since SetNameChecked.
func RoomsWithNewName(tx *store.Tx, person PersonID) []ID {
	return store.Column[ID](tx, `SELECT room_id FROM members INDEXED BY members_with_new_name
		WHERE person_id = ? AND name_is_new AND seen_at NOTNULL`, person)
}

// SetNameChecked takes a room off a person's RoomsWithNewName.
func SetNameChecked(tx *store.Tx, in ID, person PersonID) {
	tx.Exec(`UPDATE members SET name_is_new = 0 WHERE room_id = ? AND person_id = ?`, in, person)
}

// SetNamesUnchecked puts a room on the RoomsWithNewName of all its members.
func SetNamesUnchecked(tx *store.Tx, in ID) {
	tx.Exec(`UPDATE members SET name_is_new = 1 WHERE room_id = ?`, in)
}

// SetXobotPower records what a person's games with Xobot, so many in all, have pushed its power to.
func SetXobotPower(tx *store.Tx, in ID, person PersonID, power ratings.Power, games int) {
	tx.Exec(`UPDATE members SET xobot_power = ?, xobot_games = ? WHERE room_id = ? AND person_id = ?`, power, games, in, person)
}

// SetGuestPower fixes the power for a person's games with Xobot, or with 0 lets it adapt again.
func SetGuestPower(tx *store.Tx, in ID, person PersonID, power ratings.Power) {
	tx.Exec(`UPDATE members SET guest_power = ? WHERE room_id = ? AND person_id = ?`, power, in, person)
}

// SetXobotStarts says who starts a person's next game with Xobot.
func SetXobotStarts(tx *store.Tx, in ID, person PersonID, starts bool) {
	tx.Exec(`UPDATE members SET xobot_starts = ? WHERE room_id = ? AND person_id = ?`, starts, in, person)
}

// EnsureMember makes a person a member under another's name and guest power, and reports whether they were none.
func EnsureMember(tx *store.Tx, in ID, person PersonID, like Member) (created bool) {
	return tx.Exec(`INSERT OR IGNORE INTO members (room_id, person_id, name, guest_power)
		SELECT ?, ?, name, guest_power FROM members WHERE room_id = ? AND person_id = ?`, in, person, like.Room, like.Person) > 0
}

// MergeMembers adds one member's gains and counts to another's, and erases the first. takePower says whose power
// for Xobot survives, and that power is returned.
func MergeMembers(tx *store.Tx, from, into Member, takePower bool) ratings.Power {
	power := store.Value[ratings.Power](tx, `UPDATE members SET elo = members.elo + o.elo - ?6,
		rated_games = members.rated_games + o.rated_games, xobot_games = members.xobot_games + o.xobot_games,
		xobot_power = iif(?5, o.xobot_power, members.xobot_power), xobot_starts = iif(?5, o.xobot_starts, members.xobot_starts),
		elo_assigned = members.elo_assigned OR o.elo_assigned,
		seen_at = coalesce(max(members.seen_at, o.seen_at), members.seen_at, o.seen_at)
		FROM (SELECT * FROM members WHERE room_id = ?3 AND person_id = ?4) AS o
		WHERE members.room_id = ?1 AND members.person_id = ?2 RETURNING xobot_power`,
		into.Room, into.Person, from.Room, from.Person, takePower, StartingElo)
	EraseMember(tx, from)
	return power
}

// EraseMember deletes a member, and with that all that the ladder holds of them.
func EraseMember(tx *store.Tx, m Member) {
	tx.Exec(`DELETE FROM members WHERE room_id = ? AND person_id = ?`, m.Room, m.Person)
}

// RoomsOf lists the Lobby and the rooms in which a person has used the bot and still is.
func RoomsOf(tx *store.Tx, person PersonID, most int) []ID {
	return store.Column[ID](tx, `SELECT ? UNION SELECT room_id FROM members WHERE person_id = ? AND seen_at NOTNULL AND NOT gone
		ORDER BY 1 LIMIT ?`, Lobby, person, most)
}
