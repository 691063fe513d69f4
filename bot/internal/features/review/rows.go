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

const (
	expiry   schedule.Kind = "review"
	life                   = 7 * 24 * time.Hour
	mostKept               = 2000
)

// Deadlines gives the handler that forgets old reviews.
func Deadlines() command.Deadlines {
	return command.Deadlines{expiry: func(s command.Scope, id int64) error {
		discard(s.Tx, id)
		return nil
	}}
}

// keep stores a game's findings, so that turning a page costs no thinking.
func keep(s command.Scope, g *game.Game, findings analysis.Review) {
	encoded, err := json.Marshal(findings)
	if err != nil {
		s.Tx.Fail(err)
	}
	key := analysis.Key(g)
	id := store.Value[int64](s.Tx, `INSERT INTO reviews (hash, findings) VALUES (?, ?)
		ON CONFLICT DO UPDATE SET findings = excluded.findings RETURNING id`, key[:], string(encoded))
	schedule.Set(s.Tx, schedule.Deadline{Kind: expiry, Subject: id, Due: s.Now.Add(life)})
	for _, old := range store.Column[int64](s.Tx, `SELECT id FROM reviews WHERE id <= ?`, id-mostKept) {
		discard(s.Tx, old)
	}
}

func discard(tx *store.Tx, id int64) {
	tx.Exec(`DELETE FROM reviews WHERE id = ?`, id)
	schedule.Clear(tx, expiry, id)
}

func recall(tx *store.Tx, g *game.Game) (findings analysis.Review, ok bool) {
	key := analysis.Key(g)
	encoded := store.Value[string](tx, `SELECT findings FROM reviews WHERE hash = ?`, key[:])
	err := json.Unmarshal([]byte(encoded), &findings)
	return findings, err == nil
}
