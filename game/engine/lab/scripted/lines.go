package scripted

import (
	"slices"

	"xobot/game"
)

// reach is how far along a line a stone matters: four points for the five, and one to rule out a six.
const reach = 5

// edge stands for what lies off the board.
const edge = game.White + 1

// line is the points on either side of a stone, which is at index reach.
type line [2*reach + 1]game.Colour

func directions() [4][2]int { return [...][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} }

func along(p game.Point, d [2]int, steps int) (game.Point, bool) {
	return game.PointAt(p.Column()+steps*d[0], p.Row()+steps*d[1])
}

func lineThrough(board *game.Board, p game.Point, d [2]int, colour game.Colour) (l line) {
	for i := range l {
		l[i] = edge
		if q, ok := along(p, d, i-reach); ok {
			l[i] = board[q]
		}
	}
	l[reach] = colour
	return l
}

// fullest gives the most stones in a stretch through the middle that can become exactly five, and the
// number of stretches that have so many.
func (l *line) fullest() (most, stretches int) {
	us := l[reach]
	for from := 1; from <= reach; from++ {
		stones, room := 0, l[from-1] != us && l[from+5] != us
		for _, colour := range l[from : from+5] {
			if colour == us {
				stones++
			} else if colour != game.Empty {
				room = false
			}
		}
		if room && stones > most {
			most, stretches = stones, 1
		} else if room && stones == most {
			stretches++
		}
	}
	return most, stretches
}

// shape is what a stone makes on one line.
type shape int

const (
	nothing shape = iota
	two
	openTwo
	three
	openThree
	four
	straightFour
	five
	shapes
)

func (l *line) shape() shape {
	if us := l[reach]; !slices.Contains(l[1:reach], us) && !slices.Contains(l[reach+1:2*reach], us) {
		return nothing
	}
	switch stones, stretches := l.fullest(); {
	case stones == 5:
		return five
	case stones < 2:
		return nothing
	case stretches > 1:
		return [...]shape{2: openTwo, 3: openThree, 4: straightFour}[stones]
	default:
		return [...]shape{2: two, 3: three, 4: four}[stones]
	}
}

// effect counts the lines on which a stone makes each shape.
type effect [shapes]int

func effectOf(board *game.Board, p game.Point, colour game.Colour) (e effect) {
	for _, d := range directions() {
		l := lineThrough(board, p, d, colour)
		e[l.shape()]++
	}
	return e
}

// worth is how good a stone looks without search: the sum of its lines, whatever way they combine.
func (e effect) worth() (sum int) {
	for s, worth := range [shapes]int{two: 4, openTwo: 12, three: 14, openThree: 40, four: 36, straightFour: 400, five: 10_000} {
		sum += worth * e[s]
	}
	return sum
}

func (e effect) best() shape {
	best := five
	for e[best] == 0 {
		best--
	}
	return best
}

func (e effect) isDoubleThreat() bool { return e[openThree]+e[four] > 1 }

// nearStones lists the empty points within two steps of a stone along a line. On an empty board it
// gives the centre.
func nearStones(board *game.Board) (points []game.Point) {
	for p := range game.Point(game.Points) {
		if board[p] == game.Empty && touchesStone(board, p) {
			points = append(points, p)
		}
	}
	if points == nil {
		return []game.Point{game.Centre}
	}
	return points
}

func touchesStone(board *game.Board, p game.Point) bool {
	for _, d := range directions() {
		for steps := -2; steps <= 2; steps++ {
			if q, ok := along(p, d, steps); ok && board[q] != game.Empty {
				return true
			}
		}
	}
	return false
}

// fivePoint gives a point in line with a stone at which its colour wins.
func fivePoint(board *game.Board, stone game.Point) (game.Point, bool) {
	for _, d := range directions() {
		for steps := -4; steps <= 4; steps++ {
			if q, ok := along(stone, d, steps); ok && board[q] == game.Empty && effectOf(board, q, board[stone])[five] > 0 {
				return q, true
			}
		}
	}
	return 0, false
}
