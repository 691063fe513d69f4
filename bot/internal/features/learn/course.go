package learn

import (
	"slices"
	"strings"

	"xobot/bot/internal/list"
	"xobot/game"
	"xobot/game/engine/solve"
)

// lessonName is stored and typed, so it never changes. The lesson's words are the catalogue's "lesson.NAME.*".
type lessonName string

// lesson is a position and a task. It holds no answer: the solver judges each move.
type lesson struct {
	name lessonName
	rule game.Rule
	// learner is the colour that the learner plays.
	learner game.Colour
	// defends makes the task to stop the opponent's win. Otherwise it is to win.
	defends bool
	// black and white are the stones that are set up.
	black, white []game.Point
	// opening, if set, is played on an empty board, and the learner first chooses a side. sequel leads from it to the task.
	opening, sequel []game.Point
	// choices, if set, are lettered for the first move in a chat, so that it takes one tap.
	choices []game.Point
}

// course has the lessons in order. Most give the opponent a threat, so that a slow move can be shown to lose.
var course = []*lesson{
	{name: "five", rule: game.Classic, learner: game.Black, choices: points("h10 j8 k6"),
		black: points("f8 g8 h8 i8 h7"), white: points("e8 g6 h6 i6 j6")},
	{name: "four", rule: game.Classic, learner: game.Black, defends: true, choices: points("e10 h7 j8"),
		black: points("h8 i8 h9 g6"), white: points("f9 g8 i6 j5")},
	{name: "three", rule: game.Classic, learner: game.Black, choices: points("g9 k11 j10"),
		black: points("g7 h8 i9"), white: points("i6 j6 k6")},
	{name: "block", rule: game.Classic, learner: game.Black, defends: true,
		black: points("h9 g7 j8"), white: points("g9 h8 i7")},
	{name: "4x3", rule: game.Classic, learner: game.Black,
		black: points("f8 g8 h8 i9 i10"), white: points("e8 h9 e5 f5 g5")},
	{name: "3x3", rule: game.Classic, learner: game.Black,
		black: points("g8 h8 i9 i10"), white: points("g7 h7 h9 j10")},
	{name: "fours", rule: game.Classic, learner: game.Black,
		black: points("e8 f8 g8 h9 h10 f9"), white: points("d8 h11 g9 k10 k11 k12")},
	{name: "six", rule: game.Classic, learner: game.Black,
		black: points("e8 f8 g8 i8 j8 j9 j11 j12"), white: points("e6 f6 g6 h6 f9 h10 k9 i11")},
	{name: "swap2", rule: game.Classic, learner: game.Black,
		opening: points("h8 b2 i8 n2 h9"), sequel: points("h7 g8 j8 h10 i7 g9 j7")},
	{name: "fouls", rule: game.Renju, learner: game.Black,
		black: points("h8 h9 h10 i7 j7 i9"), white: points("h11 j10 g8 d9 d10 d11")},
	{name: "trap", rule: game.Renju, learner: game.White,
		black: points("e9 f9 g10 g11 l4 k9 k10 k11"), white: points("i7 j6 k5 f10 h11 e7 j12")},
}

// points reads names that are known to be points, with spaces between them.
func points(names string) []game.Point {
	return list.Map(strings.Fields(names), func(name string) game.Point {
		p, ok := game.ParsePoint(name)
		if !ok {
			panic("no point is called " + name)
		}
		return p
	})
}

func spaced(all []game.Point) string { return strings.Join(list.Map(all, game.Point.String), " ") }

// named gives a lesson, or nil.
func named(name lessonName) *lesson {
	return list.Find(course, func(l *lesson) bool { return l.name == name })
}

func (l *lesson) number() int { return slices.Index(course, l) + 1 }

// next gives nil after the last lesson.
func (l *lesson) next() *lesson {
	if l.number() == len(course) {
		return nil
	}
	return course[l.number()]
}

// setup is the position before any numbered move.
func (l *lesson) setup() solve.Position {
	p := solve.Position{Rule: l.rule, Attacker: l.learner}
	for _, point := range l.black {
		p.Board[point] = game.Black
	}
	for _, point := range l.white {
		p.Board[point] = game.White
	}
	return p
}

// start is the position of the task.
func (l *lesson) start() solve.Position {
	return after(l.setup(), slices.Concat(l.opening, l.sequel)...)
}

// after gives a position with some moves played on it, the colours in turn.
func after(p solve.Position, moves ...game.Point) solve.Position {
	for _, move := range moves {
		p.Board[move], p.Attacker = p.Attacker, p.Attacker.Other()
	}
	return p
}

// gameAt gives a game that begins at a position.
func gameAt(p solve.Position) (*game.Game, error) {
	return game.New(game.Settings{Rule: p.Rule, Opening: game.NoOpening, Setup: &game.Setup{Stones: p.Board, Next: p.Attacker}})
}
