package play

import (
	"cmp"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/tableui"
	"xobot/ratings"
)

// levelName gives the word that is typed for a level.
func levelName(l tableui.PowerLevel) string {
	return strings.TrimPrefix(string(l.Label), "button.power_")
}

// xobotParams are those of /play that only a game with Xobot takes.
func xobotParams() []command.Param {
	spellings := map[string]string{"easy": "beginner", "medium": "casual", "hard": "strong"}
	for _, level := range tableui.PowerLevels() {
		command.AddSpellings(spellings, levelName(level), command.Translations(level.Label)...)
	}
	return []command.Param{{Name: "level", Choices: list.Map(tableui.PowerLevels(), levelName), Spellings: spellings}}
}

// chosenPower gives the power that is named for one game, or was for the game of which it is the rematch, or else 0.
func chosenPower(c *command.Call, t *table.Table) ratings.Power {
	if t.RematchOf != 0 {
		if old := table.State(c.Env, t.RematchOf); old != nil && old.PowerChosen {
			return old.XobotPower
		}
	}
	// "casual" is read as a mode, which is all that it means between people.
	name := cmp.Or(c.Arg("level"), c.Arg("mode"))
	return list.Find(tableui.PowerLevels(), func(l tableui.PowerLevel) bool { return levelName(l) == name }).Power
}

// checkLevel keeps a level from being passed over in a challenge to people, and offers the game that was probably meant.
func checkLevel(c *command.Call, next command.Handler) error {
	if c.Arg("level") != "" && c.Who("opponent").Person != room.Xobot {
		return c.Refuse("level_is_for_xobot").Offering(c.Button("button.play_xobot", "play xobot "+c.Arg("level")))
	}
	return next(c)
}
