package puzzle

import (
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/list"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/text"
	"xobot/game"
)

// composeScreen shows the viewer's latest puzzle in the chat that they signed in from, so that they can go on with it in either.
func composeScreen(v screen.Viewer) (screen.Screen, error) {
	a := attemptOf(v.Scope, v.Person, v.Chat.ID)
	if a == nil {
		// The page presses the one choice of a puzzle screen that has no board.
		return screen.Screen{Choices: []screen.Button{screen.ButtonOf(v.Button("button.puzzle", "puzzle"))}}, nil
	}
	g, board, err := a.shown()
	if err != nil {
		return screen.Screen{}, err
	}
	own, colour := loadRating(v.Tx, v.Person), screen.ColourOf(a.start().Attacker)
	var strength, said chat.Text
	if a.change != 0 {
		strength = v.Text("board.elo_change", text.Int("elo", own.elo), text.Part("change", text.Signed(a.change)))
	} else if !a.puzzle.isWarmUp() {
		strength = text.Plain(strconv.Itoa(own.elo))
	}
	s := screen.Screen{
		Revision: a.stamp, Title: screen.Lines(a.puzzle.heading(v.Scope))[0], Board: screen.BoardOf(board),
		Players: []screen.Player{
			{Name: v.Name, Strength: strength.String(), Colour: colour, IsViewer: true, ToAct: a.state == solving},
		},
		Choices: list.Map(slices.Concat(a.buttons()...), screen.ButtonOf), Fields: []screen.Field{ruleField(v, a.puzzle.Rule)},
	}
	switch a.state {
	case solving:
		said, s.Move = text.Lines(a.progress(), a.hintLine()), &screen.Move{Line: "sure", Colour: colour, Kind: game.Place}
	case solved:
		said, s.Ending = a.ending(g), screen.Won
	case revealed:
		said, s.Ending = a.ending(g), screen.Over
	default:
		said, s.Ending = a.ending(g), screen.Lost
	}
	lines := screen.Lines(said, a.aboutRating(own))
	s.Status, s.Notes = lines[0], lines[1:]
	return s, nil
}

func ruleField(v screen.Viewer, now game.Rule) screen.Field {
	return screen.Field{Name: "rule", Label: v.Label("screen.game"), Line: "puzzle", Value: string(now),
		Options: list.Map(rules, func(rule game.Rule) screen.Option {
			return screen.Option{Value: string(rule), Label: v.Label(text.ID("game." + gametype.Of(rule)))}
		})}
}
