package puzzle

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/picker"
	"xobot/bot/internal/ui/tableui"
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
	message := outbox.Outgoing{Message: chat.Message{Text: a.caption(g), Buttons: [][]chat.Button{a.buttons()}}}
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
		return []chat.Button{command.Styled(chat.Primary, retry), a.button(a.Label("button.puzzle_solution"), "puzzle solution"),
			a.nextButton()}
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

func (p puzzle) heading(s command.Scope) chat.Text {
	heading := s.Text("puzzle.heading", text.Int("number", p.number),
		text.Part("rule", s.Text(text.ID("game."+gametype.Of(p.Rule)))), text.Int("rating", p.Rating))
	if p.room == 0 {
		return heading
	}
	return text.Lines(heading, s.Text("puzzle.from_game", text.Word("table", p.table.String())))
}

func (p puzzle) task(s command.Scope) chat.Text {
	return s.Text(text.ID("puzzle.task_"+p.Kind), diagram.Colour(s.Printer, p.Position().Attacker), text.Count(p.Length))
}

// caption is the text under the board. g is the game as the board shows it.
func (a *attempt) caption(g *game.Game) chat.Text {
	abilities, own := a.Abilities(room.LoadChat(a.Tx, a.chat)), loadRating(a.Tx, a.person)
	head := text.Lines(a.puzzle.heading(a.Scope), a.solverLine(abilities, own))
	if a.missed() {
		return text.Paragraphs(head, text.Lines(a.ending(g), a.Text("puzzle.instead")))
	}
	if a.state != solving {
		return text.Paragraphs(head, a.ending(g))
	}
	return text.Paragraphs(head, text.Lines(a.progress(own), a.hintLine(), a.howToMove(abilities)))
}

func (a *attempt) solverLine(abilities chat.Abilities, own rating) chat.Text {
	stone := diagram.Stone(a.Printer, a.start().Attacker, abilities, room.LoadPreferences(a.Tx, a.person))
	id := text.ID("puzzle.solver")
	switch {
	case a.change != 0:
		id = "puzzle.solver_rated"
	case a.stake == unrated:
		id = "puzzle.solver_unrated"
	}
	return a.Text(id, stone, text.Name("name", a.name), text.Int("rating", own.elo), text.Part("change", text.Signed(a.change)))
}

// triesWithPrimer is for how many puzzles the board says what its terms mean.
const triesWithPrimer = 3

func (a *attempt) progress(own rating) chat.Text {
	if n := len(a.played); n > 0 {
		return text.Lines(a.Text("puzzle.right", a.exchange(a.played[n-2:])...), a.Text("puzzle.go_on", text.Count(a.movesLeft())))
	}
	if own.tried >= triesWithPrimer {
		return a.puzzle.task(a.Scope)
	}
	return text.Lines(a.puzzle.task(a.Scope), a.Text(text.ID("puzzle.primer_"+a.puzzle.Kind)))
}

// exchange fills {point} with a move, {colour} with the defender, and {reply} with their answer if there is one.
func (a *attempt) exchange(line []game.Point) []text.Arg {
	args := []text.Arg{text.Word("point", line[0].String()), diagram.Colour(a.Printer, a.start().Attacker.Other())}
	if len(line) > 1 {
		args = append(args, text.Word("reply", line[1].String()))
	}
	return args
}

func (a *attempt) hintLine() (hint chat.Text) {
	switch a.hints {
	case 0:
		return nil
	case mostHints:
		hint = a.Text("puzzle.hint_point", text.Word("point", a.line[0].String()))
	default:
		hint = a.Text("puzzle.hint_row", text.Int("row", a.line[0].Row()+1))
	}
	if a.stake == hinted {
		return a.Sentences(hint, a.Text("puzzle.hinted"))
	}
	return hint
}

func (a *attempt) howToMove(abilities chat.Abilities) chat.Text {
	switch {
	case len(a.played) > 0:
		return nil
	case a.private:
		return a.Text("puzzle.tap_privately")
	case !abilities.SeesTalk || tableui.PlaysIn(a.Scope, a.person, a.chat):
		return a.Text("puzzle.tap_or_reply")
	default:
		return picker.HowToMove(a.Printer, abilities, game.Centre)
	}
}

func (a *attempt) ending(g *game.Game) (foul chat.Text) {
	if g.Over() && g.Outcome().Reason != game.ByFive {
		foul = a.Sentences(a.Text("puzzle.forced_foul"), diagram.LastMove(a.Printer, g))
	}
	switch a.state {
	case solved:
		return text.Lines(a.Text("puzzle.solved", text.Count(a.movesMade())), foul)
	case revealed:
		return text.Lines(a.Text("puzzle.solution", text.Word("line", diagram.Numbered(slices.Concat(a.played, a.line)))), foul)
	default:
		return text.Lines(a.Text(a.missID(), append(a.exchange(a.miss), text.Part("line", diagram.Points(a.Printer, a.miss[1:])))...),
			foul)
	}
}

func (a *attempt) missID() text.ID {
	switch answered := len(a.miss) > 1; {
	case a.state == punished && len(a.miss) == 2:
		return "puzzle.loses_at_once"
	case a.state == punished:
		return "puzzle.loses"
	case a.state == refuted && answered:
		return "puzzle.refuted"
	case a.state == refuted:
		return "puzzle.no_threat"
	case answered:
		return "puzzle.undecided_after"
	default:
		return "puzzle.undecided"
	}
}
