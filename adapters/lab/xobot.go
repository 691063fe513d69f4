package lab

import (
	"fmt"
	"time"

	"xobot/game"
)

const (
	xobotPower = 1000
	// xobotTimeout allows for everyone else's turn to be thought about first.
	xobotTimeout = time.Hour
)

// choosePower has the table's host set Xobot's power, and start the first game with it.
func (t *table) choosePower() error {
	t.server.say(t.room, t.players[0], fmt.Sprintf("xobot power %d", xobotPower))
	return t.challengeXobot()
}

func (t *table) challengeXobot() error {
	t.server.say(t.room, t.players[0], "xobot play xobot classic first")
	return t.await("a game with Xobot", boardTimeout, func(s board) bool { return s.number > t.board.number })
}

// playXobot answers each of Xobot's moves at once, so that it always has something to think about.
func (t *table) playXobot() error {
	for {
		var taken []game.Point
		for t.board.state == playing {
			taken = append(taken, t.board.named...)
			point, moves := pointNear(t.random, taken), t.board.moves
			taken = append(taken, point)
			t.server.say(t.room, t.players[0], point.String())
			answered := func(s board) bool { return s.state == over || s.moves == moves+2 }
			if err := t.await("Xobot's move", xobotTimeout, answered); err != nil {
				return err
			}
			t.club.replies.Add(1)
		}
		if err := t.challengeXobot(); err != nil {
			return err
		}
	}
}
