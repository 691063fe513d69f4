package table

import (
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/game"
)

// The hooks by which the live board follows tables.
const (
	// Changed is fired whenever something about a table is stored that a page could show, or that decides who may see it.
	Changed env.Hook[Change] = "table changed"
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
	// The wait for that is between these two, by the table's number, so that games which began together do not all fall due at once.
	soonestCatchUp, latestCatchUp = time.Minute, 3 * time.Minute
)

func (t *Table) catchUpLater() {
	wait := soonestCatchUp + time.Duration(t.ID-1)*time.Second%(latestCatchUp-soonestCatchUp)
	CatchUp.SetIfUnset(t.env.Tx, t.ID, t.env.Now.Add(wait))
}

func (t *Table) isAllOnPages() bool {
	return t.IsOnPage(t.Host.Person) && (t.WithXobot() || t.IsOnPage(t.Guest.Person))
}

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

// PageLeft has the chat take over from a player's live board, if it has been left behind. missed is set if the page may have
// failed to show its last update, and the player is then notified if it is their turn.
func PageLeft(e env.Env, id ID, person room.PersonID, missed bool) {
	// A chat that is up to date needs nothing, however often a page comes and goes.
	if !CatchUp.IsSet(e.Tx, id) {
		return
	}
	t := State(e, id)
	if t == nil || t.Stage != Live || !t.Seats(person) || t.IsOnPage(person) {
		return
	}
	CatchUp.Clear(e.Tx, id)
	OnCatchUp(e, id)
	if p := t.Mover(); missed && p.Person == person && t.IsShownIn(p.Chat) {
		t.ViewIn(p.Chat).Repost(e, t.PingOf(p))
	}
}

// Showing is a turn that is being handed to the mover's live board, from when their clock counts.
type Showing struct {
	table             ID
	revision, actions int
	turnStart         time.Time
	// promptUntil is when the showing would be so late that more has to be done than to give the delay back.
	promptUntil time.Time
}

// ShowingTo gives nil unless it is a person's turn, and they have yet to be shown that.
func (t *Table) ShowingTo(person room.PersonID) *Showing {
	if t.Stage != Live || t.turnSeen || t.Mover().Person != person {
		return nil
	}
	// Other pages count on a mover who is on the live board being shown their turn at once, and so does the Timer.
	const unnoticed = 500 * time.Millisecond
	s := &Showing{table: t.ID, revision: t.Revision(), actions: t.actions, turnStart: t.turnStart()}
	if until := s.turnStart.Add(unnoticed); t.IsOnPage(person) && !t.boardRefused && t.nextAlarm().due.After(until) {
		s.promptUntil = until
	}
	return s
}

// Record starts the mover's clock, unless the game has moved on.
func (s *Showing) Record(e env.Env) {
	// Nearly every move on the live board comes this way, so the game is not loaded: the delay is left owing, as a stall is.
	if e.Now.Before(s.promptUntil) && e.Tx.Exec(`UPDATE tables SET turn_seen = 1, stalls_seen = stalls_seen - ?3
		WHERE id = ?1 AND NOT turn_seen AND NOT EXISTS (SELECT 1 FROM actions WHERE table_id = ?1 AND number > ?2)`,
		s.table, s.actions, max(0, e.Now.Sub(s.turnStart))) > 0 {
		return
	}
	if t := State(e, s.table); t != nil && t.Stage == Live && !t.turnSeen && t.Revision() == s.revision {
		t.markTurnSeen()
		Changed.Fire(e, Change{Table: t})
	}
}

// Clocks is what a timed game's clocks show at one moment.
type Clocks struct {
	// Left is by seat.
	Left [2]time.Duration
	// IsHeld is set while the mover's platform is down, and AwaitsBoard until they have been shown their turn. Either stops
	// their clock.
	IsHeld, AwaitsBoard bool
}

// ReadClocks reads them once, so it is for a table that will not be changed.
func (t *Table) ReadClocks() Clocks {
	if t.clocks == nil {
		in := t.WaitsOn()
		since, isDown := schedule.OfflineSince(t.env.Tx, in.Network, in.Community)
		t.clocks = &Clocks{
			Left:   [...]time.Duration{t.TimeLeft(game.First), t.TimeLeft(game.Second)},
			IsHeld: t.Stage != Live || isDown, AwaitsBoard: t.owedForBoard() < t.boardAllowance(),
		}
		if t.Stage == Live && isDown {
			// The outage is given back when it ends, or at the next action.
			if t.outageCreditedTo.After(since) {
				since = t.outageCreditedTo
			}
			mover := t.Game.Turn().Seat
			t.clocks.Left[mover] = t.Game.Left(mover, since.Sub(t.StartedAt)-t.owed())
		}
	}
	return *t.clocks
}

// Change is a table of which something has just been stored.
type Change struct {
	*Table
	// IsWhole is set if the table is as the database now has it.
	IsWhole bool
}

// Copy gives a table that later changes to this one leave alone. It can be used once it has been given an Env by Within.
func (t *Table) Copy() *Table {
	copied := *t
	copied.env = env.Env{}
	if t.Game != nil {
		copied.Game = t.Game.Clone()
	}
	return &copied
}

// Within gives a Copy the Env in which it is read, and returns it.
func (t *Table) Within(e env.Env) *Table {
	t.env = e
	return t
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
