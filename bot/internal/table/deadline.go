package table

import (
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/game"
)

const (
	// tableDeadline is the next thing that time alone will do to a table.
	tableDeadline schedule.Kind = "table"
	// showDeadline shows a board that was held back for Xobot's reply.
	showDeadline schedule.Kind = "table.show"
)

const (
	day = 24 * time.Hour

	challengeLife, slowChallengeLife = 30 * time.Minute, day
	challengeWarning                 = 5 * time.Minute
	idleLife                         = day
	// slowWarning is the notice given in untimed games and those of days a move.
	slowWarning     = 3 * time.Hour
	lowTime         = 30 * time.Second
	monthsKept      = 24
	closesAfterEnd  = time.Hour
	xobotIsLostFrom = time.Hour
)

// Deadlines gives the handlers of the tables' deadlines.
func Deadlines() command.Deadlines {
	on := func(handle func(*table) error) func(command.Scope, int64) error {
		return func(s command.Scope, id int64) error {
			if t := load(s, id); t != nil {
				return handle(t)
			}
			return nil
		}
	}
	return command.Deadlines{
		tableDeadline:  on((*table).fallDue),
		returnDeadline: forfeitAbsentee,
		showDeadline:   on(func(t *table) error { t.show(); return nil }),
	}
}

// alarm is something that time will do to a table.
type alarm struct {
	due  time.Time
	ring func() error
}

func (t *table) arm() {
	schedule.Set(t.Tx, schedule.Deadline{Kind: tableDeadline, Subject: t.id, Due: t.nextAlarm().due, Network: t.waitsOn()})
}

// waitsOn gives the platform of the person that the table is waiting for, if it is.
func (t *table) waitsOn() chat.Network {
	switch {
	case t.state == live && t.mover().person != room.Xobot:
		return room.LoadChat(t.Tx, t.mover().chat).Network
	case t.state == live || t.state == waiting:
		return room.LoadChat(t.Tx, t.host.chat).Network
	default:
		return ""
	}
}

func (t *table) fallDue() error {
	if t.state == live {
		t.creditDelays()
	}
	next := t.nextAlarm()
	due := !next.due.After(t.Now)
	if due && (!t.endsGame(next) || t.Host.HasHeard(t.Scope, t.waitsOn(), next.due)) {
		return next.ring()
	}
	t.save()
	if due {
		t.awaitHearing(tableDeadline, t.id, t.waitsOn())
	}
	return nil
}

// endsGame reports whether an alarm holds the mover's silence against them.
func (t *table) endsGame(next alarm) bool {
	return t.state == live && t.mover().person != room.Xobot && (t.awaitsFirstAction() || next.due.Equal(t.turnEnd()))
}

func (t *table) nextAlarm() alarm {
	switch {
	case t.state == waiting && !t.warned:
		return alarm{t.challengeExpiry().Add(-challengeWarning), t.warnOfExpiry}
	case t.state == waiting:
		return alarm{t.challengeExpiry(), func() error { t.close(expired); return nil }}
	case t.state == live:
		return t.nextGameAlarm()
	case t.recorded || t.match != 0:
		return alarm{t.since.AddDate(0, monthsKept, 0), t.erase}
	default:
		return alarm{t.since.Add(closesAfterEnd), t.erase}
	}
}

func (t *table) nextGameAlarm() alarm {
	clock, mover := t.settings.Clock, t.mover()
	slow := !clock.Timed() || clock.PerTurn
	switch end := t.turnEnd(); {
	case mover.person == room.Xobot:
		return alarm{t.turnStart().Add(xobotIsLostFrom), t.referee(game.Void)}
	case t.awaitsFirstAction():
		return alarm{t.noShowAt(), func() error { return t.forfeit(mover.person) }}
	case slow && !t.warned:
		return alarm{end.Add(-slowWarning), t.warnMover}
	case !slow && !mover.warned:
		return alarm{end.Add(-min(lowTime, clock.Total/4)), t.warnMover}
	case t.joinedLate && mover == &t.host && t.game.MayAbort():
		return alarm{end, t.referee(game.Void)}
	case clock.Timed():
		return alarm{end, t.referee(game.Flag)}
	case t.game.MayAbort():
		return alarm{end, t.referee(game.Abort)}
	default:
		return alarm{end, t.referee(game.Forfeit)}
	}
}

func (t *table) challengeExpiry() time.Time {
	if t.settings.Clock.PerTurn {
		return t.since.Add(slowChallengeLife)
	}
	return t.since.Add(challengeLife)
}

func (t *table) turnStart() time.Time { return t.startedAt.Add(t.game.TurnStart()) }

// turnEnd is when the mover's flag falls, or an untimed game counts as abandoned.
func (t *table) turnEnd() time.Time {
	if !t.settings.Clock.Timed() {
		return t.turnStart().Add(idleLife)
	}
	return t.turnStart().Add(t.game.Left(t.game.Turn().Seat, t.game.TurnStart()))
}

// noShowAt is when a tournament's player who has yet to act forfeits.
func (t *table) noShowAt() time.Time {
	return t.turnStart().Add(min(t.noShow, t.turnEnd().Sub(t.turnStart())))
}

// referee gives a function that ends the game with an action against the mover.
func (t *table) referee(kind game.ActionKind) func() error {
	return func() error {
		return t.advance(func() error { return t.record(game.Action{Kind: kind, Seat: t.game.Turn().Seat}) }, nil)
	}
}

func (t *table) warnOfExpiry() error {
	t.warned = true
	t.save()
	t.showAnew(&t.guest)
	return nil
}

// warnMover uses a message of its own, since posting the board anew would move the picker from under
// the thumb of someone who is short of time.
func (t *table) warnMover() error {
	mover := t.mover()
	t.warned, mover.warned = true, true
	t.save()
	warning := text.ID("warning.low_time")
	if !t.settings.Clock.Timed() {
		warning = "warning.idle"
	}
	s := t.For(mover.person, t.room)
	body := s.Text(warning, t.numberArg(), text.Part("left", s.Duration(t.turnEnd().Sub(t.Now))),
		text.Part("name", room.Ping(t.Tx, t.waitsOn(), mover.person, mover.name)))
	outbox.Send(t.Tx, t.Now, mover.chat, outbox.Outgoing{Message: chat.Message{Text: body}, Until: t.turnEnd()})
	return nil
}

// erase waits for the last board to be delivered, or its players would never learn how the game ended.
func (t *table) erase() error {
	if store.Value[bool](t.Tx, `SELECT 1 FROM views CROSS JOIN outbox ON view_id = views.id WHERE table_id = ?`, t.id) {
		schedule.Set(t.Tx, schedule.Deadline{Kind: tableDeadline, Subject: t.id, Due: t.Now.Add(closesAfterEnd)})
		return nil
	}
	t.Tx.Exec(`DELETE FROM tables WHERE id = ?`, t.id)
	return nil
}
