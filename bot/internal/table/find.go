package table

import (
	"slices"

	"xobot/bot/internal/env"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
)

// The partial indexes serve only a query that repeats their condition, which is why some queries here name the
// stages "waiting" and "live" even where they ask for one.

func loadAll(e env.Env, query string, args ...any) (tables []*Table) {
	for _, id := range store.Column[ID](e.Tx, query, args...) {
		if t := State(e, id); t != nil {
			tables = append(tables, t)
		}
	}
	return tables
}

// Of gives a person's Live games, or the Waiting challenges by them and to them, the oldest first.
func Of(e env.Env, person room.PersonID, stage Stage) []*Table {
	return loadAll(e, `SELECT table_id FROM players INDEXED BY players_active CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND active AND state = ? ORDER BY table_id`, person, stage)
}

// IsBusy reports whether a person can begin no more games.
func IsBusy(tx *store.Tx, person room.PersonID) bool {
	return store.Value[int](tx, `SELECT count(*) FROM players INDEXED BY players_active CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND active AND state = 'live'`, person) >= MostGames
}

// Challenges gives a room's challenges, the oldest first.
func Challenges(e env.Env, in room.ID) []*Table {
	return loadAll(e, `SELECT id FROM tables WHERE room_id = ? AND state IN ('waiting', 'live') AND state = 'waiting' ORDER BY id`,
		in)
}

// Listed gives the newest few of a room's Waiting or Live tables, but for the hidden ones.
func Listed(e env.Env, in room.ID, stage Stage) []*Table {
	return loadAll(e, `SELECT id FROM tables WHERE room_id = ? AND state IN ('waiting', 'live') AND state = ? AND NOT hidden
		ORDER BY id DESC LIMIT 5`, in, stage)
}

// Count counts a room's Waiting or Live tables: all of them, and those that are not hidden.
func Count(tx *store.Tx, in room.ID, stage Stage) (all, listed int) {
	tx.First(`SELECT count(*), count(*) FILTER (WHERE NOT hidden) FROM tables
		WHERE room_id = ? AND state IN ('waiting', 'live') AND state = ?`, in, stage).Scan(&all, &listed)
	return all, listed
}

// CountLive counts the games that are going on in all rooms.
func CountLive(tx *store.Tx) int {
	return store.Value[int](tx, `SELECT count(*) FROM tables WHERE state IN ('waiting', 'live') AND state != 'waiting'`)
}

// PlayingIn lists the people who have a game or a challenge in a room.
func PlayingIn(tx *store.Tx, in room.ID) []room.PersonID {
	return store.Column[room.PersonID](tx, `SELECT DISTINCT person_id FROM tables CROSS JOIN players ON table_id = id
		WHERE room_id = ? AND state IN ('waiting', 'live')`, in)
}

// Latest gives the last game that a person began, or nil.
func Latest(e env.Env, person room.PersonID) *Table {
	return State(e, store.Value[ID](e.Tx, `SELECT id FROM (SELECT id, started_at FROM players CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND started_at NOTNULL ORDER BY table_id DESC LIMIT 20) ORDER BY started_at DESC, id DESC LIMIT 1`, person))
}

// LastFinished gives the game that ended last among a person's last few, or nil. In a private chat it may be of any room.
func LastFinished(e env.Env, s room.Speaker) *Table {
	t := State(e, store.Value[ID](e.Tx, `SELECT id FROM (SELECT id, since FROM players CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND state = 'over' AND (room_id = ? OR ?) ORDER BY table_id DESC LIMIT 20)
		ORDER BY since DESC, id DESC LIMIT 1`, s.Person, s.Room, s.Chat.Private))
	if t == nil || !s.Knows(e, t.Room) {
		return nil
	}
	return t
}

// History gives a person's last rated games in a room, the newest first.
func History(e env.Env, person room.PersonID, in room.ID, most int) []*Table {
	return loadAll(e, `SELECT table_id FROM players CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND room_id = ? AND recorded ORDER BY table_id DESC LIMIT ?`, person, in, most)
}

// AllOf lists every table that has a person as a player.
func AllOf(tx *store.Tx, person room.PersonID) []ID {
	return store.Column[ID](tx, `SELECT table_id FROM players WHERE person_id = ?`, person)
}

// AllGames lists the games that are going on or are kept, the oldest first.
func AllGames(tx *store.Tx) []ID {
	return store.Column[ID](tx, `SELECT id FROM tables WHERE started_at NOTNULL ORDER BY id`)
}

// InMatch gives a match's games in order.
func InMatch(e env.Env, match MatchID) []*Table {
	return loadAll(e, `SELECT id FROM tables WHERE match_id = ? AND match_id != 0 ORDER BY id`, match)
}

// NumbersInMatch is InMatch without loading the games.
func NumbersInMatch(tx *store.Tx, match MatchID) []ID {
	return store.Column[ID](tx, `SELECT id FROM tables WHERE match_id = ? AND match_id != 0 ORDER BY id`, match)
}

func atPosition(e env.Env, at Position) []*Table {
	return loadAll(e, `SELECT id FROM tables WHERE position = ? AND position != 0`, at.key)
}

// isLive reports whether a game is going on and, unless evenIfSeen, its mover has yet to be shown their turn.
func isLive(tx *store.Tx, id ID, evenIfSeen bool) bool {
	return store.Value[bool](tx, `SELECT 1 FROM tables WHERE id = ? AND state = 'live' AND (NOT turn_seen OR ?)`, id, evenIfSeen)
}

// IsCurrent reports whether a view shows a table that is Waiting or Live.
func IsCurrent(tx *store.Tx, v outbox.View) bool {
	return store.Value[bool](tx, `SELECT 1 FROM tables WHERE id = ? AND state IN ('waiting', 'live')`, View.Subject(v))
}

// CurrentViews gives the views that a room's Waiting and Live tables have in some chats, the oldest table first.
func CurrentViews(tx *store.Tx, of room.ID, in ...room.ChatID) []outbox.View {
	return View.Among(tx, store.Column[ID](tx, `SELECT id FROM tables WHERE room_id = ? AND state IN ('waiting', 'live')`, of), in)
}

// IsShownIn reports whether one of a chat's latest boards is of a game or challenge that is going on.
func IsShownIn(tx *store.Tx, in room.ChatID) bool {
	return slices.ContainsFunc(View.Newest(tx, in, 50), func(v outbox.View) bool { return IsCurrent(tx, v) })
}
