package explorerui

import (
	"xobot/bot/internal/command"
	"xobot/bot/internal/screen"
	"xobot/game"
)

// Screen gives what has been played from a game's position: in the rated games of the speaker's room, or with own in the
// speaker's. It only reads, and its caller has asked fair play.
func Screen(c *command.Call, g *game.Game, own bool) *screen.Explorer {
	// Only its own person sees a page.
	r := look(c, g, own, true, mostMovesOnPage)
	s := &screen.Explorer{Summary: r.Summary.String()}
	for _, move := range r.Moves {
		s.Moves = append(s.Moves, screen.ExploredMove{
			Point: screen.Point(move.Point.String()), Opening: OpeningMade(c.Printer, g, move.Point).String(),
			Black: move.Results[game.Black], Draws: move.Results[game.Empty], White: move.Results[game.White],
		})
	}
	for _, example := range r.Examples {
		s.Examples = append(s.Examples, screen.ExploredExample{Table: example.Table, Label: example.Label.String()})
	}
	return s
}
