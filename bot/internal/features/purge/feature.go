// Package purge is /mod purge, which undoes a cheat's results in one ruling, and /mod unpurge, which reverses that. Package
// ladder does the arithmetic, and the tournaments follow by hooks.
package purge

import (
	"strconv"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/ui/when"
)

// Feature gives the feature.
func Feature() feature.Feature {
	someone, reason := command.Param{Name: "person", Kind: command.Person}, command.Param{Name: "reason", Kind: command.FreeText}
	return feature.Feature{
		Commands: command.Registry{
			{Name: "mod purge", Section: command.Moderating, Moderators: true, Run: proposePurge, Params: []command.Param{
				someone,
				{Name: "last", Key: "purge_last", Read: command.ReadDuration, Leading: true},
				{Name: "from", Key: "purge_from", Aliases: []string{"since"}, Phrase: when.IsPastShaped},
				{Name: "to", Key: "purge_to", Aliases: []string{"until"}, Phrase: when.IsPastShaped},
				{Name: "games", Key: "purge_games", Choices: []string{"wins", allGames}, Unnamed: command.Never},
				reason,
			}},
			{Name: "mod unpurge", Section: command.Moderating, Moderators: true, Run: proposeReversal, Params: []command.Param{
				someone, {Name: "number", Key: "purge_number", Read: readNumber, Leading: true}, reason,
			}},
		},
		Deadlines: []feature.Deadline{feature.InSteps(nextStep, takeStep)},
		Tables:    []string{"purges", "purged_games", "purged_podiums"},
		Listeners: []feature.Listener{
			feature.After(ruling.Confirming, purging.Confirm), feature.After(ruling.Confirming, reversing.Confirm),
		},
	}
}

const allGames = "all"

func readNumber(word string) (string, bool) {
	n, err := strconv.ParseUint(word, 10, 31)
	return word, err == nil && n > 0
}
