package study

import (
	"context"
	"fmt"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/desk"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/think"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
)

// animation is the format of an animated replay.
const animation = "gif"

// frameCost is about the most that drawing one move takes of a core.
const frameCost = 2 * time.Millisecond

func playsAnimations(c *command.Call) bool { return c.Host.Abilities(c.Chat).Pictures == chat.PNG }

// animate answers with a game's replay, in the speaker's look.
func animate(c *command.Call, s table.Snapshot, heading chat.Text) error {
	if !playsAnimations(c) {
		return c.Refuse("no_animation_here")
	}
	var result chat.Text
	if s.Outcome.Reason != "" {
		result = diagram.Result(c.Printer, s.Outcome, func(colour game.Colour) chat.Text {
			return text.Quote(map[game.Colour]string{game.Black: s.Black, game.White: s.White}[colour])
		})
	}
	board := diagram.Of(s.Game, false)
	board.Numbered, board.Look = true, room.LoadPreferences(c.Tx, c.Person).Look()
	return desk.Quickly(c, time.Duration(len(board.Moves))*frameCost, func(context.Context, *think.Tools) func(*command.Call) error {
		file := &chat.File{Name: fmt.Sprintf("xobot-%d.%s", s.ID, animation), Content: board.GIF(), Animation: true}
		return func(c *command.Call) error {
			c.Reply = command.NewReply(command.Public, text.Lines(heading, result))
			c.Reply.File = file
			return nil
		}
	})
}
