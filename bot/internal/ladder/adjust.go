package ladder

import (
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// A moderator or a list can give any rating from LowestElo to HighestElo.
const (
	LowestElo  = 100
	HighestElo = 4000
)

// ProvisionalGames is how many rated games a rating needs to be no longer provisional.
const ProvisionalGames = 10

const (
	forAssignment reason = "assigned"
	forImport     reason = "import"
)

// SetElo gives a member a rating by a row of the ledger, which is no part of any month's gain.
func SetElo(e env.Env, in room.ID, person room.PersonID, elo int) {
	member{in, person}.assign(e, elo, forAssignment)
}

// ImportElo is SetElo for a list's figure. It does nothing if that is the member's ImportedElo already, whatever they have played
// since, or if they are no member.
func ImportElo(e env.Env, in room.ID, person room.PersonID, elo int) {
	if ImportedElo(e.Tx, in, person) != elo && (member{in, person}).assign(e, elo, forImport) {
		e.Tx.Exec(`UPDATE ledger SET imported = ? WHERE id = last_insert_rowid()`, elo)
	}
}

// ImportedElo gives the figure that a list last gave a member, or 0.
func ImportedElo(tx *store.Tx, in room.ID, person room.PersonID) int {
	return store.Value[int](tx, `SELECT imported FROM ledger
		WHERE room_id = ? AND person_id = ? AND imported NOTNULL AND NOT superseded ORDER BY id DESC LIMIT 1`, in, person)
}

func (m member) assign(e env.Env, elo int, why reason) (isMember bool) {
	before := room.EloOf(e.Tx, m.room, m.person)
	if before == 0 && room.NameOf(e.Tx, m.room, m.person) == "" {
		return false
	}
	room.MarkEloAssigned(e.Tx, m.room, m.person)
	m.rate(e.Tx, elo-before, why, 0, e.Now)
	return true
}

// compareStanding is positive if a's rating is the one to survive a merge with b's, and 0 if nothing speaks for either.
func compareStanding(a, b room.Member) int {
	switch {
	case a.RatedGames != b.RatedGames:
		return a.RatedGames - b.RatedGames
	case a.EloAssigned == b.EloAssigned:
		return a.XobotGames - b.XobotGames
	case a.EloAssigned:
		return 1
	default:
		return -1
	}
}
