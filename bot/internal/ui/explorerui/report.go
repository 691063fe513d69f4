// Package explorerui puts the opening explorer's findings into words.
package explorerui

import (
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/explorer"
	"xobot/bot/internal/fairplay/shape"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// Report is what a speaker is told of a position.
type Report struct {
	// Summary says how many games have reached it, and how they ended.
	Summary chat.Text
	// Moves are the commonest, and Rarer counts the others.
	Moves    []explorer.Move
	Rarer    int
	Examples []Example
}

// Example is a game that the speaker can open with /show.
type Example struct {
	Table table.ID
	// Label has the players, the result and the date.
	Label chat.Text
}

// InChat is Screen for an answer in the call's chat. Outside a private chat, own has only games that the room's view has too.
func InChat(c *command.Call, g *game.Game, own bool) Report {
	return look(c, g, own, c.Chat.Private, mostMovesInChat)
}

const mostMovesInChat, mostMovesOnPage = 8, 20

func look(c *command.Call, g *game.Game, own, private bool, mostMoves int) Report {
	if explorer.IsTooDeep(g) {
		return Report{Summary: c.Text("explorer.too_deep", text.Int("depth", explorer.Depth))}
	}
	among := explorer.Source{Room: c.Room}
	if own {
		among.Person, among.Private = c.Person, private
	}
	found, rarer := explorer.Look(c.Tx, among, g, mostMoves)
	r := Report{Summary: summary(c, g, found), Moves: found.Moves, Rarer: rarer}
	for _, id := range found.Examples {
		if t := table.State(c.Env, id); t != nil && t.IsKnownTo(c.Speaker) {
			r.Examples = append(r.Examples, Example{id, label(c, t)})
		}
	}
	return r
}

func summary(c *command.Call, g *game.Game, found explorer.Findings) chat.Text {
	sentences := []chat.Text{c.Text("explorer.none")}
	if found.Games() > 0 {
		sentences[0] = c.Text("explorer.reached", text.Count(found.Games()), text.Int("black", found.Results[game.Black]),
			text.Int("draws", found.Results[game.Empty]), text.Int("white", found.Results[game.White]))
		if len(shape.Stones(g)) == explorer.Depth {
			sentences = append(sentences, c.Text("explorer.too_deep", text.Int("depth", explorer.Depth)))
		}
	}
	if explorer.IsBehind(c.Tx) {
		sentences = append(sentences, c.Text("explorer.behind"))
	}
	return c.Sentences(sentences...)
}

var scoreLines = map[game.Colour]string{game.Black: "1–0", game.Empty: "½–½", game.White: "0–1"}

func label(c *command.Call, t *table.Table) chat.Text {
	name := func(colour game.Colour) text.Arg {
		return text.Name(colour.String(), tableui.Name(c.Scope, t, t.WithColour(colour)))
	}
	return c.Text("explorer.example", name(game.Black), name(game.White), text.Word("result", scoreLines[t.Outcome().Winner]),
		text.Word("date", c.LongDate(t.Since.In(c.Zone(c.Room)))))
}

const namedFrom = 3

// Opening names the one of renju's 26 openings that some moves begin with, under any rule, or gives nil. Black's first two
// stones may have come in either order, as they may in the counts.
func Opening(p *text.Printer, moves game.Moves) chat.Text {
	if len(moves) < namedFrom {
		return nil
	}
	name := moves.OpeningName()
	if name == "" {
		name = game.Moves{moves[2], moves[1], moves[0]}.OpeningName()
	}
	code, _, named := strings.Cut(name, " ")
	if !named {
		return nil
	}
	return p.Text(text.ID("named." + strings.ToLower(code)))
}

// OpeningMade names the opening that a move completes, or gives nil.
func OpeningMade(p *text.Printer, g *game.Game, move game.Point) chat.Text {
	if len(g.Moves()) != namedFrom-1 || g.Settings().Setup != nil {
		return nil
	}
	return Opening(p, append(slices.Clone(g.Moves()), game.Move{Colour: game.Black, Point: move}))
}
