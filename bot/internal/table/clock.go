package table

import (
	"errors"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/game"
)

// Nobody pays for time in which they could not play: while the bot, their platform or their shard was down or stalled, and
// until their board has been delivered.
const (
	// mostDelayCredit is for one turn's board that is slow to arrive.
	mostDelayCredit = 3 * time.Minute
	// mostDelayCreditInMatch allows for a whole round that has to share one group's limits.
	mostDelayCreditInMatch = time.Hour
	// mostRefusalCredit is for a whole game's boards that a chat refuses, since a player may be the one who has it refuse.
	mostRefusalCredit, mostRefusalCreditInSlowGame = 10 * time.Minute, day
	// noticeableGap is the downtime from which boards are shown again, for their countdown.
	noticeableGap = 5 * time.Second
)

// elapsed is the game's own time.
func (t *Table) elapsed() time.Duration { return t.env.Now.Sub(t.StartedAt) }

func (t *Table) turnStart() time.Time { return t.StartedAt.Add(t.Game.TurnStart()) }

// TimeLeft gives what a seat's clock shows now.
func (t *Table) TimeLeft(seat game.Seat) time.Duration {
	if !t.Game.Over() && t.Game.Turn().Seat != seat {
		return t.Game.Left(seat, t.elapsed())
	}
	return t.Game.Left(seat, t.elapsed()-t.owed())
}

// MoveBy gives the time at which the mover loses if they do nothing.
func (t *Table) MoveBy() time.Time {
	if t.AwaitsFirstAction() {
		return t.noShowAt().Add(t.owed())
	}
	return t.TurnEnd().Add(t.owed())
}

// TurnEnd is when the mover's flag falls, or an untimed game counts as abandoned, unless time is given back.
func (t *Table) TurnEnd() time.Time {
	if !t.Settings.Clock.Timed() {
		return t.turnStart().Add(idleLife)
	}
	return t.turnStart().Add(t.Game.Left(t.Game.Turn().Seat, t.Game.TurnStart()))
}

// noShowAt is when a tournament's player who has yet to act forfeits.
func (t *Table) noShowAt() time.Time {
	return t.turnStart().Add(min(t.Match.NoShow, t.TurnEnd().Sub(t.turnStart())))
}

// Resume gives a platform's downtime back to the tables that wait on it, and has Xobot think again where it was to move.
func Resume(e env.Env, down schedule.Downtime) (err error) {
	for _, id := range Timer.Subjects(e.Tx, down.Network) {
		err = errors.Join(err, e.Tx.Try(func() error {
			if t := State(e, id); t != nil {
				if since, was := down.Began(t.WaitsOn().Community); was {
					t.resume(since)
				}
			}
			return nil
		}))
	}
	for _, place := range Return.Subjects(e.Tx, down.Network) {
		if t, p := absentee(e, place); t != nil {
			if since, was := down.Began(room.LoadChat(e.Tx, p.Chat).Community); was && !t.clocksStand() {
				t.awaitReturn(p, e.Now.Add(min(p.BackBy.Sub(since), timeToReturn)))
			}
		}
	}
	return err
}

func (t *Table) resume(since time.Time) {
	gap := max(0, t.env.Now.Sub(since))
	if t.Stage == Waiting {
		t.Since = t.Since.Add(min(gap, t.env.Now.Sub(t.Since)))
		t.Save()
		return
	}
	t.creditOutage(since)
	t.Save()
	if !t.passTurnToXobot() && gap >= noticeableGap && t.Settings.Clock.Timed() {
		t.Show()
	}
}

func (t *Table) credit(d time.Duration) {
	if d >= time.Millisecond && !t.clocksStand() {
		// The rules refuse a credit only in a game that is over.
		_ = t.record(game.Action{Kind: game.Credit, Time: d})
	}
}

// creditOutage gives back the time since a moment, but for any of it that has been given back already.
func (t *Table) creditOutage(since time.Time) {
	if t.outageCreditedTo.After(since) {
		since = t.outageCreditedTo
	}
	t.credit(t.env.Now.Sub(since))
	t.outageCreditedTo = t.env.Now
}

// creditDelays gives the mover what they are owed so far. It comes before anything that reads their clock.
func (t *Table) creditDelays() {
	in := t.WaitsOn()
	if since, offline := schedule.OfflineSince(t.env.Tx, in.Network, in.Community); offline {
		t.creditOutage(since)
	}
	forBoard, stalled := t.owedForBoard(), schedule.Stalled(t.env.Tx)
	if t.boardRefused {
		t.refusalCredit += forBoard
	} else {
		t.delayCredit += forBoard
	}
	if t.Settings.Clock.Timed() {
		t.credit(forBoard + stalled - t.stallsSeen)
	} else {
		t.credit(forBoard)
	}
	t.stallsSeen = stalled
}

// owed is what creditDelays would give, but for an outage that is not over.
func (t *Table) owed() time.Duration {
	if t.Game.Over() {
		return 0
	}
	return max(0, min(t.owedForBoard()+schedule.Stalled(t.env.Tx)-t.stallsSeen, t.env.Now.Sub(t.turnStart())))
}

// owedForBoard is the time for which the mover has not been shown that it is their turn.
func (t *Table) owedForBoard() time.Duration {
	return max(0, min(t.env.Now.Sub(t.turnStart()), t.boardAllowance()))
}

// boardAllowance is how much more the mover can be given back for a board that they have not been shown.
func (t *Table) boardAllowance() time.Duration {
	switch {
	case t.turnSeen || t.Game.Over() || t.Mover().Person == room.Xobot:
		return 0
	case t.boardRefused:
		return t.refusalCreditLeft()
	case !t.Settings.Clock.Timed():
		return 0
	case t.Match.ID != 0:
		return mostDelayCreditInMatch - t.delayCredit
	default:
		return mostDelayCredit - t.delayCredit
	}
}

// IsSlow reports whether the game is untimed, or has days for a move.
func (t *Table) IsSlow() bool { return !t.Settings.Clock.Timed() || t.Settings.Clock.PerTurn }

func (t *Table) refusalCreditLeft() time.Duration {
	// A shared chat may take a board only in answer to a tap, which an opponent from elsewhere has not agreed to wait for.
	if t.IsSlow() || t.metInShared && t.WaitsOn().IsShared() {
		return mostRefusalCreditInSlowGame - t.refusalCredit
	}
	return mostRefusalCredit - t.refusalCredit
}

// AddTime puts time on one player's clock, or on both if person is 0.
func (t *Table) AddTime(person room.PersonID, extra time.Duration) error {
	switch {
	case t.Stage != Live:
		return t.Refusal(game.GameOver)
	case !t.Settings.Clock.Timed():
		return t.Refusal(NoClock)
	case person != 0 && !t.Seats(person):
		return t.Refusal(NotAPlayer)
	case t.Match.ID != 0:
		t.Match.NoShow += extra
	}
	return t.advance(nil, func() (err error) {
		for _, p := range t.Players() {
			if err == nil && (person == 0 || person == p.Person) {
				p.warned = false
				err = t.record(game.Action{Kind: game.AddTime, Seat: t.SeatOf(p.Person), Time: extra})
			}
		}
		return err
	})
}
