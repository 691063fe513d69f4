package puzzle

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// mergePeople gives one person's puzzles to another; of two ratings, the one with more tries survives. If the
// other is room.Former their boards are taken down, and the rest goes with the person.
func mergePeople(s command.Scope, m feature.PersonMerge) {
	from, into := m.From, m.Into
	if into == room.Former {
		for _, view := range boardsOf(s.Tx, from, false) {
			view.Withdraw(s.Env)
		}
		return
	}
	// A board's buttons are for the person that it was made for.
	for _, view := range boardsOf(s.Tx, from, true) {
		view.Refresh(s.Env)
	}
	if gone, kept := loadRating(s.Tx, from), loadRating(s.Tx, into); gone.tried > 0 {
		if gone.tried > kept.tried {
			kept.elo = gone.elo
		}
		rating{kept.elo, kept.tried + gone.tried, kept.solved + gone.solved}.save(s.Tx, into)
	}
	const seenByOther = `UPDATE attempts SET stake = ? WHERE state = ? AND person_id = ?
		AND puzzle_id IN (SELECT puzzle_id FROM puzzles_seen WHERE person_id = ?)`
	s.Tx.Exec(seenByOther, unrated, solving, from, into)
	s.Tx.Exec(seenByOther, unrated, solving, into, from)
	s.Tx.Exec(`UPDATE OR IGNORE puzzles_seen SET person_id = ? WHERE person_id = ?`, into, from)
	s.Tx.Exec(`UPDATE OR IGNORE attempts SET person_id = ? WHERE person_id = ?`, into, from)
}

// mergeRooms moves one room's puzzles to another, whose daily puzzle stands.
func mergeRooms(s command.Scope, m feature.RoomMerge) {
	from, into := m.From, m.Into
	stopDaily(s.Tx, from)
	s.Tx.Exec(`DELETE FROM daily_puzzles WHERE room_id = ?`, from)
	s.Tx.Exec(`UPDATE OR IGNORE puzzles SET room_id = ? WHERE room_id = ?`, into, from)
	s.Tx.Exec(`DELETE FROM puzzles WHERE room_id = ?`, from)
	trim(s.Tx, into)
}

// restyle gives the speaker's open puzzle in this chat their new look.
func restyle(_ command.Scope, c *command.Call) {
	for _, view := range boardsOf(c.Tx, c.Person, true) {
		if view.Chat == c.Chat.ID {
			view.Refresh(c.Env)
		}
	}
}

func boardsOf(tx *store.Tx, person room.PersonID, onlyOpen bool) (views []outbox.View) {
	for _, id := range store.Column[attemptID](tx, `SELECT id FROM attempts WHERE person_id = ? AND (state = ? OR NOT ?)`, person, solving, onlyOpen) {
		views = append(views, attemptView.Of(tx, id)...)
	}
	return views
}
