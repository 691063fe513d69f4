package puzzle

import (
	"fmt"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/desk"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
)

func (p puzzle) heading(s command.Scope) chat.Text {
	heading := s.Text("puzzle.heading", text.Int("number", p.number), text.Part("rule", s.Text(text.ID("game."+p.Rule))), text.Int("rating", p.Rating))
	if p.room == 0 {
		return heading
	}
	return text.Lines(heading, s.Text("puzzle.from_game", text.Word("table", fmt.Sprintf("#%d", p.table))))
}

func (p puzzle) task(s command.Scope) chat.Text {
	return s.Text(text.ID("puzzle.task_"+p.Kind), diagram.Colour(s.Printer, p.Position().Attacker), text.Count(p.Length))
}

// caption is the text under the board. g is the game as the board shows it.
func (a *attempt) caption(g *game.Game) chat.Text {
	abilities, own := a.Host.Abilities(room.LoadChat(a.Tx, a.chat)), loadStanding(a.Tx, a.person)
	head := text.Lines(a.puzzle.heading(a.Scope), a.solverLine(abilities, own))
	if a.state != solving {
		return text.Paragraphs(head, a.ending(g))
	}
	return text.Paragraphs(head, text.Lines(a.progress(own), a.hintLine(), a.howToMove(abilities)))
}

func (a *attempt) solverLine(abilities chat.Abilities, own standing) chat.Text {
	stone := text.ID("stone." + a.start().Attacker.String())
	if abilities.Pictures == chat.PlainDrawing || room.LoadPreferences(a.Tx, a.person).Look().Paper {
		stone += "_letter"
	}
	id := text.ID("puzzle.solver")
	switch {
	case a.change != 0:
		id = "puzzle.solver_rated"
	case a.stake == unrated:
		id = "puzzle.solver_unrated"
	}
	return a.Text(id, text.Part("stone", a.Text(stone)), text.Name("name", a.name), text.Int("rating", own.rating), text.Part("change", text.Signed(a.change)))
}

// triesWithPrimer is for how many puzzles the board says what its terms mean.
const triesWithPrimer = 3

func (a *attempt) progress(own standing) chat.Text {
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

func (a *attempt) hintLine() chat.Text {
	var hint chat.Text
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
	case !abilities.SeesTalk || table.PlaysIn(a.Scope, a.person, a.chat):
		return a.Text("puzzle.tap_or_reply")
	case abilities.Pictures != chat.PNG:
		return a.Text("board.type", text.Word("point", game.Centre.String()))
	default:
		return a.Text("board.tap_or_type", text.Word("point", game.Centre.String()))
	}
}

func (a *attempt) ending(g *game.Game) chat.Text {
	var foul chat.Text
	if g.Over() && g.Outcome().Reason != game.ByFive {
		foul = a.Sentences(a.Text("puzzle.forced_foul"), diagram.LastMove(a.Printer, g))
	}
	switch a.state {
	case solved:
		return text.Lines(a.Text("puzzle.solved", text.Count(a.movesMade())), foul)
	case revealed:
		return text.Lines(a.Text("puzzle.solution", text.Word("line", desk.Numbered(slices.Concat(a.played, a.line)))), foul)
	default:
		return text.Lines(a.Text(a.missID(), append(a.exchange(a.miss), text.Part("line", diagram.Points(a.Printer, a.miss[1:])))...), foul, a.Text("puzzle.instead"))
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
