// Package explorer is /explore, and keeps the opening explorer's counts in step with the games.
package explorer

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/explorer"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/table"
)

// Feature gives the feature.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: command.Registry{
			{Name: "explore", Aliases: []string{"explorer", "openings"}, Section: command.Learning, Params: params(), Run: explore},
		},
		Deadlines: []feature.Deadline{feature.When(explorer.Upkeep, func(s command.Scope, _ int64) error {
			s.Bot.Loop.Report("the explorer cannot count a game", explorer.OnUpkeep(s.Env))
			return nil
		})},
		Tables: []string{"explorer_books", "explorer_entries", "explorer_positions", "explorer_queue"},
		Listeners: []feature.Listener{
			feature.After(feature.Started, func(s command.Scope, _ struct{}) { explorer.Resume(s.Env) }),
			feature.After(table.Changed, func(s command.Scope, t *table.Table) { explorer.Note(s.Env, t) }),
			feature.After(feature.PeopleMerged, func(s command.Scope, m feature.PersonMerge) {
				explorer.MergePeople(s.Env, m.From, m.Into)
			}),
			feature.After(feature.RoomsMerged, func(s command.Scope, m feature.RoomMerge) { explorer.MergeRooms(s.Tx, m.From, m.Into) }),
		},
	}
}
