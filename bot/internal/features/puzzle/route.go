package puzzle

import (
	"strconv"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
)

// step is something that a person does to their attempt.
type step func(*attempt, *command.Call) error

// Share lets the commands of a game that suit a puzzle reach one. A reply to a puzzle's board goes to the puzzle.
// Otherwise a game that is named, replied to or being played in the chat comes first.
func Share(all command.Registry) {
	for name, onPuzzle := range map[string]step{"move": (*attempt).move, "hint": (*attempt).hint, "board": (*attempt).repost} {
		shared := all.Find(name)
		onGame := shared.Run
		shared.Run = func(c *command.Call) error { return route(c, onPuzzle, onGame) }
	}
}

func route(c *command.Call, onPuzzle step, onGame func(*command.Call) error) error {
	if c.Arg("table")+c.Arg("number") != "" {
		return onGame(c)
	}
	var owner room.PersonID
	var daily int64
	if c.ReplyTo != "" {
		c.Tx.First(`SELECT coalesce(person_id, 0), coalesce(views.puzzle_id, 0) FROM views LEFT JOIN attempts ON attempts.id = attempt_id
			WHERE views.chat_id = ? AND message = ?`, c.Chat.ID, c.ReplyTo).Scan(&owner, &daily)
	}
	a := attemptOf(c.Scope, c.Person, c.Chat.ID)
	switch {
	case daily != 0:
		return c.Refuse("daily_spoiler").Offering(privateButton(c.Scope, c.Chat, strconv.FormatInt(daily, 10)))
	case owner != 0 && owner != c.Person && c.Origin == command.Overheard:
		return command.ErrNotForUs
	case owner != 0 && owner != c.Person:
		return c.Refuse("not_your_puzzle")
	case owner != 0 || a != nil && a.isInMind() && !table.Claims(c):
		return onPuzzle(a, c)
	}
	err := onGame(c)
	if a != nil && command.IsRefusal(err, "no_game") {
		return onPuzzle(a, c)
	}
	return err
}

// How long a point is taken to be meant for a puzzle that is open, and for one that was missed.
const (
	openInMind   = 24 * time.Hour
	missedInMind = 15 * time.Minute
)

// isInMind keeps later talk of points from reaching a puzzle that has been left lying.
func (a *attempt) isInMind() bool {
	idle := a.Now.Sub(a.at)
	return a.state == solving && idle < openInMind || a.missed() && idle < missedInMind
}

// onBoard makes the handler of a command that is only ever for the speaker's puzzle in this chat.
func onBoard(do step) func(*command.Call) error {
	return func(c *command.Call) error {
		switch a := attemptOf(c.Scope, c.Person, c.Chat.ID); {
		case a == nil:
			return c.Refuse("no_puzzle").Offering(c.Button("button.puzzle", "puzzle"))
		case c.Stamp != 0 && c.Stamp != a.stamp:
			return refuseStale(c)
		default:
			return do(a, c)
		}
	}
}

func refuseStale(c *command.Call) error {
	return command.RefuseWith("stale_button", c.Text("puzzle.stale"))
}
