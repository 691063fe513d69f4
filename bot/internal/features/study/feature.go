// Package study gets games out of the bot and into it as records, and helps with a position: /export, /show, /solve and /hint.
package study

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/room"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/ui/recordui"
	"xobot/bot/internal/ui/tableui"
	"xobot/game/record"
)

// Feature gives the feature.
func Feature() feature.Feature {
	// These give a game: as a record, or as one of the room's.
	given := append(recordui.Params(), tableui.MarkedParam())
	saved, to, by := savedrecord.Param(), command.Param{Name: "to", Kind: command.FreeText},
		command.Param{Name: "by", Kind: command.FreeText}
	return feature.Feature{
		Commands: command.Registry{
			{Name: "export", Section: command.Learning, Run: export, Params: []command.Param{tableui.Param(), {
				Name: "format", Choices: command.Choices(record.SGF, record.PSQ, record.Digits, animation),
				Spellings: map[string]string{"animation": animation},
			}}},
			{Name: "show", Section: command.Learning, Run: show, Params: given},
			{Name: "step", Run: command.On(savedrecord.Named, step), Params: []command.Param{saved, to, by}},
			{Name: "solve", Section: command.Learning, Run: solveMeant, Params: given},
			{Name: "prove", Run: command.On(savedrecord.Named, solveSaved), Params: []command.Param{saved, to}},
			{Name: "hint", Section: command.Learning, OnPage: true, Run: command.On(tableui.OwnGame, hint),
				Params: []command.Param{tableui.MarkedParam()}},
		},
		Deadlines: []feature.Deadline{
			feature.When(savedrecord.Expiry, func(s command.Scope, id savedrecord.ID) error { savedrecord.Delete(s.Tx, id); return nil }),
		},
		Tables: []string{"exhibits", "exhibit_trees"},
		Listeners: []feature.Listener{
			feature.After(feature.Forgetting, func(s command.Scope, person room.PersonID) { savedrecord.Forget(s.Tx, person) }),
			feature.After(feature.PeopleMerged, func(s command.Scope, m feature.PersonMerge) {
				savedrecord.MergePeople(s.Tx, m.From, m.Into)
			}),
		},
	}
}
