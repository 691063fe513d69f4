package study

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/tableui"
	"xobot/game/record"
)

func export(c *command.Call) error {
	t, err := tableui.ResolvePlayed(c, tableui.NoGameCode)
	if err != nil {
		return err
	}
	r, number, moves := tableui.Record(c.Scope, t), t.ID.String(), notation.Of(t.Game)
	if moves == "" {
		return c.Refuse("nothing_to_export", tableui.Number(t))
	}
	heading := c.Text("export.heading", tableui.Number(t), text.Name("black", r.Black), text.Name("white", r.White))
	if c.Arg("format") == animation {
		return animate(c, t, heading)
	}
	format := cmp.Or(record.Format(c.Arg("format")), record.SGF)
	var file bytes.Buffer
	if err := r.Write(&file, format); err != nil {
		return c.Refuse("cannot_export", text.Word("format", string(format)), text.Part("cause", diagram.Fault(c.Printer, err, nil)))
	}
	if format == record.Digits {
		return c.Answer(command.Public, text.Lines(heading, text.Code(string(bytes.TrimSpace(file.Bytes())))))
	}
	var others []chat.Button
	if format == record.SGF {
		others = []chat.Button{c.Button("button.psq", "export psq "+number), c.Button("button.digits", "export digits "+number)}
		if playsAnimations(c) {
			others = append(others, c.Button("button.animation", "export gif "+number))
		}
	}
	c.Reply = command.NewReply(command.Public, text.Lines(heading, text.Code(moves)), command.Rows(others, 2)...)
	c.Reply.File = &chat.File{Name: fmt.Sprintf("xobot-%d.%s", t.ID, format), Content: file.Bytes()}
	return nil
}

// animation is the format of an animated replay.
const animation = "gif"

// frameCost is about the most that drawing one move takes of a core.
const frameCost = 2 * time.Millisecond

func playsAnimations(c *command.Call) bool { return c.Abilities(c.Chat).Pictures == chat.PNG }

// animate answers with a game's replay, in the speaker's look.
func animate(c *command.Call, t *table.Table, heading chat.Text) error {
	if !playsAnimations(c) {
		return c.Refuse("no_animation_here")
	}
	if t.Outcome().Reason != "" {
		heading = text.Lines(heading, tableui.Result(c.Scope, t))
	}
	board := diagram.Of(t.Game, false)
	board.Numbered, board.Look = true, room.LoadPreferences(c.Tx, c.Person).Look()
	file := &chat.File{Name: fmt.Sprintf("xobot-%d.%s", t.ID, animation), Animation: true}
	return job.Go(c, job.Spec{Lane: job.Short, Cost: time.Duration(len(board.Moves)) * frameCost},
		func(context.Context, job.Worker) { file.Content = board.GIF() },
		func(c *command.Call) error {
			c.Reply = command.NewReply(command.Public, heading)
			c.Reply.File = file
			return nil
		})
}
