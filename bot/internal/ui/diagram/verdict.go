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
