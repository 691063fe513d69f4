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
	s := sight{rule: g.Settings().Rule, stones: g.Board()}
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

type sight struct {
	rule   game.Rule
	stones game.Board
}

// fives lists the points on which a colour wins.
func (s *sight) fives(colour game.Colour) []game.Point {
	var points []game.Point
	for p := range game.Point(game.Points) {
		if s.stones[p] == game.Empty && s.rule.WinningLine(&s.stones, p, colour) != nil {
			points = append(points, p)
		}
	}
	return points
}

// doubleThreats lists the points after which a colour could win in two places.
func (s *sight) doubleThreats(colour game.Colour) []game.Point {
	var points []game.Point
	for p := range game.Point(game.Points) {
		if s.stones[p] != game.Empty || s.rule == game.Renju && colour == game.Black && s.stones.Foul(p) != game.NoFoul {
			continue
		}
		s.stones[p] = colour
		if len(s.fives(colour)) > 1 {
			points = append(points, p)
		}
		s.stones[p] = game.Empty
	}
	return points
}
