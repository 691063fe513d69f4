// Package moderation is what a room's moderators can do, and the log of what they have done.
package moderation

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// Feature gives /mod and its subcommands. /mod set also takes the settings of other features.
func Feature(others ...feature.RoomSetting) feature.Feature {
	someone := command.Param{Name: "person", Kind: command.Person}
	reason := command.Param{Name: "reason", Kind: command.FreeText}
	which := tableui.Param()
	which.Leading = true
	commands := command.Registry{
		{Name: "mod"},
		{Name: "mod set", Run: func(c *command.Call) error { return set(c, others) }, Params: settingParams(others)},
		{Name: "mod link", Run: link, Params: []command.Param{command.CodeParam()}},
		{Name: "mod ban", Run: ban, Params: []command.Param{someone, {Name: "for", Read: readBanLength, Leading: true}, reason}},
		{Name: "mod unban", Run: unban, Params: []command.Param{someone}},
		{Name: "mod result", Run: command.On(namedGame, proposeResult), Params: []command.Param{
			which, {Name: "winner", Kind: command.Person}, {Name: "result", Choices: []string{"draw", "black", "white"}, Leading: true}, reason,
		}},
		{Name: "mod void", Run: command.On(namedGame, proposeVoid), Params: []command.Param{which, reason}},
		{Name: "mod confirm", Run: confirm, Params: []command.Param{{Name: "ruling", Kind: command.FreeText}}},
		{Name: "mod addtime", Run: command.On(namedGame, addTime), Params: []command.Param{which, {Name: "time", Key: "added_time", Read: command.ReadDuration}, {Name: "player", Key: "clock_owner", Kind: command.Person}}},
		{Name: "mod log", Run: modlog.Show},
	}
	for _, c := range commands {
		c.Section, c.Moderators = command.Moderating, true
	}
	commands[0].Run = func(c *command.Call) error {
		return c.Answer(command.Private, text.Lines(c.Text("mod.heading"), commands.ListSubcommands(c.Printer, "mod")),
			[]chat.Button{c.Button("button.room_settings", "mod set"), c.Button("button.log", "mod log")})
	}
	return feature.Feature{Commands: commands, Tables: []string{"proposals", "mod_log"}, Listeners: []feature.Listener{
		feature.After(feature.Forgetting, forgetReasons),
		feature.After(feature.PeopleMerged, mergePeople),
		feature.After(feature.RoomsMerged, mergeRooms),
	}}
}
