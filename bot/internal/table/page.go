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

// AwaitsShowing reports whether it is a person's turn, and they have yet to be shown that.
func (t *Table) AwaitsShowing(person room.PersonID) bool {
	return t.Stage == Live && !t.turnSeen && t.Mover().Person == person
}

// ShownOnPage takes in that the mover's live board has been handed a revision, from when their clock counts.
func ShownOnPage(e env.Env, id ID, revision int) {
	t := State(e, id)
	if t == nil || t.Stage != Live || t.turnSeen || t.Revision() != revision {
		return
	}
	// Other pages have counted on a mover who is on the live board being shown their turn at once, and so has the Timer.
	const unnoticed = 500 * time.Millisecond
	delay := t.owedForBoard()
	if delay > unnoticed || t.boardRefused || !t.IsOnPage(t.Mover().Person) || !t.nextAlarm().due.After(e.Now) {
		t.markTurnSeen()
		Changed.Fire(e, t)
		return
	}
	// Nearly every move on the live board comes this way, so the delay is only left owing, as a stall is.
	t.turnSeen, t.stallsSeen = true, t.stallsSeen-delay
	t.saveTurnSeen()
}

// Clocks is what a timed game's clocks show at one moment.
type Clocks struct {
	// Left is by seat.
	Left [2]time.Duration
	// IsHeld is set while the mover's platform is down, and in a pause and its grace. AwaitsBoard is set until they have been
	// shown their turn. Either stops their clock.
	IsHeld, AwaitsBoard bool
}

// ReadClocks reads them once, so it is for a table that will not be changed.
func (t *Table) ReadClocks() Clocks {
	if t.clocks == nil {
		in := t.WaitsOn()
		since, isDown := schedule.OfflineSince(t.env.Tx, in.Network, in.Community)
		t.clocks = &Clocks{
			Left:   [...]time.Duration{t.TimeLeft(game.First), t.TimeLeft(game.Second)},
			IsHeld: t.Stage != Live || isDown || t.clocksStand(), AwaitsBoard: t.owedForBoard() < t.boardAllowance(),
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
