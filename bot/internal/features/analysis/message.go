package analysis

import (
	"math"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/list"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/game/engine/analysis"
	"xobot/render"
)

// message is the analysis of a place in the making.
type message struct {
	*command.Call
	place
	saved savedrecord.Saved
	// now is the place's position.
	now   *game.Game
	found finding
}

// answer replies with what has been found in a position that has passed the guard.
func (a *analyser) answer(c *command.Call, p place, now *game.Game, found finding, r request) error {
	saved, err := p.keep(c)
	if err != nil {
		return err
	}
	m := message{c, p, saved, now, found}
	m.found.Lines = list.UpTo(found.Lines, linesShown)
	caption := text.Paragraphs(m.heading(), m.verdict(), p.note)
	if !r.picking || now.Over() {
		delete(a.choosers, c.Person)
		m.Reply = diagram.Reply(c.Printer, r.mode, caption, m.board(), m.buttons()...)
		return nil
	}
	remember(a.choosers, c.Person, choosing{chat: c.Chat.ID, id: p.id, moves: p.moves, private: p.private, since: c.Now})
	m.Reply = diagram.Reply(c.Printer, r.mode, text.Paragraphs(caption, m.prompt()), m.board())
	m.Reply.Menus, m.Reply.Buttons = m.picker()
	return nil
}

// board numbers the stones of a variation, and letters the best moves.
func (m message) board() render.Board {
	b := diagram.Of(m.now, true)
	if varied := m.varied(); len(varied) > 0 {
		b.Moves, b.Numbered = varied, true
	}
	for i, line := range m.found.Lines {
		b.Marks = append(b.Marks, render.Mark{Point: line.Moves[0], Label: diagram.Letter(i)})
	}
	return b
}

// varied gives the moves that have been made since the game was left.
func (m message) varied() game.Moves {
	if !m.isVariation() || m.moves < m.fork.moves {
		return nil
	}
	return m.now.Moves()[m.fork.moves:]
}

func (m message) colourName(colour game.Colour) chat.Text {
	return m.Text(text.ID("colour." + colour.String()))
}

// heading says which game this is, and where in it.
func (m message) heading() chat.Text {
	title := text.Join(" · ", m.Text("analyse.title"), text.Quote(m.saved.Title),
		m.Text(text.ID("game."+gametype.Of(m.now.Settings().Rule))))
	var players, ahead chat.Text
	if m.saved.Black != "" && m.saved.White != "" {
		players = m.Text("show.players", text.Name("black", m.saved.Black), text.Name("white", m.saved.White))
	}
	if rest := m.line.Moves()[m.moves:]; len(rest) > 0 {
		id := text.ID("analyse.game_goes_on")
		if m.isVariation() {
			id = "analyse.line_goes_on"
		}
		ahead = m.Text(id, text.Part("point", m.moveName(rest[0])))
	}
	return text.Lines(title, players, m.Sentences(m.progress(), ahead))
}

func (m message) moveName(move game.Move) chat.Text {
	if move.Pass {
		return m.Text("review.pass")
	}
	return text.Plain(move.String())
}

// mostVariedTold is how many of a variation's last moves are spelt out.
const mostVariedTold = 10

// progress tells how the position came about.
func (m message) progress() chat.Text {
	varied := m.varied()
	if len(varied) == 0 {
		if len(m.line.Moves()) == 0 {
			return nil
		}
		return m.Sentences(m.Text("show.move", text.Int("move", m.moves), text.Int("moves", len(m.line.Moves()))),
			diagram.LastTurn(m.Printer, m.now.Plays(), func(seat game.Seat) chat.Text { return m.colourName(m.now.ColourOf(seat)) }))
	}
	var told []string
	for i, move := range varied {
		told = append(told, strconv.Itoa(i+1)+"."+move.String())
	}
	if len(told) > mostVariedTold {
		told = append([]string{"…"}, told[len(told)-mostVariedTold:]...)
	}
	return m.Text("analyse.variation", text.Int("move", m.fork.moves), text.Word("line", strings.Join(told, " ")))
}

// verdict gives the best moves, or how the game has ended.
func (m message) verdict() chat.Text {
	if m.now.Over() {
		return text.Lines(diagram.LastMove(m.Printer, m.now), diagram.Result(m.Printer, m.now.Outcome(), m.colourName))
	}
	mover := diagram.Colour(m.Printer, m.now.Turn().Stone)
	if len(m.found.Lines) == 0 {
		return m.Text("analyse.no_move", mover)
	}
	lines := []chat.Text{m.Text("analyse.best", mover)}
	var legend, opening chat.Text
	for i, line := range m.found.Lines {
		lines = append(lines, text.Join(" · ",
			m.Text("analyse.move", text.Word("letter", diagram.Letter(i)), text.Word("point", line.Moves[0].String())),
			m.worth(line), m.sequel(line)))
		if !line.Proved {
			legend = m.Text("analyse.legend", mover, text.Int("depth", m.found.Depth))
		}
	}
	if m.isInOpening() {
		opening = m.Text("analyse.in_opening")
	}
	return text.Paragraphs(text.Lines(lines...), m.Sentences(legend, opening))
}

// worth never rounds an estimate to a certainty.
func (m message) worth(line analysis.Line) chat.Text {
	switch {
	case !line.Proved:
		return m.Text("analyse.chance", text.Int("percent", min(max(int(math.Round(100*line.WinChance)), 1), 99)))
	case line.WinChance == 0:
		return m.Text("analyse.proved_loss")
	default:
		return m.Text("analyse.proved_win", text.Count((len(line.Moves)+1)/2))
	}
}

// mostMovesTold of a line fit beside its chance on a phone.
const mostMovesTold = 7

// sequel gives the first moves that are expected after a line's own.
func (m message) sequel(line analysis.Line) chat.Text {
	moves, _ := permitted(m.Call, m.now, list.UpTo(line.Moves, mostMovesTold))
	if len(moves) < 2 {
		return nil
	}
	names := list.Map(moves[1:], game.Point.String)
	if len(moves) < len(line.Moves) {
		names[len(names)-1] += "…"
	}
	return text.Plain(strings.Join(names, " "))
}
