package puzzle

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/picker"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

func (p puzzle) heading(s command.Scope) chat.Text {
	number, rule := text.Int("number", p.number), text.Part("rule", s.Text(text.ID("game."+gametype.Of(p.Rule))))
	if p.isWarmUp() {
		return s.Text("puzzle.heading_warm_up", number, rule)
	}
	heading := s.Text("puzzle.heading", number, rule, text.Int("rating", p.Rating))
	if p.room == 0 {
		return heading
	}
	return text.Lines(heading, s.Text("puzzle.from_game", text.Word("table", p.table.String())))
}

func (p puzzle) task(s command.Scope) chat.Text {
	colour := diagram.Colour(s.Printer, p.Position().Attacker)
	switch {
	case !p.isWarmUp():
		return s.Text(text.ID("puzzle.task_"+p.Kind), colour, text.Count(p.Length))
	case p.Length == 1:
		return s.Text("puzzle.task_five", colour)
	default:
		return s.Text("puzzle.task_two_fives", colour)
	}
}

// caption is the text under the board. g is the game as the board shows it.
func (a *attempt) caption(g *game.Game) chat.Text {
	abilities, own := a.Abilities(room.LoadChat(a.Tx, a.chat)), loadRating(a.Tx, a.person)
	head := text.Lines(a.puzzle.heading(a.Scope), a.solverLine(abilities, own))
	// Nothing can be typed at a board that is its chat's one message.
	if a.missed() && !abilities.OneMessage {
		return text.Paragraphs(head, text.Lines(a.ending(g), a.Text("puzzle.instead")), a.aboutRating(own))
	}
	if a.state != solving {
		return text.Paragraphs(head, a.ending(g), a.aboutRating(own))
	}
	return text.Paragraphs(head, text.Lines(a.progress(), a.hintLine(), a.howToMove(abilities)))
}

func (a *attempt) solverLine(abilities chat.Abilities, own rating) chat.Text {
	stone := diagram.Stone(a.Printer, a.start().Attacker, abilities, room.LoadPreferences(a.Tx, a.person))
	id := text.ID("puzzle.solver")
	switch {
	case a.puzzle.isWarmUp():
		return a.Text("puzzle.solver_warm_up", stone, text.Name("name", a.name))
	case a.change != 0:
		id = "puzzle.solver_rated"
	case a.stake == unrated:
		id = "puzzle.solver_unrated"
	}
	return a.Text(id, stone, text.Name("name", a.name), text.Int("rating", own.elo), text.Part("change", text.Signed(a.change)))
}

// aboutRating says what the rating is, when it has moved for the first time.
func (a *attempt) aboutRating(own rating) chat.Text {
	if own.tried != 1 || a.change == 0 {
		return nil
	}
	return a.Text("puzzle.about_rating")
}

// triesWithPrimer is for how many puzzles of each kind the board says what its terms mean.
const triesWithPrimer = 3

// needsPrimer is false for a warm-up, whose task has no terms.
func (a *attempt) needsPrimer() bool {
	return !a.puzzle.isWarmUp() && triesWithPrimer > store.Value[int](a.Tx, `SELECT count(*) FROM (SELECT 1 FROM puzzles_seen
		JOIN puzzles ON id = puzzle_id WHERE person_id = ? AND id != ? AND kind = ? AND rating != 0 LIMIT ?)`,
		a.person, a.puzzle.number, a.puzzle.Kind, triesWithPrimer)
}

func (a *attempt) progress() chat.Text {
	if n := len(a.played); n > 0 {
		return text.Lines(a.Text("puzzle.right", a.exchange(a.played[n-2:])...), a.Text("puzzle.go_on", text.Count(a.movesLeft())))
	}
	if !a.needsPrimer() {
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
	case abilities.OneMessage:
		return a.Text("puzzle.tap")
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
		line := slices.Concat(a.played, a.line)
		if len(line) == 1 {
			return text.Lines(a.Text("puzzle.solution_at_once", text.Word("point", line[0].String())), foul)
		}
		return text.Lines(a.Text("puzzle.solution", text.Word("line", diagram.Numbered(line))), foul)
	default:
		return text.Lines(a.Text(a.missID(), append(a.exchange(a.miss), text.Part("line", diagram.Points(a.Printer, a.miss[1:])))...),
			foul)
	}
}

func (a *attempt) missID() text.ID {
	switch answered := len(a.miss) > 1; {
	case a.puzzle.isWarmUp() && a.puzzle.Length-a.movesMade() == 1:
		return "puzzle.no_five"
	case a.puzzle.isWarmUp():
		return "puzzle.no_two_fives"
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
