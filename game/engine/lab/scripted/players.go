// Package scripted has stand-ins for people of three strengths, against which tests measure Xobot. They
// play the classic rule with no opening, and share no code with the engine. It promises nothing to other programs.
package scripted

import (
	"math/rand/v2"
	"slices"

	"xobot/game"
)

// Player picks a point for a colour, on a board that is not full.
type Player func(board game.Board, us game.Colour, random *rand.Rand) game.Point

// ranked lists the points near the stones, the best first by a worth that is misjudged by a little.
func ranked(board *game.Board, us game.Colour, random *rand.Rand, worth func(ours, theirs effect) int) []game.Point {
	var worths [game.Points]int
	points := nearStones(board)
	for _, p := range points {
		worths[p] = worth(effectOf(board, p, us), effectOf(board, p, us.Other())) + random.IntN(8)
	}
	slices.SortStableFunc(points, func(a, b game.Point) int { return worths[b] - worths[a] })
	return points
}

// Beginner has just learnt the rules. It makes five, blocks a four, notices an open three on half of its
// turns, and otherwise lengthens its best line.
func Beginner(board game.Board, us game.Colour, random *rand.Rand) game.Point {
	alert := random.IntN(2) == 0
	return ranked(&board, us, random, func(ours, theirs effect) int {
		worth := 20 * int(ours.best())
		if threat := theirs.best(); threat == five || alert && threat == straightFour {
			worth = max(worth, 20*int(threat)-10)
		}
		return worth
	})[0]
}

// Casual looks one move ahead. It takes the point that does most for its own lines and against the
// opponent's, so it blocks every four and open three, but it plans nothing.
func Casual(board game.Board, us game.Colour, random *rand.Rand) game.Point {
	return ranked(&board, us, random, onePlyValue)[0]
}

func onePlyValue(ours, theirs effect) int { return ours.worth() + theirs.worth()*2/3 }

// The club player reads so many fours before a straight one, and thinks about so many moves.
const (
	clubFours = 4
	clubMoves = 12
)

// Club sees what Casual does, and for both sides also double threats and short wins by fours.
func Club(board game.Board, us game.Colour, random *rand.Rand) game.Point {
	points := ranked(&board, us, random, func(ours, theirs effect) int {
		worth := onePlyValue(ours, theirs)
		if ours.isDoubleThreat() {
			worth += 150
		} else if ours[four] > 0 {
			worth -= 25 // A four is worth more unplayed.
		}
		if theirs.isDoubleThreat() {
			worth += 80
		}
		return worth
	})
	if effectOf(&board, points[0], us)[five]+effectOf(&board, points[0], us.Other())[five] > 0 {
		return points[0]
	}
	if p, wins := winByFours(board, us, clubFours); wins {
		return p
	}
	likely := points[:min(clubMoves, len(points))]
	if i := slices.IndexFunc(likely, func(p game.Point) bool { return winsByThree(board, us, p) }); i >= 0 {
		return likely[i]
	}
	if i := slices.IndexFunc(likely, func(p game.Point) bool { return isSafe(board, us, p) }); i >= 0 {
		return likely[i]
	}
	return points[0]
}

// winsByThree reports whether a stone makes an open three after which each block leaves a short win by fours.
func winsByThree(board game.Board, us game.Colour, p game.Point) bool {
	if effectOf(&board, p, us).best() != openThree || !isSafe(board, us, p) {
		return false
	}
	board[p] = us
	for _, block := range nearStones(&board) {
		if effectOf(&board, block, us).best() < four {
			continue
		}
		after := board
		after[block] = us.Other()
		if _, wins := winByFours(after, us, clubFours); !wins || effectOf(&board, block, us.Other()).best() >= four {
			return false
		}
	}
	return true
}

// isSafe reports whether a stone leaves the opponent no short win by fours, nor a double threat unless it
// makes a three itself. A four of one's own only puts those off, so it is judged after its block.
func isSafe(board game.Board, us game.Colour, p game.Point) bool {
	forcing := effectOf(&board, p, us)[openThree] > 0
	board[p] = us
	if block, forced := fivePoint(&board, p); forced {
		board[block] = us.Other()
	}
	if _, loses := winByFours(board, us.Other(), clubFours); loses {
		return false
	}
	return forcing || !slices.ContainsFunc(nearStones(&board), func(q game.Point) bool {
		return effectOf(&board, q, us.Other()).isDoubleThreat()
	})
}

// winByFours gives the first stone of a win in which no block makes a four in return.
func winByFours(board game.Board, us game.Colour, fours int) (game.Point, bool) {
	var tries []game.Point
	for _, p := range nearStones(&board) {
		if e := effectOf(&board, p, us); e.best() >= straightFour || e[four] > 1 {
			return p, true
		} else if e[four] > 0 && fours > 0 {
			tries = append(tries, p)
		}
	}
	for _, p := range tries {
		after := board
		after[p] = us
		block, _ := fivePoint(&after, p)
		if effectOf(&after, block, us.Other()).best() >= four {
			continue
		}
		after[block] = us.Other()
		if _, wins := winByFours(after, us, fours-1); wins {
			return p, true
		}
	}
	return 0, false
}
