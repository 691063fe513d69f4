package puzzle

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// MergePeople gives one person's puzzles to another; of two ratings, the one with more tries survives. If the
// other is room.Former their boards are taken down, and the rest goes with the person.
func MergePeople(s command.Scope, from, into room.PersonID) {
	// A board's buttons are for the person that it was made for.
	for _, view := range boardsOf(s.Tx, from) {
		if into.IsReal() && view.open {
			outbox.Refresh(s.Tx, s.Now, view.chat, outbox.Update{View: view.id})
		} else if !into.IsReal() {
			outbox.Withdraw(s.Tx, s.Now, view.id)
		}
	}
	if !into.IsReal() {
		return
	}
	if gone, kept := loadStanding(s.Tx, from), loadStanding(s.Tx, into); gone.tried > 0 {
		if gone.tried > kept.tried {
			kept.rating = gone.rating
		}
		standing{kept.rating, kept.tried + gone.tried, kept.solved + gone.solved}.save(s.Tx, into)
	}
	const seenByOther = `UPDATE attempts SET stake = ? WHERE state = ? AND person_id = ?
		AND puzzle_id IN (SELECT puzzle_id FROM puzzles_seen WHERE person_id = ?)`
	s.Tx.Exec(seenByOther, unrated, solving, from, into)
	s.Tx.Exec(seenByOther, unrated, solving, into, from)
	s.Tx.Exec(`UPDATE OR IGNORE puzzles_seen SET person_id = ? WHERE person_id = ?`, into, from)
	s.Tx.Exec(`UPDATE OR IGNORE attempts SET person_id = ? WHERE person_id = ?`, into, from)
}

// MergeRooms moves one room's puzzles to another, whose daily puzzle stands.
func MergeRooms(s command.Scope, from, into room.ID) {
	stopDaily(s.Tx, from)
	s.Tx.Exec(`DELETE FROM daily_puzzles WHERE room_id = ?`, from)
	s.Tx.Exec(`UPDATE OR IGNORE puzzles SET room_id = ? WHERE room_id = ?`, into, from)
	s.Tx.Exec(`DELETE FROM puzzles WHERE room_id = ?`, from)
	trim(s.Tx, into)
}

// LookChanged gives the speaker's open puzzle in this chat their new look.
func LookChanged(c *command.Call) {
	for _, view := range boardsOf(c.Tx, c.Person) {
		if view.open && view.chat == c.Chat.ID {
			outbox.Refresh(c.Tx, c.Now, view.chat, outbox.Update{View: view.id})
		}
	}
}

type boardView struct {
	id   outbox.ViewID
	chat room.ChatID
	open bool
}

func boardsOf(tx *store.Tx, person room.PersonID) []boardView {
	return store.All(tx, func(row store.Row, v *boardView) { row.Scan(&v.id, &v.chat, &v.open) },
		`SELECT views.id, views.chat_id, state = ? FROM attempts JOIN views ON attempt_id = attempts.id WHERE person_id = ?`, solving, person)
}
