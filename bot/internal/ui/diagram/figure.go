// Package diagram turns positions into figures, and says in words what they show.
package diagram

import (
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/game"
	"xobot/game/engine/solve"
	"xobot/render"
)

// Of gives a game's board: how it ended, or else what its opening allows. markFouls adds the points
// that are forbidden to Black, if Black is to play renju.
func Of(g *game.Game, markFouls bool) render.Board {
	b := render.Board{Stones: g.Board(), Moves: g.Moves(), Offers: g.Offers()}
	switch outcome, turn := g.Outcome(), g.Turn(); {
	case outcome.Reason == game.ByFive && len(outcome.Lines) > 0:
		b.Winning = outcome.Lines[0]
	case g.Over():
		b.FoulLines = outcome.Lines
	default:
		b.Zone, b.Numbered = turn.Zone, turn.InOpening
		if markFouls && g.Settings().Rule.HasFouls(turn.Stone) {
			b.Forbidden = PointsWhere(func(p game.Point) bool { return b.Stones[p] == game.Empty && b.Stones.Foul(p) != game.NoFoul })
		}
	}
	return b
}

// Figure gives a board with its description.
func Figure(p *text.Printer, b render.Board) *outbox.Figure {
	sentences := []chat.Text{p.Text("alt.board")}
	for row := game.Size - 1; row >= 0; row-- {
		sentences = append(sentences, describeRow(p, &b.Stones, row))
	}
	describe := func(id text.ID, points []game.Point) {
		if len(points) > 0 {
			sentences = append(sentences, p.Text(id, text.Part("points", Points(p, list.UpTo(points, mostPointsDescribed)))))
		}
	}
	describe("alt.offers", b.Offers)
	describe("alt.forbidden", b.Forbidden)
	describe("alt.winning", b.Winning)
	return &outbox.Figure{Board: b, Alt: text.Lines(sentences...).String()}
}

const mostPointsDescribed = 20

// describeRow gives a row's stones by their columns, which keeps a full board short enough to listen to.
func describeRow(p *text.Printer, stones *game.Board, row int) chat.Text {
	var parts []chat.Text
	for _, colour := range []game.Colour{game.Black, game.White} {
		var columns []string
		for column := range game.Size {
			if point, _ := game.PointAt(column, row); stones[point] == colour {
				columns = append(columns, point.String()[:1])
			}
		}
		if len(columns) > 0 {
			parts = append(parts, p.Text(text.ID("alt."+colour.String()), text.Word("columns", strings.Join(columns, " "))))
		}
	}
	if len(parts) == 0 {
		return nil
	}
	return p.Text("alt.row", text.Int("row", row+1), text.Part("stones", p.Clauses(parts...)))
}

// Points gives points as the language writes a list.
func Points(p *text.Printer, points []game.Point) chat.Text { return p.ListWords(names(points)...) }

func join(points []game.Point, separator string) string {
	return strings.Join(names(points), separator)
}

func names(points []game.Point) []string { return list.Map(points, game.Point.String) }

// Colour fills {colour} with a colour's name.
func Colour(p *text.Printer, colour game.Colour) text.Arg {
	if colour == game.White {
		return text.Part("colour", p.Text("colour.white"))
	}
	return text.Part("colour", p.Text("colour.black"))
}

// OpeningName names a game's opening, if it is one of renju's 26 and the game is of a kind that has them.
func OpeningName(p *text.Printer, g *game.Game) chat.Text {
	name := g.Moves().OpeningName()
	if name == "" || g.Settings().Setup != nil || !g.Settings().Rule.HasFouls(game.Black) && g.Settings().Opening == game.NoOpening {
		return nil
	}
	code, _, _ := strings.Cut(name, " ")
	return p.Text("board.opening", text.Part("name", p.Text(text.ID("named."+strings.ToLower(code)))))
}

// Stone fills {stone} with a colour's symbol, or with its letter where the board is drawn with those.
func Stone(p *text.Printer, colour game.Colour, abilities chat.Abilities, look room.Preferences) text.Arg {
	id := text.ID("stone." + colour.String())
	if look.Look().Paper || abilities.Pictures == chat.PlainDrawing {
		id += "_letter"
	}
	return text.Part("stone", p.Text(id))
}

// Reply gives a reply that shows a board.
func Reply(p *text.Printer, mode command.Mode, body chat.Text, board render.Board, buttons ...[]chat.Button) *command.Reply {
	reply := command.NewReply(mode, body, buttons...)
	reply.Figure = Figure(p, board)
	return reply
}

// PointsWhere lists the points of the board that pass a test.
func PointsWhere(test func(game.Point) bool) (points []game.Point) {
	for p := range game.Point(game.Points) {
		if test(p) {
			points = append(points, p)
		}
	}
	return points
}

// Line gives a position with some moves played on it, the attacker's first, and only those numbered. A five
// is marked, and a block that is forbidden to Black is shown as a foul instead of a stone.
func Line(p solve.Position, line []game.Point) render.Board {
	b, colour := render.Board{Stones: p.Board, Numbered: true}, p.Attacker
	for _, point := range line {
		if p.Rule.Foul(&b.Stones, point, colour) != game.NoFoul {
			b.Forbidden = []game.Point{point}
			break
		}
		b.Winning = p.Rule.WinningLine(&b.Stones, point, colour)
		b.Stones[point], b.Moves = colour, append(b.Moves, game.Move{Colour: colour, Point: point})
		colour = colour.Other()
	}
	return b
}

// Numbered spells a line out with the numbers that Line gives it: "1.h8 2.i9".
func Numbered(line []game.Point) string {
	moves := make([]string, len(line))
	for i, point := range line {
		moves[i] = strconv.Itoa(i+1) + "." + point.String()
	}
	return strings.Join(moves, " ")
}

// Letter marks one of several moves on offer, counted from 0, since the stones have the numbers.
func Letter(rank int) string { return string(rune('A' + rank)) }
