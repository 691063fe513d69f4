package table

import (
	"slices"

	"xobot/bot/internal/env"
	"xobot/bot/internal/list"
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

// PlaysPerson reports whether someone has a game going on that is not with Xobot. It loads none.
func PlaysPerson(tx *store.Tx, person room.PersonID) bool {
	return store.Value[bool](tx, `SELECT 1 FROM players AS own INDEXED BY players_active CROSS JOIN tables ON id = own.table_id
		CROSS JOIN players AS guest ON guest.table_id = id AND guest.role = 1
		WHERE own.person_id = ? AND own.active AND state = 'live' AND guest.person_id != ? LIMIT 1`, person, room.Xobot)
}

// HostedBy gives a person's own challenges, the oldest first.
func HostedBy(e env.Env, person room.PersonID) []*Table {
	return loadAll(e, `SELECT table_id FROM players INDEXED BY players_active CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND active AND role = 0 AND state = 'waiting' ORDER BY table_id`, person)
}

// Contests gives a person's live games that forbid help, but for one.
func Contests(e env.Env, person room.PersonID, except ID) []*Table {
	return loadAll(e, `SELECT table_id FROM players INDEXED BY players_active CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND active AND state = 'live' AND (rated OR match_id != 0) AND id != ? ORDER BY table_id`, person, except)
}

// IsBusy reports whether a person can begin no more games.
func IsBusy(tx *store.Tx, person room.PersonID) bool {
	return store.Value[int](tx, `SELECT count(*) FROM players INDEXED BY players_active CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND active AND state = 'live'`, person) >= MostGames
}

// These are conditions on the SQL table tables. The first takes a room as ?1.
const (
	waitingIn  = `room_id = ?1 AND state IN ('waiting', 'live') AND state = 'waiting'`
	hasNoGuest = `guest_handle = '' AND NOT EXISTS (SELECT 1 FROM players WHERE table_id = tables.id AND role = 1)`
	isOpen     = `NOT by_link AND ` + hasNoGuest
)

// ChallengesTo gives the oldest few challenges whose guest is the speaker: in any room or, by their handle, in theirs.
func ChallengesTo(e env.Env, s room.Speaker, most int) []*Table {
	return list.Filter(loadAll(e, `SELECT id FROM (
		SELECT id, room_id FROM players INDEXED BY players_active CROSS JOIN tables ON id = table_id
			WHERE person_id = ?2 AND active AND role = 1 AND state = 'waiting'
		UNION SELECT id, room_id FROM tables WHERE `+waitingIn+` AND guest_handle = ?3 AND guest_handle != ''
		) ORDER BY room_id != ?1, id LIMIT ?4`, s.Room, s.Person, s.Handle, most),
		func(t *Table) bool { return t.IsFor(s) })
}

// Inviting gives the oldest few open tables of the speaker's room to which they are invited.
func Inviting(e env.Env, s room.Speaker, most int) []*Table {
	return loadAll(e, `SELECT id FROM visitors CROSS JOIN tables ON id = table_id
		WHERE person_id = ?2 AND standing = ?3 AND `+waitingIn+` AND `+hasNoGuest+` ORDER BY id LIMIT ?4`,
		s.Room, s.Person, Invited, most)
}

// OpenTo gives the oldest few of others' open tables that admit the speaker: those that their chat shows, or else those
// that are not hidden. If none admits them, the others are one that does not.
func OpenTo(e env.Env, s room.Speaker, most int) (here, others []*Table) {
	type offer struct {
		id             ID
		hidden, admits bool
	}
	offers := store.All(e.Tx, func(row store.Row, o *offer) { row.Scan(&o.id, &o.hidden, &o.admits) },
		`SELECT id, hidden, coalesce((SELECT standing != ?3 FROM visitors WHERE table_id = tables.id AND person_id = ?2), NOT locked)
		FROM tables WHERE `+waitingIn+` AND `+isOpen+`
		AND NOT EXISTS (SELECT 1 FROM players WHERE table_id = tables.id AND person_id = ?2) ORDER BY id`, s.Room, s.Person, Kicked)
	shown := list.Map(View.Among(e.Tx, list.Map(offers, func(o offer) ID { return o.id }), []room.ChatID{s.Chat.ID}), View.Subject)
	offers = slices.DeleteFunc(offers, func(o offer) bool { return o.hidden && !slices.Contains(shown, o.id) })
	load := func(offers []offer, most int) []*Table {
		return list.Map(list.UpTo(offers, most), func(o offer) *Table { return State(e, o.id) })
	}
	admitting := list.Filter(offers, func(o offer) bool { return o.admits })
	switch inChat := list.Filter(admitting, func(o offer) bool { return slices.Contains(shown, o.id) }); {
	case len(inChat) > 0:
		return load(inChat, most), nil
	case len(admitting) > 0:
		return nil, load(admitting, most)
	default:
		return nil, load(offers, 1)
	}
}

// ListedIDs gives the Waiting or Live tables in the speaker's room, the newest first. It leaves out those that are hidden, and
// challenges between other people.
func ListedIDs(e env.Env, s room.Speaker, stage Stage) []ID {
	return store.Column[ID](e.Tx, `SELECT id FROM tables WHERE room_id = ?1 AND state IN ('waiting', 'live') AND state = ?2
		AND NOT hidden AND (state = 'live' OR `+isOpen+` OR guest_handle = ?3 AND guest_handle != ''
			OR EXISTS (SELECT 1 FROM players WHERE table_id = tables.id AND person_id = ?4))
		ORDER BY id DESC`, s.Room, stage, s.Handle, s.Person)
}

// CountWaiting counts a room's challenges.
func CountWaiting(tx *store.Tx, in room.ID) int {
	return store.Value[int](tx, `SELECT count(*) FROM tables WHERE `+waitingIn, in)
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

// LastFinished gives the game that ended last among a person's last few, or nil. In a private chat it may be of
// any room, and so may one that came about by a link.
func LastFinished(e env.Env, s room.Speaker) *Table {
	t := State(e, store.Value[ID](e.Tx, `SELECT id FROM (SELECT id, since FROM players CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND state = 'over' AND (room_id = ? OR by_link OR ?) ORDER BY table_id DESC LIMIT 20)
		ORDER BY since DESC, id DESC LIMIT 1`, s.Person, s.Room, s.Chat.Private))
	if t == nil || !t.IsKnownTo(s) {
		return nil
	}
	return t
}

// History lists a person's last rated games in a room, the newest first.
func History(tx *store.Tx, person room.PersonID, in room.ID, most int) []ID {
	return store.Column[ID](tx, `SELECT table_id FROM players CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND room_id = ? AND recorded ORDER BY table_id DESC LIMIT ?`, person, in, most)
}

// AllOf lists every table that has a person as a player.
func AllOf(tx *store.Tx, person room.PersonID) []ID {
	return store.Column[ID](tx, `SELECT table_id FROM players WHERE person_id = ?`, person)
}

// PlayersOf gives a table's host and guest, or zeros if there is no such table.
func PlayersOf(tx *store.Tx, id ID) (people [2]room.PersonID) {
	copy(people[:], store.Column[room.PersonID](tx, `SELECT person_id FROM players WHERE table_id = ? ORDER BY role`, id))
	return people
}

// AllGames lists the games that are going on or are kept, the oldest first.
func AllGames(tx *store.Tx) []ID {
	return store.Column[ID](tx, `SELECT id FROM tables WHERE started_at NOTNULL ORDER BY id`)
}

// FinishedIn lists a room's games that are over and are kept, the oldest first. It reads through every room's, so it is not for
// the writer.
func FinishedIn(tx *store.Tx, in room.ID, evenLocked bool) []ID {
	return store.Column[ID](tx, `SELECT id FROM tables WHERE room_id = ? AND state = 'over' AND started_at NOTNULL
		AND (? OR NOT locked) ORDER BY id`, in, evenLocked)
}

// TournamentOf gives the number of a match's tournament, or 0. This package does not know tournaments, so it is handed round.
type TournamentOf func(*store.Tx, MatchID) int64

// InMatch gives a match's games in order.
func InMatch(e env.Env, match MatchID) []*Table {
	return loadAll(e, `SELECT id FROM tables WHERE match_id = ? AND match_id != 0 ORDER BY id`, match)
}

// NumbersInMatch is InMatch without loading the games.
func NumbersInMatch(tx *store.Tx, match MatchID) []ID {
	return store.Column[ID](tx, `SELECT id FROM tables WHERE match_id = ? AND match_id != 0 ORDER BY id`, match)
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
