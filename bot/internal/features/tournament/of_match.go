package tournament

import (
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
)

// OfMatch is a table.TournamentOf.
func OfMatch(tx *store.Tx, match table.MatchID) int64 {
	return store.Value[int64](tx, `SELECT tournament_id FROM matches WHERE id = ?`, match)
}
