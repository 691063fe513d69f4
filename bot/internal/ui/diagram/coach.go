package diagram

import (
	"xobot/bot/chat"
	"xobot/bot/internal/text"
	"xobot/game"
	"xobot/render"
)

// Coach points out to a beginner the most urgent thing on the board, and marks where. It looks only as
// far as they are learning to: fives, and open threes.
func Coach(p *text.Printer, g *game.Game) (chat.Text, []render.Mark) {
	turn := g.Turn()
	if g.Over() || turn.InOpening {
		return nil, nil
	}
	s := position{rule: g.Settings().Rule, stones: g.Board()}
	for _, lesson := range []struct {
		id     text.ID
		find   func(game.Colour) []game.Point
		colour game.Colour
	}{
		{"coach.win", s.fives, turn.Stone},
		{"coach.block_four", s.fives, turn.Stone.Other()},
		{"coach.open_four", s.doubleThreats, turn.Stone},
		{"coach.block_three", s.doubleThreats, turn.Stone.Other()},
	} {
		if points := lesson.find(lesson.colour); len(points) > 0 {
			return p.Text(lesson.id, text.Word("point", points[0].String())), []render.Mark{{Point: points[0], Label: "A"}}
		}
	}
	if len(g.Moves()) < 2 {
		return p.Text("coach.start"), nil
	}
	return p.Text("coach.build"), nil
}

type position struct {
	rule   game.Rule
	stones game.Board
}

// fives lists the points on which a colour wins.
func (s *position) fives(colour game.Colour) []game.Point {
	return PointsWhere(func(p game.Point) bool {
		return s.stones[p] == game.Empty && s.rule.WinningLine(&s.stones, p, colour) != nil
	})
}

// doubleThreats lists the points after which a colour could win in two places.
func (s *position) doubleThreats(colour game.Colour) []game.Point {
	return PointsWhere(func(p game.Point) bool {
		after := *s
		after.stones[p] = colour
		return s.stones[p] == game.Empty && s.rule.Foul(&s.stones, p, colour) == game.NoFoul && len(after.fives(colour)) > 1
	})
}
