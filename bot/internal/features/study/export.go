// Package study gets games out of the bot and into it, as records.
package study

import (
	"bytes"
	"cmp"
	"fmt"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/game"
	"xobot/game/record"
)

// Commands gives the commands for records.
func Commands() command.Registry {
	anyNumber := table.Param()
	anyNumber.Unnamed = nil
	return command.Registry{
		{Name: "export", Section: command.Learning, Run: export, Params: []command.Param{
			anyNumber, {Name: "format", Choices: []string{string(record.SGF), string(record.PSQ), string(record.Digits), animation}, Spellings: map[string]string{"animation": animation}},
		}},
		{Name: "show", Section: command.Learning, Run: show, Params: []command.Param{
			{Name: "record", Verbatim: true, Trailed: true},
			{Name: "file", File: true},
			{Name: "rule", Choices: []string{string(game.Classic), string(game.Renju), string(game.Freestyle)}},
			table.Param(),
		}},
		{Name: "step", Run: step, Params: []command.Param{{Name: "exhibit", Rest: true}, {Name: "to", Rest: true}, {Name: "by", Rest: true}}},
	}
}

// Record gives one of the room's games as a record.
func Record(s table.Snapshot) record.Record {
	r := record.Of(s.Game)
	r.Black, r.White, r.Date, r.Title = s.Black, s.White, s.StartedAt, fmt.Sprintf("Xobot #%d", s.ID)
	if s.Outcome.Reason != s.Game.Outcome().Reason {
		r.Result, r.Reason = s.Outcome.Result(), ""
	}
	return r
}

func export(c *command.Call) error {
	snapshot, err := table.Find(c)
	if err != nil {
		return err
	}
	number := fmt.Sprintf("#%d", snapshot.ID)
	moves := snapshot.Game.Moves().String()
	if moves == "" {
		return c.Refuse("nothing_to_export", text.Word("table", number))
	}
	heading := c.Text("export.heading", text.Word("table", number), text.Name("black", snapshot.Black), text.Name("white", snapshot.White))
	if c.Arg("format") == animation {
		return animate(c, snapshot, heading)
	}
	format := cmp.Or(record.Format(c.Arg("format")), record.SGF)
	var file bytes.Buffer
	if err := Record(snapshot).Write(&file, format); err != nil {
		return c.Refuse("cannot_export", text.Word("format", string(format)), text.Word("cause", err.Error()))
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
	c.Reply.File = &chat.File{Name: fmt.Sprintf("xobot-%d.%s", snapshot.ID, format), Content: file.Bytes()}
	return nil
}
