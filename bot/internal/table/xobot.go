package table

import (
	"errors"
	"fmt"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/think"
	"xobot/game"
	"xobot/game/engine"
)

// startWithXobot seats Xobot as the guest. Unless the terms say who starts, the games alternate.
func (t *table) startWithXobot(c *command.Call) error {
	if err := checkRoomForXobot(c); err != nil {
		return err
	}
	standing := ladder.Load(c.Tx, t.room, c.Person)
	t.guest, t.power = player{person: room.Xobot, name: "Xobot"}, standing.Power
	if standing.GuestPower != 0 {
		if c.Arg("mode") == "rated" {
			return c.Refuse("guest_power_is_friendly").Offering(c.Button("button.power_auto", "power auto"))
		}
		t.power, t.rated, t.modeForced = standing.GuestPower, false, t.rated
	}
	if t.power = min(t.power, room.LoadSettings(c.Tx, t.room).MaxPower); t.tutored {
		t.makeTutored()
	}
	if t.rated {
		t.undo = ""
	}
	if !t.clockChosen {
		t.settings.Clock = game.Clock{}
	}
	if t.hostTurn == byLot {
		t.hostTurn = hostFirst
		if standing.XobotStarts {
			t.hostTurn = hostSecond
		}
	}
	ladder.SetXobotStarts(c.Tx, t.room, c.Person, t.hostTurn == hostFirst)
	return t.start()
}

// checkRoomForXobot is where the budget for thinking is enforced: a game that has begun is never cut short by it.
func checkRoomForXobot(c *command.Call) error {
	if err := checkRoomForGame(c); err != nil {
		return err
	}
	return c.Spend(quota.Thinking, 0)
}

// playXobotInstead is the button on an open table. Its host gets Xobot at that table, and anyone else
// at one of their own.
func playXobotInstead(c *command.Call) error {
	t, err := named(c)
	switch {
	case err != nil:
		return err
	case t == nil || t.state != waiting || !t.isOpen():
		return c.Refuse("stale_button")
	case t.host.person != c.Person:
		t = newTable(c, t.room, t.terms)
		t.hostTurn, t.locked, t.hidden = byLot, false, false
	}
	return t.startWithXobot(c)
}

// holdBoardFor is how long a board waits for Xobot's reply, so that the two moves cost one update.
const holdBoardFor = 1500 * time.Millisecond

// passTurnToXobot sets Xobot thinking, and reports whether it is Xobot's turn. The board is then shown
// when Xobot has moved, or has taken long enough to be worth announcing.
func (t *table) passTurnToXobot() bool {
	if t.mover().person != room.Xobot {
		return false
	}
	job := engine.Job{
		Game: t.game.Clone(), Power: t.power.Duration(), Clock: t.game.Left(t.game.Turn().Seat, t.elapsed()),
		Seed: t.Host.Rand().Uint64(),
	}
	t.Host.Quotas().Owe(t.Now, quota.Thinking, quota.Payer{Person: t.host.person, Room: t.room}, int(job.Power.Milliseconds()))
	t.Tx.AfterCommit(func() { t.Host.Think(t.id, job) })
	if job.Power > holdBoardFor {
		t.show()
	} else {
		schedule.Set(t.Tx, schedule.Deadline{Kind: showDeadline, Subject: t.id, Due: t.Now.Add(holdBoardFor), Network: t.waitsOn()})
	}
	return true
}

// PlayThought plays the turn that Xobot found for a job, under the same checks as anyone's. If the
// thinking failed or the turn is not a legal one, the game is void and the error says why.
func PlayThought(s command.Scope, id int64, job engine.Job, thought think.Thought, failure error) error {
	t := load(s, id)
	if t == nil || t.state != live || t.game.Revision() != job.Game.Revision() {
		return nil
	}
	schedule.Clear(s.Tx, showDeadline, id)
	if failure == nil {
		if failure = s.Tx.Try(func() error { return t.playThought(thought) }); failure == nil {
			return nil
		}
	}
	if t = load(s, id); t != nil {
		failure = errors.Join(failure, t.referee(game.Void)())
	}
	return fmt.Errorf("game %d is void, because Xobot failed: %w", id, failure)
}

var errUnfinishedTurn = errors.New("it did not finish its turn")

func (t *table) playThought(thought think.Thought) error {
	seat := t.game.Turn().Seat
	return t.advance(func() error {
		if t.settings.Clock.Timed() {
			t.credit(thought.Waited)
			if t.game.Left(seat, t.elapsed()) == 0 {
				return t.record(game.Action{Kind: game.Flag})
			}
		}
		for _, action := range thought.Actions {
			action.Seat = seat
			if err := t.record(action); err != nil {
				return err
			}
		}
		if !t.game.Over() && t.game.Turn().Seat == seat {
			return errUnfinishedTurn
		}
		return nil
	}, &t.guest)
}
