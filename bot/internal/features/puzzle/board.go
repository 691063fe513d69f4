package puzzle

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/desk"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/render"
)

// Compose gives a view's content, if it is a puzzle's board or a daily puzzle's card.
func Compose(s command.Scope, view outbox.ViewID) (outbox.Draft, bool) {
	var in room.ChatID
	var person room.PersonID
	var daily int64
	if !s.Tx.First(`SELECT views.chat_id, coalesce(person_id, 0), coalesce(views.puzzle_id, 0) FROM views LEFT JOIN attempts ON attempts.id = attempt_id
		WHERE views.id = ? AND coalesce(attempt_id, views.puzzle_id) NOTNULL`, view).Scan(&in, &person, &daily) {
		return outbox.Draft{}, false
	}
	var draft outbox.Draft
	var err error
	if place := room.LoadChat(s.Tx, in); daily != 0 {
		p, _ := loadPuzzle(s.Tx, daily)
		draft.Outgoing, err = p.card(s.In(in), place)
	} else {
		draft.Outgoing, err = attemptOf(s.For(person, roomOf(s.Tx, place, person)), person, in).letter()
		diagram.ApplyTheme(&draft.Outgoing, room.LoadPreferences(s.Tx, person))
		// A screen reader announces a new message, and not an edit.
		draft.Anew = draft.Outgoing.Figure == nil
	}
	if err != nil {
		s.Tx.Fail(err)
	}
	return draft, true
}

func roomOf(tx *store.Tx, in room.Chat, person room.PersonID) room.ID {
	if in.Private {
		return store.Value[room.ID](tx, `SELECT home_room_id FROM people WHERE id = ?`, person)
	}
	return room.OfCommunity(tx, in.Network, in.Community)
}

// letter gives the attempt's board, yet to be dressed in its person's look.
func (a *attempt) letter() (outbox.Outgoing, error) {
	line := a.miss
	if a.state == revealed {
		line = a.line
	}
	g, err := a.game(line...)
	if err != nil {
		return outbox.Outgoing{}, err
	}
	letter := outbox.Outgoing{Message: chat.Message{Text: a.caption(g), Buttons: [][]chat.Button{a.buttons()}}}
	board := desk.Line(a.start(), slices.Concat(a.played, line))
	if a.state == solving {
		board, letter.Menus = diagram.Of(g, true), a.picker(g.Board())
	}
	if a.state == solving && a.hints == mostHints {
		board.Marks = []render.Mark{{Point: a.line[0], Label: "A"}}
	}
	letter.Figure = diagram.Figure(a.Printer, board)
	return letter, nil
}

func (a *attempt) picker(stones game.Board) []chat.Menu {
	var free []game.Point
	for p := range game.Point(game.Points) {
		if stones[p] == game.Empty {
			free = append(free, p)
		}
	}
	return table.PickerMenus(a.Printer, free, a.pointButton, func(half string) chat.Button { return a.button(half, "guess "+half) })
}

func (a *attempt) buttons() []chat.Button {
	retry := a.button(a.Label("button.puzzle_retry"), "puzzle retry")
	switch {
	case a.state == solving:
		giveUp := a.button(a.Label("button.puzzle_give_up"), "puzzle solution")
		if a.hints == mostHints {
			return []chat.Button{giveUp}
		}
		return []chat.Button{a.button(a.Label("button.hint"), "puzzle hint"), giveUp}
	case a.missed():
		return []chat.Button{command.Styled(chat.Primary, retry), a.button(a.Label("button.puzzle_solution"), "puzzle solution"), a.nextButton()}
	default:
		return []chat.Button{retry, command.Styled(chat.Primary, a.nextButton())}
	}
}

// nextButton on a board that all can see is for anyone: it brings each their own puzzle.
func (a *attempt) nextButton() chat.Button {
	line := "puzzle " + string(a.puzzle.Rule)
	if a.private {
		return a.button(a.Label("button.puzzle_next"), line+" "+privately)
	}
	return a.Button("button.puzzle_next", line)
}
