package review

import (
	"encoding/json"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/game"
	analysis "xobot/game/engine/review"
)

type reviewID int64

const (
	expiry   schedule.Kind[reviewID] = "review"
	life                             = 7 * 24 * time.Hour
	mostKept                         = 2000
)

// keep stores a game's findings, so that turning a page costs no thinking.
func keep(s command.Scope, g *game.Game, findings analysis.Review) {
	encoded, err := json.Marshal(findings)
	s.Tx.Fail(err)
	key := analysis.Key(g)
	id := store.Value[reviewID](s.Tx, `INSERT INTO reviews (hash, findings) VALUES (?, ?)
		ON CONFLICT DO UPDATE SET findings = excluded.findings RETURNING id`, key[:], string(encoded))
	expiry.Set(s.Tx, id, s.Now.Add(life))
	for _, old := range store.Column[reviewID](s.Tx, `SELECT id FROM reviews WHERE id <= ?`, id-mostKept) {
		discard(s.Tx, old)
	}
}

func discard(tx *store.Tx, id reviewID) {
	tx.Exec(`DELETE FROM reviews WHERE id = ?`, id)
	expiry.Clear(tx, id)
}

func recall(tx *store.Tx, g *game.Game) (findings analysis.Review, ok bool) {
	key := analysis.Key(g)
	encoded := store.Value[string](tx, `SELECT findings FROM reviews WHERE hash = ?`, key[:])
	err := json.Unmarshal([]byte(encoded), &findings)
	return findings, err == nil
}
