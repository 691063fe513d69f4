// Package moderation is what a room's moderators can do, and the log of what they have done.
package moderation

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// Commands gives /mod and its subcommands.
func Commands() command.Registry {
	someone := command.Param{Name: "person", Person: true}
	reason := command.Param{Name: "reason", Rest: true}
	which := table.Param()
	which.Unnamed, which.Leading = nil, true
	commands := command.Registry{
		{Name: "mod"},
		{Name: "mod set", Run: set, Params: settingParams()},
		{Name: "mod link", Run: link, Params: []command.Param{{Name: "code", Key: "link_code", Read: room.ReadCode, Invalid: "invalid_code"}}},
		{Name: "mod ban", Run: ban, Params: []command.Param{someone, {Name: "for", Read: readBanLength, Leading: true}, reason}},
		{Name: "mod unban", Run: unban, Params: []command.Param{someone}},
		{Name: "mod result", Run: proposeResult, Params: []command.Param{
			which, {Name: "winner", Person: true}, {Name: "result", Choices: []string{"draw", "black", "white"}, Leading: true}, reason,
		}},
		{Name: "mod void", Run: proposeVoid, Params: []command.Param{which, reason}},
		{Name: "mod confirm", Run: confirm, Params: []command.Param{{Name: "ruling", Rest: true}}},
		{Name: "mod addtime", Run: addTime, Params: []command.Param{which, {Name: "time", Key: "added_time", Read: command.ReadDuration}, {Name: "player", Key: "clock_owner", Person: true}}},
		{Name: "mod log", Run: modlog.Show},
	}
	for _, c := range commands {
		c.Section, c.Moderators = command.Moderating, true
	}
	commands[0].Run = func(c *command.Call) error {
		return c.Answer(command.Private, text.Lines(c.Text("mod.heading"), commands.ListSubcommands(c.Printer, "mod")),
			[]chat.Button{c.Button("button.room_settings", "mod set"), c.Button("button.log", "mod log")})
	}
	return commands
}
