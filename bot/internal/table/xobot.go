package table

import (
	"errors"
	"fmt"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/game"
	"xobot/ratings"
)

// StartWithXobot seats Xobot as the guest, at a power or else at the most that the room allows, and begins the game
// with some plays behind it. HostTurn must be set.
func (t *Table) StartWithXobot(power ratings.Power, plays ...game.Action) error {
	t.Guest, t.XobotPower = Player{Person: room.Xobot}, min(power, room.LoadSettings(t.env.Tx, t.Room).MaxPower)
	if t.Tutored {
		t.makeTutored()
	}
	if t.Rated {
		t.Undo = ""
	}
	if !t.ClockChosen {
		t.Settings.Clock = game.Clock{}
	}
	return t.start(plays)
}

const (
	// HeldBoard is when to show a board that was held back for Xobot's reply, or that its chat refused.
	HeldBoard schedule.Kind[ID] = "table.show"
	// holdBoardFor is how long a board waits for Xobot's reply, so that the two moves cost one update.
	holdBoardFor = 1500 * time.Millisecond
)

// passTurnToXobot reports whether it is Xobot's turn. The board is then shown when Xobot has moved, or has taken long
// enough to be worth announcing.
func (t *Table) passTurnToXobot() bool {
	if t.WithXobot() {
		XobotsTurnChanged.Fire(t.env, t)
	}
	switch {
	case t.Mover().Person != room.Xobot:
		return false
	case t.XobotPower.Duration() > holdBoardFor:
		t.Show()
	default:
		HeldBoard.SetOn(t.env.Tx, t.ID, t.env.Now.Add(holdBoardFor), t.WaitsOn().Network)
	}
	return true
}

// XobotsTurn is what came of the search for Xobot's turn at a Revision.
type XobotsTurn struct {
	Revision int
	Actions  []game.Action
	// Waited is the time that was not thinking, which its clock gets back.
	Waited time.Duration
	Err    error
}

// PlayXobot plays Xobot's turn under the same rules as anyone's, unless the game has moved on. If the search failed
// or the turn is not a legal one, the game is void and the error says why; what has been written then stands.
func PlayXobot(e env.Env, id ID, turn XobotsTurn) error {
	t := State(e, id)
	if t == nil || t.Stage != Live || t.Revision() != turn.Revision {
		return nil
	}
	HeldBoard.Clear(e.Tx, id)
	if turn.Err == nil {
		turn.Err = e.Tx.Try(func() error { return t.advance(&t.Guest, func() error { return t.recordTurn(turn) }) })
	}
	if turn.Err == nil {
		return nil
	}
	return fmt.Errorf("game %d is void, because Xobot failed: %w", id, errors.Join(turn.Err, State(e, id).Void()))
}

func (t *Table) recordTurn(turn XobotsTurn) error {
	seat := t.Game.Turn().Seat
	if t.Settings.Clock.Timed() {
		t.credit(turn.Waited)
		if t.TimeLeft(seat) == 0 {
			return t.record(game.Action{Kind: game.Flag})
		}
	}
	for _, action := range turn.Actions {
		action.Seat = seat
		if err := t.record(action); err != nil {
			return err
		}
	}
	if !t.Game.Over() && t.Game.Turn().Seat == seat {
		return errors.New("it did not finish its turn")
	}
	return nil
}

// Consultation is a game in which Xobot is about to be asked for its turn.
type Consultation struct {
	Table   *Table
	Refused bool
}

func (t *Table) isKeptFromXobot() bool {
	c := Consultation{Table: t}
	if t.Mover().Person == room.Xobot {
		AskingXobot.Fire(t.env, &c)
	}
	return c.Refused
}
