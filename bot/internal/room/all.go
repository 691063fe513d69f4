package room

import "xobot/bot/internal/store"

// All lists the rooms, the Lobby first.
func All(tx *store.Tx) []ID { return store.Column[ID](tx, `SELECT id FROM rooms ORDER BY id`) }
