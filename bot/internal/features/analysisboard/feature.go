// Package analysisboard is the bot's side of the analysis board on the web. The page holds the tree of variations, and asks about
// one position at a time. Its commands answer with data for its script, and no chat can give them.
package analysisboard

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/ui/tableui"
	"xobot/bot/live"
)

// Feature gives the feature.
func Feature() feature.Feature {
	study := []command.Param{savedstudy.Param()}
	walked := proofs{}
	howLong := []command.Param{{Name: "time", Choices: []string{longer}}}
	commands := command.Registry{
		{Name: "think", Run: command.On(tableui.ShownPosition, think), Params: howLong},
		{Name: "proof", Run: command.On(tableui.ShownPosition, walked.prove)},
		{Name: "opengame", Run: openGame, Params: []command.Param{tableui.MarkedParam()}},
		{Name: "openrecord", Run: openRecord},
		{Name: "openstudy", Run: command.On(savedstudy.NamedOwn, openStudy), Params: study},
		{Name: "writesgf", Run: writeSGF},
		{Name: "savestudy", Run: save, Params: study},
		{Name: "liststudies", Run: listStudies},
		{Name: "linkstudy", Run: command.On(savedstudy.NamedOwn, changing((*savedstudy.Study).Share)), Params: study},
		{Name: "unlinkstudy", Run: command.On(savedstudy.NamedOwn, changing((*savedstudy.Study).Withdraw)), Params: study},
		{Name: "erasestudy", Run: command.On(savedstudy.NamedOwn, changing((*savedstudy.Study).Delete)), Params: study},
	}
	for _, c := range commands {
		c.OnPage, c.OnlyOnPage = true, true
	}
	return feature.Feature{Commands: commands, Screens: map[live.Screen]screen.Composer{live.AnalysisScreen: composeScreen}}
}
