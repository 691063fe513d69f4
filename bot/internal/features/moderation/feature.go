// Package moderation is what a room's moderators can do, and the log of what they have done.
package moderation

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
	"xobot/bot/internal/ui/tableui"
)

// Feature gives /mod and its subcommands. /mod set also takes the settings of other features.
func Feature(others ...feature.RoomSetting) feature.Feature {
	someone := command.Param{Name: "person", Kind: command.Person}
	reason := command.Param{Name: "reason", Kind: command.FreeText}
	which := tableui.Param()
	which.Leading = true
	logPage := paging.Param()
	logPage.Unnamed = nil
	commands := command.Registry{
		{Name: "mod"},
		{Name: "mod set", Run: func(c *command.Call) error { return set(c, others) }, Params: settingParams(others)},
		{Name: "mod link", Run: link, Params: []command.Param{command.CodeParam()}},
		{Name: "mod ban", Run: sparingAdmins(ban),
			Params: []command.Param{someone, {Name: "for", Read: readBanLength, Leading: true}, reason}},
		{Name: "mod unban", Run: unban, Params: []command.Param{someone}},
		{Name: "mod result", Run: command.On(namedGame, proposeResult), Params: []command.Param{
			which, {Name: "winner", Kind: command.Person}, {Name: "result", Choices: []string{"draw", "black", "white"}, Leading: true},
			reason,
		}},
		{Name: "mod void", Run: command.On(namedGame, proposeVoid), Params: []command.Param{which, reason}},
		{Name: "mod elo", Run: proposeElo, Params: []command.Param{someone, eloParam(), reason}},
		{Name: "mod confirm", Run: confirm, Params: []command.Param{
			{Name: "ruling", Kind: command.FreeText}, {Name: "pair", Key: "pair_again", Choices: []string{"again"}},
		}},
		{Name: "mod cancel", Run: cancel, Params: []command.Param{{Name: "ruling", Kind: command.FreeText, Unlisted: true}}},
		{Name: "mod addtime", Run: command.On(namedGame, addTime), Params: []command.Param{which,
			{Name: "time", Key: "added_time", Read: command.ReadDuration}, {Name: "player", Key: "clock_owner", Kind: command.Person}}},
		{Name: "mod log", Run: modlog.Show, Params: []command.Param{logPage}},
	}
	for _, c := range commands {
		c.Section, c.Moderators = command.Moderating, true
	}
	commands[0].Run = func(c *command.Call) error {
		own := text.Lines(c.Text("mod.heading"), c.Bot.Commands.ListSubcommands(c.Printer, "mod"))
		return c.Answer(command.Private, text.Paragraphs(own, c.Text("mod.tournaments")),
			[]chat.Button{c.Button("button.room_settings", "mod set"), c.Button("button.log", "mod log")})
	}
	return feature.Feature{Commands: commands, Tables: []string{"proposals", "mod_log"}, Listeners: []feature.Listener{
		feature.After(ruling.Confirming, confirmGameRuling),
		feature.After(ruling.Confirming, eloRuling.Confirm),
		feature.After(feature.Refused, noteRefusal),
		feature.After(feature.Forgetting, forgetReasons),
		feature.After(feature.PeopleMerged, mergePeople),
		feature.After(feature.RoomsMerged, mergeRooms),
		feature.On(schedule.Resumed, renewMenus()),
	}}
}

// link gives a code for this room, or joins this room to the one that gave a code.
func link(c *command.Call) error {
	if c.Arg("code") == "" {
		return c.AnswerWithCode(room.RoomCode, int64(c.Room), "mod.link_code")
	}
	from, into := c.Room, room.ID(room.RedeemCode(c.Tx, c.Now, room.RoomCode, c.Arg("code")))
	if into == 0 {
		return c.Refuse("invalid_code")
	}
	if into == from {
		return c.RefuseAfterAll(c.Refuse("same_room"))
	}
	name := room.LoadSettings(c.Tx, from).Name
	listed := slices.Concat(room.Moderators(c.Tx, from), room.Moderators(c.Tx, into))
	room.MergeRooms(c.Tx, from, into)
	feature.RoomsMerged.Fire(c.Env, feature.RoomMerge{From: from, Into: into})
	room.EraseRoom(c.Tx, from)
	c.Room = into
	modlog.Entry{Kind: "link", Detail: name}.Write(c)
	ruling.Publish(c, func(s command.Scope) chat.Text {
		return s.Text("mod.linked", text.Name("from", name), text.Name("into", room.LoadSettings(c.Tx, into).Name))
	}, room.AnnouncementChats(c.Tx, into))

	for _, person := range table.PlayingIn(c.Tx, into) {
		if room.IsBanned(c.Tx, c.Now, into, person) {
			feature.Expel(c.Env, feature.Expulsion{Person: person, Room: into})
		}
	}
	return updateMenus(c.Scope, into, listed...)
}

// forgetReasons erases what moderators have written about a person, or as them.
func forgetReasons(s command.Scope, person room.PersonID) {
	games := table.AllOf(s.Tx, person)
	modlog.ForgetDetails(s.Tx, person, games)
	ruling.ForgetReasons(s.Env, person, games)
}

func mergePeople(s command.Scope, m feature.PersonMerge) {
	modlog.MergePeople(s.Tx, m.From, m.Into)
	ruling.MergePeople(s.Tx, m.From, m.Into)
}

func mergeRooms(s command.Scope, m feature.RoomMerge) {
	modlog.MergeRooms(s.Tx, m.From, m.Into)
	ruling.MergeRooms(s.Tx, m.From, m.Into)
}
