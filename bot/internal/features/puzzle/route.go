package puzzle

import (
	"fmt"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/ui/tableui"
)

// step is something that a person does to their attempt.
type step func(*attempt, *command.Call) error

// route lets a command of a game that suits a puzzle reach one. A reply to a puzzle's board goes to the puzzle.
// Otherwise a game that is named, replied to or being played in the chat comes first.
func route(onPuzzle step) feature.Intercept {
	return func(c *command.Call, onGame command.Handler) error { return routeCall(c, onPuzzle, onGame) }
}

func routeCall(c *command.Call, onPuzzle step, onGame command.Handler) error {
	if c.Arg("table")+c.Arg("number") != "" {
		return onGame(c)
	}
	replied := outbox.ViewAt(c.Tx, c.Chat.ID, c.ReplyTo)
	owner, daily := ownerOf(c.Tx, replied), dailyView.Subject(replied)
	a := attemptOf(c.Scope, c.Person, c.Chat.ID)
	switch {
	case daily != 0:
		return c.Refuse("daily_spoiler").Offering(privateButton(c.Scope, c.Chat, fmt.Sprint(daily)))
	case owner != 0 && owner != c.Person && c.Origin == command.Overheard:
		return command.ErrNotForUs
	case owner != 0 && owner != c.Person:
		return c.Refuse("not_your_puzzle")
	case owner != 0 || a != nil && a.isRecent() && !tableui.IsAboutATable(c):
		return onPuzzle(a, c)
	}
	err := onGame(c)
	if a != nil && command.IsRefusal(err, tableui.NoGameCode) {
		return onPuzzle(a, c)
	}
	return err
}

// How long a point is taken to be meant for a puzzle that is open, and for one that was missed.
const (
	recentIfOpen   = 24 * time.Hour
	recentIfMissed = 15 * time.Minute
)

// isRecent keeps later talk of points from reaching a puzzle that has been left lying.
func (a *attempt) isRecent() bool {
	idle := a.Now.Sub(a.at)
	return a.state == solving && idle < recentIfOpen || a.missed() && idle < recentIfMissed
}

// onBoard makes the handler of a command that is only ever for the speaker's puzzle in this chat.
func onBoard(do step) command.Handler {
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
