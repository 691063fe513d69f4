package diagram

import (
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
	"xobot/game"
	"xobot/render"
)

// LastTurn tells the last run of plays by one seat. name gives what a seat is called.
func LastTurn(p *text.Printer, plays []game.Action, name func(game.Seat) chat.Text) chat.Text {
	start := len(plays)
	for start > 0 && plays[start-1].Seat == plays[len(plays)-1].Seat {
		start--
	}
	var sentences []chat.Text
	var points []game.Point
	for i, play := range plays[start:] {
		if play.Kind == game.Place || play.Kind == game.Offer || play.Kind == game.Choose {
			points = append(points, play.Point)
			if next := start + i + 1; next < len(plays) && plays[next].Kind == play.Kind {
				continue
			}
		}
		if play.Kind != game.TakeBranch {
			sentences = append(sentences, p.Text(text.ID("played."+play.Kind), text.Part("name", name(play.Seat)),
				text.Part("points", Points(p, points)), Colour(p, play.Colour), text.Count(play.Count)))
		}
		points = nil
	}
	return p.Sentences(sentences...)
}

// Result tells how a game ended. name gives what the holder of a colour is called.
func Result(p *text.Printer, outcome game.Outcome, name func(game.Colour) chat.Text) chat.Text {
	id := text.ID("result." + outcome.Reason)
	if outcome.Winner == game.Empty {
		if outcome.Reason == "ruling" {
			id = "result.ruled_draw"
		}
		return p.Text(id)
	}
	return p.Text(id, text.Part("winner", name(outcome.Winner)), text.Part("loser", name(outcome.Winner.Other())))
}

// Verdict says what a black stone on an empty point would be in renju, and draws the grounds.
func Verdict(p *text.Printer, stones game.Board, point game.Point) (chat.Text, render.Board) {
	verdict := stones.Judge(point)
	b := render.Board{Stones: stones, FoulLines: verdict.Lines, Forbidden: []game.Point{point}}
	if verdict.Foul != game.NoFoul {
		return explain(p, point, verdict), b
	}
	b.Stones[point] = game.Black
	b.Moves, b.FoulLines, b.Forbidden = game.Moves{{Colour: game.Black, Point: point}}, nil, nil
	b.Winning = game.Renju.WinningLine(&stones, point, game.Black)
	if b.Winning != nil {
		return p.Text("verdict.five", text.Word("point", point.String())), b
	}
	for i, three := range verdict.FalseThrees {
		for _, stone := range three.Stones {
			if stone != point {
				b.Marks = append(b.Marks, render.Mark{Point: stone, Label: strconv.Itoa(i + 1)})
			}
		}
		for _, blocked := range three.Blocked {
			b.Forbidden = append(b.Forbidden, blocked.Point)
		}
	}
	return explain(p, point, verdict), b
}

// LastMove explains a game's last move if it was a foul, or only looked like one.
func LastMove(p *text.Printer, g *game.Game) chat.Text {
	moves := g.Moves()
	if !g.Settings().Rule.HasFouls(game.Black) || len(moves) == 0 {
		return nil
	}
	last, before := moves[len(moves)-1], g.Board()
	if last.Pass || last.Colour != game.Black {
		return nil
	}
	before[last.Point] = game.Empty
	if verdict := before.Judge(last.Point); verdict.Foul != game.NoFoul || len(verdict.FalseThrees) > 0 {
		return explain(p, last.Point, verdict)
	}
	return nil
}

// Overlines says why six or more in a row have won nothing. It looks at each side's last move, since Xobot's reply comes on the
// same board.
func Overlines(p *text.Printer, g *game.Game) (lines chat.Text) {
	rule, stones, moves := g.Settings().Rule, g.Board(), g.Moves()
	for _, m := range moves[max(0, len(moves)-2):] {
		if !m.Pass && !rule.HasFouls(m.Colour) && rule.WinningLine(&stones, m.Point, m.Colour) == nil &&
			game.Freestyle.WinningLine(&stones, m.Point, m.Colour) != nil {
			lines = text.Lines(lines, p.Text("board.overline", text.Word("point", m.Point.String())))
		}
	}
	return lines
}

func explain(p *text.Printer, point game.Point, verdict game.Verdict) chat.Text {
	judged := text.Word("point", point.String())
	if verdict.Foul != game.NoFoul {
		lines := list.Map(verdict.Lines, func(line []game.Point) string { return join(line, "-") })
		return p.Text(text.ID("verdict."+verdict.Foul), judged, text.Part("lines", p.ListWords(lines...)))
	}
	if len(verdict.FalseThrees) == 0 {
		return p.Text("verdict.legal", judged)
	}
	sentences := []chat.Text{p.Text("verdict.looks_like_3x3", judged)}
	for _, three := range verdict.FalseThrees {
		var obstacles []chat.Text
		for _, blocked := range three.Blocked {
			id := text.ID("verdict.blocked_by_" + blocked.Foul)
			if blocked.Foul == game.NoFoul {
				id = "verdict.blocked_by_five"
			}
			obstacles = append(obstacles, p.Text(id, text.Word("point", blocked.Point.String())))
		}
		sentences = append(sentences, p.Text("verdict.false_three",
			text.Word("three", join(three.Stones, "-")), text.Part("obstacles", p.List(obstacles...))))
	}
	return p.Sentences(sentences...)
}

// RefuseFoul refuses a black stone on a forbidden point, and shows why.
func RefuseFoul(s command.Scope, stones game.Board, point game.Point) *command.Refusal {
	words, board := Verdict(s.Printer, stones, point)
	refusal := s.Refuse(command.Code("forbidden_"+stones.Foul(point)), text.Part("verdict", words))
	refusal.Figure = Figure(s.Printer, board)
	return refusal
}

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
