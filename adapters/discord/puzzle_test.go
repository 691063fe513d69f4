package discord

import (
	"regexp"
	"strings"
	"testing"

	"xobot/adapters/internal/fakediscord"
)

func TestAPrivatePuzzleIsSolvedByTapsThatNobodyElseSees(t *testing.T) {
	c := newClub(t, withoutIntent)
	board := c.slash(c.ann, "puzzle", fakediscord.Text("board", "private")).Message
	first, hinted := board.ID, regexp.MustCompile(`Play ([a-o])(\d+), marked A`)
	for !strings.Contains(board.Text, "Solved") {
		board = c.press(c.ann, c.press(c.ann, board, "Hint").Message, "Hint").Message
		point := hinted.FindStringSubmatch(board.Text)
		if point == nil {
			t.Fatalf("no point is hinted in:\n%s", board)
		}
		c.privately(c.ann, c.ann.Choose(board, point[1]), "Now choose the row")
		board = c.ann.Choose(board, point[2]).Message
		c.wait(actionPause)
	}
	board = c.press(c.ann, board, "Next puzzle").Message
	c.shows(board, "only to Ann", "Puzzle 2")
	same(t, "the board's message", board.ID, first)
	same(t, "messages that Bob sees", len(c.bob.Sees(c.channel)), 0)
}
