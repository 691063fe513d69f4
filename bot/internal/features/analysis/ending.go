package analysis

import (
	"regexp"

	"xobot/game"
)

// beforeTheEnd gives the number of moves after which a finished game is worth analysing: the loser is to move, and is not yet
// being chased by the threes and fours that ended it.
func beforeTheEnd(g *game.Game) int {
	moves, stones, winner := g.Moves(), g.Board(), g.Outcome().Winner
	for count := len(moves); count > 0; count-- {
		last := moves[count-1]
		if count < len(moves) && (winner == game.Empty || last.Colour == winner && (last.Pass || !threatens(&stones, last))) {
			return count
		}
		if !last.Pass {
			stones[last.Point] = game.Empty
		}
	}
	return 0
}

// threats are the fives, fours and open threes of a line, in which "x" is a stone and "." is empty.
var threats = regexp.MustCompile(`xxxx\.|\.xxxx|x\.xxx|xx\.xx|xxx\.x|xxxxx|\.xxx\.\.|\.\.xxx\.|\.x\.xx\.|\.xx\.x\.`)

// threatens reports whether a stone is part of a five, a four or an open three. It goes by the shape, whatever the rule.
func threatens(stones *game.Board, move game.Move) bool {
	const reach = 4
	for _, step := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		var line []byte
		for i := -reach; i <= reach; i++ {
			switch p, onBoard := game.PointAt(move.Point.Column()+i*step[0], move.Point.Row()+i*step[1]); {
			case onBoard && stones[p] == move.Colour:
				line = append(line, 'x')
			case onBoard && stones[p] == game.Empty:
				line = append(line, '.')
			default:
				line = append(line, '#')
			}
		}
		if threats.Match(line) {
			return true
		}
	}
	return false
}
