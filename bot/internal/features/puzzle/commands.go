package puzzle

import (
	"regexp"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/table"
	"xobot/game"
)

const privately = "private"

// Commands gives /puzzle, and the commands behind its picker.
func Commands() command.Registry {
	return command.Registry{
		{Name: "puzzle", Aliases: []string{"puzzles"}, Section: command.Learning, Run: run, Params: []command.Param{
			{Name: "rule", Key: "puzzle_rule", Choices: []string{string(game.Classic), string(game.Renju)}, Spellings: map[string]string{"gomoku": string(game.Classic)}},
			{Name: "number", Key: "puzzle_number", Read: readNumber},
			{Name: "step", Key: "puzzle_step", Choices: []string{"hint", "solution", "retry", "next"}, Spellings: map[string]string{"giveup": "solution", "again": "retry", "skip": "next"}},
			{Name: "board", Key: "puzzle_board", Choices: []string{privately}},
		}},
		{Name: "guess", Run: onBoard((*attempt).tap), Params: table.PointParams()},
		{Name: "sure", Run: onBoard((*attempt).confirm), Params: table.PointParams()},
	}
}

// Deadlines gives the handlers that mine a finished game and post a daily puzzle.
func Deadlines() command.Deadlines {
	return command.Deadlines{table.FinishedDeadline: mine, dailyDeadline: postDaily}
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
