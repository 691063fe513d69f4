package explorer

import (
	"cmp"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/explorer"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/list"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/explorerui"
	"xobot/game"
	"xobot/render"
)

const movesInRow = 4

// page is a query with its answer.
type page struct {
	*command.Call
	query
	explorerui.Report
	game *game.Game
}

func explore(c *command.Call) error {
	q, g, err := asked(c)
	if err != nil {
		return err
	}
	p := page{c, q, explorerui.InChat(c, g, q.own), g}
	board := diagram.Of(g, true)
	board.Numbered = true
	for i, move := range p.Moves {
		board.Marks = append(board.Marks, render.Mark{Point: move.Point, Label: diagram.Letter(i)})
	}
	c.Reply = diagram.Reply(c.Printer, command.Replacing, text.Paragraphs(p.heading(), p.moveLines(), p.exampleLines()), board,
		p.buttons()...)
	return nil
}

func (p page) ruleName(rule game.Rule) chat.Text { return p.Text(text.ID("game." + gametype.Of(rule))) }

func (p page) heading() chat.Text {
	whose := p.Text("explorer.of_room")
	var note, opening chat.Text
	switch {
	case p.own && p.Chat.Private:
		whose = p.Text("explorer.of_yours")
	case p.own:
		whose, note = p.Text("explorer.of_person", p.NameArg("name", p.Room, p.Person)), p.Text("explorer.more_in_private")
	}
	if name := explorerui.Opening(p.Printer, p.game.Moves()); name != nil && p.game.Settings().Setup == nil {
		opening = p.Text("board.opening", text.Part("name", name))
	}
	return text.Lines(text.Join(" · ", p.Text("explorer.title"), p.ruleName(p.rule), whose), opening, p.Summary, note)
}

func (p page) moveLines() chat.Text {
	if len(p.Moves) == 0 {
		return nil
	}
	mover := p.game.Turn().Stone
	lines := []chat.Text{p.Text(text.ID("explorer.moves_" + mover.String()))}
	for i, move := range p.Moves {
		halfPoints, games := 2*move.Results[mover]+move.Results[game.Empty], move.Games()
		line := p.Text("explorer.move", text.Word("mark", diagram.Letter(i)), text.Word("point", move.Point.String()),
			text.Count(games),
			text.Int("score", (100*halfPoints+games)/(2*games)))
		lines = append(lines, text.Join(" · ", line, explorerui.OpeningMade(p.Printer, p.game, move.Point)))
	}
	if p.Rarer > 0 {
		lines = append(lines, p.Text("explorer.rarer", text.Int("moves", p.Rarer)))
	}
	return text.Lines(lines...)
}

func (p page) exampleLines() chat.Text {
	return text.Lines(list.Map(p.Examples, func(e explorerui.Example) chat.Text {
		return text.Join(" ", text.Plain(e.Table.String()), e.Label)
	})...)
}

// buttons leaves out any that a long word with set-up stones makes too large.
func (p page) buttons() (rows [][]chat.Button) {
	var moves, examples []chat.Button
	for i, move := range p.Moves {
		moves = append(moves, p.at(p.word+move.Point.String()).button(diagram.Letter(i)+" "+move.Point.String()))
	}
	for _, example := range p.Examples {
		examples = append(examples, command.Press{Line: "show " + example.Table.String()}.Button(example.Table.String()))
	}
	for _, row := range append(command.Rows(moves, movesInRow), p.waysOut(), p.otherRules(), examples) {
		if row = slices.DeleteFunc(row, func(b chat.Button) bool { return len(b.Data) > command.MostButtonData }); len(row) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// waysOut leave this page: for an earlier position, for the other games, and for the engine.
func (p page) waysOut() (buttons []chat.Button) {
	if moves := p.game.Moves(); len(moves) > 0 {
		before := notation.OfSetup(p.game.Settings().Setup) + moves[:min(len(moves)-1, explorer.Depth)].String()
		buttons = append(buttons, p.at(before).button(p.Label("button.step_back")))
	}
	switched, label := p.query, text.ID("button.explore_mine")
	if switched.own = !p.own; p.own {
		label = "button.explore_room"
	}
	analyse := p.Button("button.analyse", "analyse "+string(p.rule)+" from="+cmp.Or(p.word, emptyBoard))
	return append(buttons, switched.button(p.Label(label)), analyse)
}

// otherRules are offered on the empty board.
func (p page) otherRules() (buttons []chat.Button) {
	for _, rule := range game.Rules() {
		if p.word == "" && rule != p.rule {
			buttons = append(buttons, query{rule: rule, own: p.own}.button(p.ruleName(rule).String()))
		}
	}
	return buttons
}

func (q query) at(word string) query { return query{q.rule, word, q.own} }

func (q query) button(label string) chat.Button { return command.Press{Line: q.line()}.Button(label) }
