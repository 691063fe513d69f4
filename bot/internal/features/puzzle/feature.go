package puzzle

import (
	"regexp"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/picker"
	"xobot/game"
)

const privately = "private"

// Feature gives the feature.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: commands(),
		Intercepts: map[string]feature.Intercept{
			"move": route((*attempt).move), "hint": route((*attempt).hint), "board": route((*attempt).repost),
		},
		Deadlines: []feature.Deadline{feature.When(dailyDeadline, postDaily), feature.When(finishedDeadline, mine)},
		Views:     []feature.View{{Kind: string(attemptView), Compose: composeAttempt}, {Kind: string(dailyView), Compose: composeDaily}},
		Tables:    []string{"puzzles", "attempts", "puzzle_ratings", "puzzles_seen", "daily_times", "daily_puzzles"},
		Listeners: []feature.Listener{
			feature.On(table.Finished, func(s command.Scope, t *table.Table) error { return mine(s, t.ID) }),
			feature.On(feature.LinkOpened, followLink),
			feature.After(feature.ShowingProfile, addToProfile),
			feature.After(feature.LookChanged, restyle),
			feature.After(feature.PeopleMerged, mergePeople),
			feature.After(feature.RoomsMerged, mergeRooms),
		},
	}
}

// rules are those that the collection has puzzles for.
var rules = []game.Rule{game.Classic, game.Renju}

func commands() command.Registry {
	point := []command.Param{picker.PointParam(), picker.HalfParam()}
	return command.Registry{
		{Name: "puzzle", Aliases: []string{"puzzles"}, Section: command.Learning, Run: run, Params: []command.Param{
			{Name: "rule", Key: "puzzle_rule", Choices: command.Choices(rules...), Spellings: map[string]string{"gomoku": string(game.Classic)}},
			{Name: "number", Key: "puzzle_number", Read: readNumber},
			{Name: "step", Key: "puzzle_step", Choices: []string{"hint", "solution", "retry", "next"}, Spellings: map[string]string{"giveup": "solution", "again": "retry", "skip": "next"}},
			{Name: "board", Key: "puzzle_board", Choices: []string{privately}},
		}},
		{Name: "guess", Run: onBoard((*attempt).tap), Params: point},
		{Name: "sure", Run: onBoard((*attempt).confirm), Params: point},
	}
}

var numberShape = regexp.MustCompile(`^#?\d{1,15}$`)

func readNumber(word string) (string, bool) {
	return strings.TrimPrefix(word, "#"), numberShape.MatchString(word)
}

func run(c *command.Call) error {
	switch c.Arg("step") {
	case "hint":
		return onBoard((*attempt).hint)(c)
	case "solution":
		return onBoard((*attempt).reveal)(c)
	case "retry":
		return onBoard((*attempt).retry)(c)
	default:
		return serve(c, wish{number: c.Arg("number"), rule: game.Rule(c.Arg("rule")), another: c.Arg("step") == "next", private: c.Arg("board") == privately})
	}
}
