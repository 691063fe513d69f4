package learn

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/render"
)

// board gives the position as both the chat and the live board show it. A mistake has numbers of its own, from 1.
func (a *attempt) board() render.Board {
	l, p := a.lesson, a.position()
	switch a.state {
	case choosing:
		return diagram.Line(l.setup(), l.opening)
	case fouled:
		_, grounds := diagram.Verdict(a.Printer, p.Board, a.line[0])
		return grounds
	case lost, stopped, unproved:
		return diagram.Line(p, a.line)
	case playing:
		b := a.wholeGame()
		b.Marks = lettered(a.hint)
		b.Forbidden = diagram.PointsWhere(func(at game.Point) bool {
			return p.Board[at] == game.Empty && p.Rule.Foul(&p.Board, at, game.Black) != game.NoFoul
		})
		return b
	default:
		return a.wholeGame()
	}
}

func (a *attempt) wholeGame() render.Board {
	return diagram.Line(a.lesson.setup(), slices.Concat(a.lesson.opening, a.lesson.sequel, a.played, a.line))
}

func lettered(all []game.Point) (marks []render.Mark) {
	for i, point := range all {
		marks = append(marks, render.Mark{Point: point, Label: string(rune('A' + i))})
	}
	return marks
}

// words gives a part of a lesson: its "title", its "idea", its "task", or what is said once it is "passed".
func (l *lesson) words(p *text.Printer, part string) chat.Text {
	return p.Text(text.ID("lesson." + string(l.name) + "." + part))
}

func (a *attempt) heading() chat.Text {
	return a.Text("learn.heading", text.Int("number", a.lesson.number()), text.Int("total", len(course)),
		text.Part("title", a.lesson.words(a.Printer, "title")))
}

// idea is what the lesson teaches, for as long as its first question stands.
func (a *attempt) idea() chat.Text {
	if a.state == choosing || a.state == playing && len(a.played) == 0 && a.lesson.opening == nil {
		return a.lesson.words(a.Printer, "idea")
	}
	return nil
}

// status says what to do, or what has come of the last move.
func (a *attempt) status() chat.Text {
	switch a.state {
	case choosing:
		return a.Text("learn.choose_side")
	case playing:
		return text.Lines(a.task(), a.hintLine())
	case passed:
		if a.lesson.next() == nil {
			return text.Lines(a.lesson.words(a.Printer, "passed"), a.Text("learn.finished"))
		}
		return a.lesson.words(a.Printer, "passed")
	default:
		return a.mistake()
	}
}

func (a *attempt) task() chat.Text {
	n, p := len(a.played), a.position()
	if n == 0 {
		return a.lesson.words(a.Printer, "task")
	}
	move, reply := a.played[n-2], a.played[n-1]
	id := text.ID("learn.answered")
	if p.Rule.WinningLine(&p.Board, reply, p.Attacker) != nil {
		id = "learn.four_blocked"
	}
	return a.Text(id, text.Word("point", move.String()), a.opponent(), text.Word("reply", reply.String()))
}

func (a *attempt) opponent() text.Arg { return diagram.Colour(a.Printer, a.lesson.learner.Other()) }

func (a *attempt) hintLine() chat.Text {
	if len(a.hint) == 0 {
		return nil
	}
	return a.Text("learn.hint", text.Word("point", a.hint[0].String()))
}

func (a *attempt) mistake() chat.Text {
	if a.state == wrongSide {
		return a.Text("learn.wrong_side")
	}
	p, move := a.position(), a.line[0]
	point := text.Word("point", move.String())
	var six chat.Text
	if game.Freestyle.WinningLine(&p.Board, move, p.Attacker) != nil {
		six = a.Text("learn.six")
	}
	switch a.state {
	case fouled:
		grounds, _ := diagram.Verdict(a.Printer, p.Board, move)
		return text.Lines(a.Text("learn.fouled"), grounds)
	case stopped:
		return text.Lines(a.Text("learn.stopped", point, a.opponent(), text.Word("reply", a.line[1].String())), six)
	case lost:
		return text.Lines(a.Text("learn.lost", point, a.opponent(), text.Word("line", diagram.Numbered(a.line))), six)
	default:
		return a.Text("learn.unproved", point)
	}
}

// listed gives a lesson's name in a list, with its number, and a tick if it is passed.
func (a *attempt) listed(l *lesson, done progress) chat.Text {
	id := text.ID("learn.listed")
	if done.has(l) {
		id = "learn.listed_passed"
	}
	return a.Text(id, text.Int("number", l.number()), text.Part("title", l.words(a.Printer, "title")))
}
