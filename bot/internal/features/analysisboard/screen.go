package analysisboard

import (
	"xobot/bot/chat"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/explorerui"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// composeScreen gives what the rules and the club's games say about a position. Where fair play refuses, the page has only the
// stones that it put down itself.
func composeScreen(v screen.Viewer) (screen.Screen, error) {
	g, err := tableui.PositionAt(v.Call, v.Place.Analysis)
	if err != nil {
		return screen.Screen{}, err
	}
	s := screen.Screen{
		Board: screen.BoardOf(diagram.Of(g, true)), Notes: screen.Lines(diagram.OpeningName(v.Printer, g)),
		Explorer: explorerui.Screen(v.Call, g, v.Place.Analysis.OwnGames),
	}
	if g.Over() {
		colourName := func(colour game.Colour) chat.Text { return v.Text(text.ID("colour." + colour.String())) }
		s.Ending, s.Status = screen.Over, diagram.Result(v.Printer, g.Outcome(), colourName).String()
	}
	return s, nil
}
