package puzzle

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/picker"
	"xobot/game"
	"xobot/render"
)

func composeAttempt(s command.Scope, v outbox.View, _ outbox.Pings) outbox.Draft {
	person, place := ownerOf(s.Tx, v), room.LoadChat(s.Tx, v.Chat)
	in := room.OfCommunity(s.Tx, place.Network, place.Community)
	if place.Private {
		in = room.Home(s.Tx, person)
	}
	message, err := attemptOf(s.For(person, in), person, v.Chat).message()
	s.Tx.Fail(err)
	message.ApplyTheme(room.LoadPreferences(s.Tx, person))
	// A screen reader announces a new message, and not an edit.
	return outbox.Draft{Outgoing: message, Anew: message.Figure == nil}
}

// shown gives the game as the attempt's board shows it, and that board.
func (a *attempt) shown() (*game.Game, render.Board, error) {
	line := a.miss
	if a.state == revealed {
		line = a.line
	}
	g, err := a.game(line...)
	if err != nil {
		return nil, render.Board{}, err
	}
	board := diagram.Line(a.start(), slices.Concat(a.played, line))
	if a.state == solving {
		board = diagram.Of(g, true)
	}
	if a.state == solving && a.hints == mostHints {
		board.Marks = []render.Mark{{Point: a.line[0], Label: "A"}}
	}
	return g, board, nil
}

// message gives the attempt's board, without its person's theme.
func (a *attempt) message() (outbox.Outgoing, error) {
	g, board, err := a.shown()
	if err != nil {
		return outbox.Outgoing{}, err
	}
	message := outbox.Outgoing{Message: chat.Message{Text: a.caption(g), Buttons: a.buttons()}}
	if a.state == solving {
		message.Menus = a.menus(g.Board())
	}
	message.Figure = diagram.Figure(a.Printer, board)
	return message, nil
}

func (a *attempt) menus(stones game.Board) []chat.Menu {
	free := diagram.PointsWhere(func(p game.Point) bool { return stones[p] == game.Empty })
	return picker.Menus(a.Printer, free, a.pointButton, func(half string) chat.Button { return a.button(half, "guess "+half) })
}

func (a *attempt) buttons() [][]chat.Button {
	retry := a.button(a.Label("button.puzzle_retry"), "puzzle retry")
	switch {
	case a.state == solving:
		var hint []chat.Button
		if a.hints < mostHints {
			hint = append(hint, a.button(a.Label("button.hint"), "puzzle hint"))
		}
		giveUp := a.button(a.Label("button.puzzle_give_up"), "puzzle solution")
		return [][]chat.Button{append(slices.Concat(hint, a.easierButtons()), giveUp)}
	case a.missed():
		return [][]chat.Button{{command.Styled(chat.Primary, retry), a.button(a.Label("button.puzzle_solution"), "puzzle solution")},
			append(a.easierButtons(), a.nextButton())}
	case a.state == revealed:
		return [][]chat.Button{{retry}, append(a.easierButtons(), command.Styled(chat.Primary, a.nextButton()))}
	default:
		return [][]chat.Button{{retry, command.Styled(chat.Primary, a.nextButton())}}
	}
}

// easierButtons has the one that leads to an easier puzzle, if there is such a puzzle.
func (a *attempt) easierButtons() []chat.Button {
	if a.puzzle.Length == 1 {
		return nil
	}
	line := "puzzle " + string(easier)
	if a.private {
		line += " " + privately
	}
	return []chat.Button{a.button(a.Label("button.puzzle_easier"), line)}
}

// nextButton on a board that all can see is for anyone: it brings each their own puzzle.
func (a *attempt) nextButton() chat.Button {
	line := "puzzle " + string(a.puzzle.Rule)
	if a.private {
		return a.button(a.Label("button.puzzle_next"), line+" "+privately)
	}
	return a.Button("button.puzzle_next", line)
}
