package table

import (
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/game"
)

// Timer is when time alone will next do something to a table. OnTimer handles it.
const Timer schedule.Kind[ID] = "table"

const (
	day                              = 24 * time.Hour
	challengeLife, slowChallengeLife = 30 * time.Minute, day
	challengeWarning                 = 5 * time.Minute
	idleLife                         = day
	// slowWarning is the notice given in untimed games and those of days a move.
	slowWarning = 3 * time.Hour
	lowTime     = 30 * time.Second
	monthsKept  = 24
	// KeptAfterEnd is how long a table stays that the ladder has no use for.
	KeptAfterEnd = time.Hour
	// xobotTimeout is when a turn of Xobot's counts as never coming.
	xobotTimeout = time.Hour
	// probePause is how long a loss on time is put off while it is found out whether the platform is up.
	probePause = 250 * time.Millisecond
	// shardPause is how long a deadline is put off while its shard is down.
	shardPause = time.Minute
)

// Liveness reports whether a chat's connection is known to have been alive at a time or later. Nobody loses on time until it is.
type Liveness func(e env.Env, in room.Chat, at time.Time) bool

// alarm is something that time will do to a table.
type alarm struct {
	due  time.Time
	ring func() error
}

// WaitsOn gives the chat of the person that the table is waiting for, or the zero Chat.
func (t *Table) WaitsOn() room.Chat {
	in := t.Host.Chat
	switch {
	case t.Stage != Live && t.Stage != Waiting:
		return room.Chat{}
	case t.Stage == Live && t.Mover().Person != room.Xobot:
		in = t.Mover().Chat
	}
	if t.waitsOn.ID != in {
		t.waitsOn = room.LoadChat(t.env.Tx, in)
	}
	return t.waitsOn
}

// isOffline reports whether a chat's platform or shard is down. When a deadline has fallen due it can only be the shard, since
// an offline platform's deadlines are held back.
func isOffline(e env.Env, in room.Chat) bool {
	_, down := schedule.OfflineSince(e.Tx, in.Network, in.Community)
	return down
}

// OnTimer does whatever is due at a table.
func OnTimer(e env.Env, id ID, wasAlive Liveness) error {
	t := State(e, id)
	if t == nil {
		return nil
	}
	if in := t.WaitsOn(); isOffline(e, in) {
		// Resume will set the timer anew.
		Timer.SetOn(e.Tx, id, e.Now.Add(shardPause), in.Network)
		return nil
	}
	if t.Stage == Live {
		if until := t.turnStart().Add(t.boardAllowance()); until.After(e.Now) {
			// The clock stands still, so there is nothing to store or to do before then. Shown sets the timer anew only if an
			// alarm has been put off.
			if due := t.nextAlarm().due; due.After(e.Now) {
				until = due
			}
			Timer.SetOn(e.Tx, id, until, t.WaitsOn().Network)
			return nil
		}
		t.creditDelays()
	}
	next := t.nextAlarm()
	due := !next.due.After(e.Now)
	if due && (!t.endsGame(next) || wasAlive(e, t.WaitsOn(), next.due)) {
		return next.ring()
	}
	t.Save()
	if due {
		Timer.SetOn(e.Tx, id, e.Now.Add(probePause), t.WaitsOn().Network)
	}
	return nil
}

// endsGame reports whether an alarm holds the mover's silence against them.
func (t *Table) endsGame(next alarm) bool {
	return t.Stage == Live && t.Mover().Person != room.Xobot && (t.AwaitsFirstAction() || next.due.Equal(t.TurnEnd()))
}

func (t *Table) nextAlarm() alarm {
	switch {
	case t.Stage == Waiting && !t.Warned:
		return alarm{t.Expiry().Add(-challengeWarning), t.warnOfExpiry}
	case t.Stage == Waiting:
		return alarm{t.Expiry(), func() error { t.close(Expired); return nil }}
	case t.Stage == Live:
		return t.nextGameAlarm()
	case t.Recorded || t.Match.ID != 0:
		return alarm{t.Since.AddDate(0, monthsKept, 0), t.erase}
	default:
		return alarm{t.Since.Add(KeptAfterEnd), t.erase}
	}
}

func (t *Table) nextGameAlarm() alarm {
	clock, mover, ending := t.Settings.Clock, t.Mover(), game.Forfeit
	slow := t.IsSlow()
	switch graceEnd, inGrace := t.GraceEnd(); {
	case t.IsPaused():
		return alarm{t.PauseEnd(), t.endPause}
	case inGrace:
		// This is never rung, since the grace is then over. OnTimer saves the table, which starts the clocks of live boards.
		return alarm{due: graceEnd}
	case mover.Person == room.Xobot:
		return alarm{t.turnStart().Add(xobotTimeout), t.Void}
	case t.AwaitsFirstAction():
		return alarm{t.noShowAt(), func() error { return t.Forfeit(mover.Person) }}
	case slow && !t.Warned, !slow && !mover.warned:
		return alarm{t.TurnEnd().Add(-t.LowTime()), t.warnMover}
	case t.joinedLate && mover == &t.Host && t.Game.MayAbort():
		ending = game.Void
	case clock.Timed():
		ending = game.Flag
	case t.Game.MayAbort():
		ending = game.Abort
	}
	return alarm{t.TurnEnd(), func() error { return t.referee(ending) }}
}

// LowTime is the time left from which a player is warned.
func (t *Table) LowTime() time.Duration {
	if t.IsSlow() {
		return slowWarning
	}
	return min(lowTime, t.Settings.Clock.Total/4)
}

// Expiry is when a challenge ends if nobody has taken it.
func (t *Table) Expiry() time.Time {
	if t.Settings.Clock.PerTurn || t.AwaitsLink() || t.Code() != "" {
		return t.Since.Add(slowChallengeLife)
	}
	return t.Since.Add(challengeLife)
}

func (t *Table) warnOfExpiry() error {
	t.Warned = true
	t.Save()
	t.ShowAnew(&t.Guest)
	return nil
}

func (t *Table) warnMover() error {
	t.Warned, t.Mover().warned = true, true
	t.Save()
	TimeIsShort.Fire(t.env, t)
	return nil
}

// erase waits for the last board to be delivered, or its players would never learn how the game ended.
func (t *Table) erase() error {
	if slices.ContainsFunc(t.Views(), func(v outbox.View) bool { return v.IsPending(t.env.Tx) }) {
		Timer.Set(t.env.Tx, t.ID, t.env.Now.Add(KeptAfterEnd))
	} else {
		t.deleteRow()
	}
	return nil
}

// Place is one player's place at one table: twice the table's ID, plus 1 for the guest.
type Place int64

const (
	// Return is when a player who has left a game loses it. OnReturn handles it.
	Return       schedule.Kind[Place] = "table.return"
	timeToReturn                      = 3 * time.Minute
)

// Leave has a person stop watching, withdraw from a challenge, or step away from a game, in which their clock runs on.
func (t *Table) Leave(person room.PersonID) {
	switch p := t.PlayerOf(person); {
	case !t.Seats(person):
		t.removeVisitor(person)
		t.DropUnattendedViews()
	case t.Stage == Waiting:
		t.Withdraw(person)
	case t.Stage == Live:
		if p.BackBy.IsZero() {
			t.awaitReturn(p, t.returnBy())
		}
		t.ShowAnew(p)
	}
}

func (t *Table) awaitReturn(p *Player, by time.Time) {
	p.BackBy = by
	t.Save()
	Return.SetOn(t.env.Tx, Place(2*int(t.ID)+slices.Index(t.Players(), p)), by, room.LoadChat(t.env.Tx, p.Chat).Network)
}

// IsAway reports whether a person has stepped away from the game.
func (t *Table) IsAway(person room.PersonID) bool {
	return t.Stage == Live && t.Seats(person) && !t.PlayerOf(person).BackBy.IsZero()
}

// ComeBack ends the speaker's absence.
func (t *Table) ComeBack(s room.Speaker) {
	t.sit(s)
	t.Save()
	t.ShowAnew()
}

// absentee gives the table and player of a place, or nils if they have come back.
func absentee(e env.Env, place Place) (*Table, *Player) {
	if t := State(e, ID(place/2)); t != nil && t.IsAway(t.Players()[place%2].Person) {
		return t, t.Players()[place%2]
	}
	return nil, nil
}

// OnReturn forfeits the game of a player who is still away.
func OnReturn(e env.Env, place Place, wasAlive Liveness) error {
	t, p := absentee(e, place)
	// The end of a pause sets the deadline anew.
	if t == nil || t.IsPaused() {
		return nil
	}
	switch in := room.LoadChat(e.Tx, p.Chat); {
	case isOffline(e, in):
		Return.SetOn(e.Tx, place, e.Now.Add(shardPause), in.Network)
	case !wasAlive(e, in, p.BackBy):
		Return.SetOn(e.Tx, place, e.Now.Add(probePause), in.Network)
	default:
		return t.Forfeit(p.Person)
	}
	return nil
}

// Expel forfeits a person's games and ends their challenges and watching, in one room or, with 0, in all.
func Expel(e env.Env, person room.PersonID, from room.ID) {
	for _, t := range slices.Concat(Of(e, person, Live), Of(e, person, Waiting), visitedBy(e, person)) {
		switch {
		case from != 0 && t.Room != from:
		case t.Stage == Live && t.Seats(person):
			e.Tx.Fail(t.forfeit(person, Excluded))
		default:
			t.Leave(person)
		}
	}
}
