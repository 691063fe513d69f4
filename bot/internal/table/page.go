package table

import (
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
)

// The hooks by which the live board follows tables.
const (
	// Changed is fired whenever something about a table is stored that a page could show, or that decides who may see it.
	Changed env.Hook[*Table] = "table changed"
	// CheckingPage asks whether someone has a table in sight on the live board. It may be fired on a snapshot.
	CheckingPage env.Hook[*PageCheck] = "checking page"
)

// PageCheck has InSight set by a listener.
type PageCheck struct {
	Table   ID
	Person  room.PersonID
	InSight bool
}

// IsOnPage reports whether a person has the table in sight on the live board.
func (t *Table) IsOnPage(person room.PersonID) bool {
	check := PageCheck{Table: t.ID, Person: person}
	if person.IsReal() {
		CheckingPage.Fire(t.env, &check)
	}
	return check.InSight
}

const (
	// CatchUp is when to refresh the chats' boards that have been left behind, since their players are on the live board.
	CatchUp schedule.Kind[ID] = "table.catchup"
	// catchUpAfter lets a group that takes 20 messages a minute hold a dozen such games.
	catchUpAfter = time.Minute
)

// needsChat reports whether some player relies on a chat's board. One that only watchers see keeps pace with the players' own.
func (t *Table) needsChat(in room.ChatID) bool {
	hasPlayers := t.Host.Chat == in || t.Guest.Chat == in
	return slices.ContainsFunc(t.Players(), func(p *Player) bool {
		return p.Person != room.Xobot && (p.Chat == in || p.Chat == 0 || !hasPlayers) && !t.IsOnPage(p.Person)
	})
}

// OnCatchUp brings all of a table's views up to date.
func OnCatchUp(e env.Env, id ID) {
	for _, v := range View.Of(e.Tx, id) {
		v.Refresh(e)
	}
}

// CatchUpAll has the chats take over all games at the bot's start, when no page is open.
func CatchUpAll(e env.Env) { CatchUp.BringForward(e.Tx, e.Now) }

// PageLeft has the chat take over from a player's live board. missed is set if the page may have failed to show its last
// update, and the player is then notified if it is their turn.
func PageLeft(e env.Env, id ID, person room.PersonID, missed bool) {
	t := State(e, id)
	if t == nil || t.Stage != Live || !t.Seats(person) || t.IsOnPage(person) {
		return
	}
	if CatchUp.Clear(e.Tx, id) {
		OnCatchUp(e, id)
	}
	if p := t.Mover(); missed && p.Person == person && t.IsShownIn(p.Chat) {
		t.ViewIn(p.Chat).Repost(e, t.PingOf(p))
	}
}

// AwaitsShowing reports whether it is a person's turn, and they have yet to be shown that.
func (t *Table) AwaitsShowing(person room.PersonID) bool {
	return t.Stage == Live && !t.turnSeen && t.Mover().Person == person
}

// ShownOnPage takes in that the mover's live board has been sent a revision, from when their clock counts.
func ShownOnPage(e env.Env, id ID, revision int) {
	t := State(e, id)
	if t == nil || t.Stage != Live || t.turnSeen || t.Revision() != revision {
		return
	}
	// Other pages have counted on a mover who is on the live board being shown their turn at once.
	const unnoticed = 200 * time.Millisecond
	if t.owed() > unnoticed || !t.IsOnPage(t.Mover().Person) {
		Changed.Fire(e, t)
	}
	t.markTurnSeen()
}

// ClockRuns reports whether the mover's time is being used up, or will be as soon as their live board has this revision.
func (t *Table) ClockRuns(viewer room.PersonID) bool {
	if t.Stage != Live || !t.Settings.Clock.Timed() || isOffline(t.env, t.WaitsOn()) {
		return false
	}
	return t.owedForBoard() >= t.boardAllowance() || t.Mover().Person == viewer || t.IsOnPage(t.Mover().Person)
}

// SeatOfPerson gives a table's room and the chat in which a person plays at it, without loading the game. seated is false
// for anyone but its host and guest.
func SeatOfPerson(tx *store.Tx, id ID, person room.PersonID) (at room.ID, in room.ChatID, seated bool) {
	seated = tx.First(`SELECT room_id, coalesce(chat_id, 0) FROM players CROSS JOIN tables ON id = table_id
		WHERE table_id = ? AND person_id = ?`, id, person).Scan(&at, &in)
	return at, in, seated
}

// Current lists a person's games, their challenges and those to them, the oldest first. Of the challenges, which anyone can
// make, it gives only so many.
func Current(tx *store.Tx, person room.PersonID, most int) []ID {
	ids := store.Column[ID](tx, `SELECT table_id FROM players INDEXED BY players_active CROSS JOIN tables ON id = table_id
		WHERE person_id = ? AND active ORDER BY state != 'live', role, table_id LIMIT ?`, person, most)
	slices.Sort(ids)
	return ids
}
