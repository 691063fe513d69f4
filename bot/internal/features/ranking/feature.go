// Package ranking shows the ladder: /top, /profile, and the announcements of badges and of a month's end.
package ranking

import (
	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/paging"
)

// Feature gives the feature.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: command.Registry{
			{Name: "top", Everyday: true, Aliases: []string{"leaderboard", "ranking"}, Section: command.Club, Run: top,
				Params: []command.Param{
					{
						Name: "ranking", Choices: command.Choices(ladder.Rankings()...),
						Spellings: map[string]string{
							"rating": string(ladder.ByElo), "tournament": string(ladder.ByTournaments), "events": string(ladder.ByTournaments),
						},
					},
					{Name: "month", Read: readMonth, Suggest: suggestMonths}, paging.Param(),
				}},
			{Name: "profile", Everyday: true, Aliases: []string{"rating", "stats"}, Section: command.Club, Run: profile,
				Params: []command.Param{
					{Name: "player", Kind: command.Person}, {Name: "name", Kind: command.FreeText},
				}},
		},
		Deadlines: []feature.Deadline{feature.When(ladder.MonthDeadline, func(s command.Scope, in room.ID) error {
			ladder.EndDueMonths(s.Env, in, s.Now)
			return nil
		})},
		Tables: []string{
			"ledger", "results", "totals", "rivals", "months", "scores", "badges", "first_badges", "event_months", "event_points",
		},
		Listeners: []feature.Listener{
			feature.After(clubpage.Visited, composeClubPage),
			feature.After(table.Finished, noteBadges),
			feature.After(table.Revised, noteBadges),
			feature.After(ladder.BadgesMoved, announceBadges),
			feature.After(ladder.MonthEnded, announceMonth),
			feature.After(feature.RoomsMerged, func(s command.Scope, m feature.RoomMerge) { ladder.MergeRooms(s.Env, m.From, m.Into) }),
			feature.After(feature.PeopleMerged, func(s command.Scope, m feature.PersonMerge) {
				if m.Into == room.Former {
					ladder.Forget(s.Env, m.From)
				} else {
					ladder.MergePeople(s.Env, m.From, m.Into)
				}
			}),
		},
	}
}

// noteBadges has a game's board explain the badges of those players who have not had one explained.
func noteBadges(s command.Scope, t *table.Table) {
	for _, p := range t.Players() {
		ladder.NoteFirstBadge(s.Tx, t.Room, p.Person, int64(t.ID))
	}
}
