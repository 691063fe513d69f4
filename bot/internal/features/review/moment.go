package review

import (
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	analysis "xobot/game/engine/review"
	"xobot/game/engine/solve"
	"xobot/render"
)

// lesson is a moment's page in the making. Its words name points by the labels that they have on its board.
type lesson struct {
	report
	analysis.Moment
	board render.Board
}

func (r report) momentPage(number int, mode command.Mode) *command.Reply {
	l := lesson{report: r, Moment: r.Moments[number-1]}
	var told chat.Text
	switch l.Kind {
	case analysis.MissedWin:
		told = l.missedWin()
	case analysis.LosingMove:
		told = l.losingMove()
	case analysis.LastChance:
		told = l.opinion("review.last_chance")
	case analysis.Slip, analysis.Swing:
		told = l.opinion("review.slip")
	case analysis.StandingWin:
		told = l.win(l.Move - 1)
	case analysis.PlayOn:
		l.board = diagram.Line(l.position(l.Move-1), nil)
		told = r.Text("review.play_on", l.point("better", *l.Better), l.opponent())
	}
	return diagram.Reply(r.Printer, mode, text.Paragraphs(r.headline(l.Moment), told), l.board, l.buttons(number)...)
}

// position gives the one after some moves.
func (l *lesson) position(moves int) solve.Position {
	p := solve.Position{Rule: l.game.Settings().Rule, Board: l.game.Board(), Attacker: l.game.Turn().Stone}
	for _, move := range slices.Backward(l.game.Moves()[moves:]) {
		p.Attacker = move.Colour
		if !move.Pass {
			p.Board[move.Point] = game.Empty
		}
	}
	return p
}

func (l *lesson) played() game.Move { return l.game.Moves()[l.Move-1] }

func (l *lesson) opponent() text.Arg { return text.Part("opponent", l.colour(l.Colour.Other())) }

// point fills a placeholder with a point and its number on the board, or else a letter that it puts there.
func (l *lesson) point(name string, p game.Point) text.Arg {
	named := text.Word("point", p.String())
	switch number := 1 + slices.IndexFunc(l.board.Moves, func(m game.Move) bool { return m.Point == p }); {
	case l.listens || slices.Contains(l.board.Forbidden, p):
		return text.Word(name, p.String())
	case number > 0:
		return text.Part(name, l.Text("review.numbered", named, text.Int("label", number)))
	}
	letter := string(rune('A' + len(l.board.Marks)))
	l.board.Marks = append(l.board.Marks, render.Mark{Point: p, Label: letter})
	return text.Part(name, l.Text("review.lettered", named, text.Word("label", letter)))
}

// move fills {played} with the move that was made.
func (l *lesson) move() text.Arg {
	if l.played().Pass {
		return text.Part("played", l.Text("review.pass"))
	}
	return l.point("played", l.played().Point)
}

// win draws the moment's win on the position after some moves, and explains it.
func (l *lesson) win(moves int) chat.Text {
	p, w := l.position(moves), l.Win
	l.board = diagram.Line(p, w.Line)
	attacker := text.Part("colour", l.colour(p.Attacker))
	id, first := text.ID("review.motif_"+w.Motif), text.Word("point", w.Line[0].String())
	if w.Motif == analysis.Trap && w.Moves == 1 {
		id = "review.motif_trap_at_once"
	}
	block := w.Line[len(w.Line)-1]
	sentences := []chat.Text{l.Text(id, attacker, first, text.Part("stones", diagram.Points(l.Printer, w.Stones)),
		text.Word("block", block.String()))}
	if w.Fork > 0 {
		sentences = append(sentences, l.Text("review.fork", text.Int("label", w.Fork), text.Word("point", w.Line[w.Fork-1].String())))
	}
	if w.ByFoul {
		why, _ := diagram.Verdict(l.Printer, l.board.Stones, block)
		sentences = append(sentences, why)
	}
	var line chat.Text
	if len(w.Line) > 1 {
		line = l.Text("review.line", text.Word("line", diagram.Numbered(w.Line)))
	}
	return text.Lines(l.Sentences(sentences...), line)
}

func (l *lesson) missedWin() chat.Text {
	win := l.win(l.Move - 1)
	sentences := []chat.Text{l.Text("review.let_go", l.move(), text.Part("colour", l.colour(l.Colour)))}
	if since := l.provedSince(); since > 0 && since < l.Move-1 {
		sentences = append(sentences, l.Text("review.since", text.Int("move", since)))
	}
	if len(l.Again) > 0 {
		const mostTold = 8
		moves := list.Map(l.Again, strconv.Itoa)
		sentences = append(sentences, l.Text("review.again", text.Part("moves", l.ListWords(list.UpTo(moves, mostTold)...))))
	}
	return text.Paragraphs(win, l.Sentences(sentences...))
}

// provedSince gives the move that first allowed a missed win.
func (l *lesson) provedSince() int {
	since := l.Move - 1
	for since > 0 && l.Stands[since-1] == l.Stands[since] {
		since--
	}
	return since
}

func (l *lesson) losingMove() chat.Text {
	var cause, win chat.Text
	if l.Win == nil {
		cause, l.board = diagram.Verdict(l.Printer, l.position(l.Move-1).Board, l.played().Point)
		cause = l.Sentences(cause, l.Text("review.foul_loses"))
	} else {
		win = l.win(l.Move)
		cause = l.Text(l.overlooked(), l.move(), l.opponent())
	}
	var cure chat.Text
	switch {
	case l.Better == nil:
		cure = l.earlierTrouble()
	case l.Stands[l.Move-1].Proved:
		cure = l.Text("review.would_have_won", l.point("better", *l.Better))
	default:
		cure = l.Text("review.defence", l.point("better", *l.Better), l.opponent())
	}
	return text.Paragraphs(l.Sentences(cause, win), cure)
}

func (l *lesson) earlierTrouble() chat.Text {
	if l.FromOpening {
		return l.Text("review.no_defence_opening")
	}
	for _, m := range slices.Backward(l.Moments) {
		if m.Move < l.Move && (m.Kind == analysis.LastChance || m.Kind == analysis.Slip) {
			return l.Text("review.no_defence_see", text.Int("move", m.Move))
		}
	}
	return l.Text("review.no_defence")
}

func (l *lesson) overlooked() text.ID {
	switch motif := l.Win.Motif; {
	case l.Win.Blocks:
		return "review.forced_the_block"
	case l.Better == nil || motif == analysis.Threats:
		return "review.allowed_win"
	case motif == analysis.DoubleFour || motif == analysis.FourThree || motif == analysis.DoubleThree:
		return "review.overlooked_double"
	default:
		return text.ID("review.overlooked_" + motif)
	}
}

// opinion sets the move that was made beside a better one.
func (l *lesson) opinion(id text.ID) chat.Text {
	l.board = diagram.Line(l.position(l.Move), nil)
	return l.Text(id, l.move(), l.point("better", *l.Better), l.opponent())
}

// buttons keeps each in its place from page to page; the arrows lead round through the overview.
func (l *lesson) buttons(number int) [][]chat.Button {
	return [][]chat.Button{{
		l.turn(l.Label("button.step_back"), number-1, "back"),
		l.turn(l.Label("button.review_overview"), 0, "top"),
		l.turn(l.Label("button.step_on"), number+1, "on"),
		command.Press{Line: "rules terms"}.Button(l.Label("button.review_terms")),
	}, append(l.retryButtons(l.Moment), l.analyse(" move="+strconv.Itoa(l.Move-1)))}
}
