// Package movein brings a club's rating list into a room, and has the moderators approve those of its players who come later.
package movein

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/ui/paging"
)

// Feature gives /mod import and /mod arrivals.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: command.Registry{
			{Name: "mod import", Section: command.Moderating, Moderators: true, Run: previewUpload, Params: []command.Param{
				{Name: "file", Key: "rating_list", Kind: command.File}, {Name: "reason", Kind: command.FreeText},
			}},
			{Name: "mod arrivals", Section: command.Moderating, Moderators: true, Run: arrivals, Params: []command.Param{
				{Name: "action", Key: "arrivals_action", Leading: true, Choices: []string{"approve", "reject", "give", "list", "drop"}},
				{Name: "person", Kind: command.Person, AfterText: true},
				{Name: "name", Key: "listed_name", Kind: command.FreeText}, arrivalParam(), paging.Param(),
			}},
		},
		Deadlines: []feature.Deadline{
			feature.InSteps(importDue, continueImport), feature.InSteps(dropDue, continueDrop),
			feature.When(importExpires, expireImport), feature.When(arrivalDue, tellOfArrival),
		},
		Tables: []string{"imports", "import_parts", "listed_names", "arrivals"},
		Listeners: []feature.Listener{
			feature.After(ruling.Confirming, importRuling.Confirm),
			feature.After(ruling.Confirming, giveRuling.Confirm),
			feature.After(ruling.Confirming, dropRuling.Confirm),
			feature.After(feature.Acted, noticeArrival),
			feature.After(feature.Forgetting, forget),
			feature.After(feature.PeopleMerged, mergePeople),
			feature.After(feature.RoomsMerged, mergeRooms),
		},
	}
}
