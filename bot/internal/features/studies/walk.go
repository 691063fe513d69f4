package studies

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/savedstudy"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/game/record"
	"xobot/render"
)

// walk shows a position of a study: in place of the last, or without a node in a message of its own.
func walk(c *command.Call) error {
	byToken, mode := savedstudy.NamesToken(c), command.Replacing
	if c.Arg("node") == "" {
		mode = command.Private
	}
	show := func(c *command.Call) error {
		return atPosition(c, savedstudy.Named, func(c *command.Call, s savedstudy.Study, at position) (err error) {
			shown := view{Scope: c.Scope, speaker: c.Speaker, study: s, at: at, byToken: byToken, page: command.NumberArg[int](c, "page")}
			if at.changed {
				shown.news = c.Text("studies.changed")
			}
			c.Reply, err = shown.reply(mode)
			return err
		})
	}
	if byToken {
		return show(c)
	}
	return inPrivate(show)(c)
}

// view is a study's position as a message.
type view struct {
	command.Scope
	speaker room.Speaker
	study   savedstudy.Study
	at      position
	// byToken gives it buttons that work for anyone while the study is shared, instead of the owner's.
	byToken bool
	// page is which of many variations have buttons.
	page int
	news chat.Text
}

func (v view) reply(mode command.Mode) (*command.Reply, error) {
	g, illegal := v.at.line.Replay(game.Classic)
	if err := fairplay.CheckReplay(v.Env, v.speaker, g); err != nil {
		return nil, err
	}
	// Where fair play would refuse help, there are only the stones, and no word of fouls.
	board, isOpen := stonesOf(v.at.line), true
	var verdict chat.Text
	if fairplay.Check(v.Env, v.speaker, fairplay.Question{Game: g, About: fairplay.Given}) == nil {
		isOpen, verdict = illegal == nil && !g.Over(), v.verdict(g, illegal)
		if illegal == nil {
			board = diagram.Of(g, true)
		}
	}
	marks := v.at.marks()
	board.Numbered = true
	for _, p := range slices.Sorted(maps.Keys(marks)) {
		board.Marks = append(board.Marks, render.Mark{Point: p, Label: marks[p]})
	}
	rows := slices.Concat(v.steps(), v.variations(marks), command.Rows(v.elsewhere(isOpen), 2), v.ownersButtons())
	caption := text.Paragraphs(v.news, text.Lines(v.heading(g), v.progress(board.Moves), verdict),
		text.QuoteUpTo(v.at.comment, commentLength), v.legend(marks))
	return diagram.Reply(v.Printer, mode, caption, board, rows...), nil
}

// stonesOf draws a line without asking the rules, since a study's may go on after a five or a foul.
func stonesOf(line record.Record) (b render.Board) {
	colour := game.Black
	if setup := line.Settings.Setup; setup != nil {
		b.Stones, colour = setup.Stones, setup.Next
	}
	for _, play := range line.Plays {
		move := game.Move{Colour: colour, Point: play.Point, Pass: play.Kind == game.Pass}
		if !move.Pass {
			b.Stones[move.Point] = colour
		}
		b.Moves, colour = append(b.Moves, move), colour.Other()
	}
	return b
}

func (v view) heading(g *game.Game) chat.Text {
	rule := v.Text(text.ID("game." + gametype.Of(cmp.Or(v.at.line.Settings.Rule, game.Classic))))
	return text.Lines(text.Join(" · ", title(v.Printer, v.study), rule), diagram.OpeningName(v.Printer, g))
}

func (v view) progress(moves game.Moves) chat.Text {
	reached := v.Text("studies.start")
	if len(moves) > 0 {
		last := moves[len(moves)-1]
		reached = v.Text("studies.move", text.Int("number", len(moves)), diagram.Colour(v.Printer, last.Colour),
			text.Word("move", v.moveName(last.Point, last.Pass)))
	}
	switch n := len(v.at.variations); {
	case n == 0:
		return v.Sentences(reached, v.Text("studies.line_ends"))
	case n > 1:
		return v.Sentences(reached, v.Text("studies.variations", text.Count(n)))
	}
	return reached
}

func (v view) moveName(p game.Point, pass bool) string {
	if pass {
		return v.Label("button.pass")
	}
	return p.String()
}

// verdict is what the rules say about the line.
func (v view) verdict(g *game.Game, illegal error) chat.Text {
	switch {
	case illegal != nil:
		return v.Text("show.fault", text.Part("cause", diagram.Fault(v.Printer, illegal, nil)))
	case g.Over():
		name := func(colour game.Colour) chat.Text { return v.Text(text.ID("colour." + colour.String())) }
		return text.Lines(diagram.LastMove(v.Printer, g), diagram.Result(v.Printer, g.Outcome(), name))
	}
	return nil
}

// legend spells out the labels that the board has only a letter for.
func (v view) legend(marks map[game.Point]string) chat.Text {
	var entries []chat.Text
	for _, p := range v.at.labelled() {
		if label := v.at.labels[p]; label != marks[p] {
			entries = append(entries, text.Join(" ", text.Plain(fmt.Sprintf("%s (%s):", marks[p], p)), text.Quote(label)))
		}
	}
	const legendLength = 160
	return text.Clip(text.Join(" · ", entries...), legendLength)
}

func (v view) reference() string {
	if v.byToken {
		return string(v.study.Token)
	}
	return fmt.Sprint(v.study.ID)
}

// to gives the press that leads to a node. more tells it apart from others that do.
func (v view) to(node int, more string) command.Press {
	return command.Press{Line: fmt.Sprintf("walk %s node=%d%s", v.reference(), node, more), Stamp: v.study.Revision}
}

// steps keeps every step in its place even where it leads nowhere, so that none moves under a thumb.
func (v view) steps() [][]chat.Button {
	step := func(by string, node int) chat.Button {
		return v.to(node, " by="+by).Button(v.Label(text.ID("button.step_" + by)))
	}
	on := min(v.at.node+1, v.at.nextStop)
	return [][]chat.Button{{
		step("start", 0), step("rewind", v.at.lastStop), step("back", v.at.parent), step("on", on), step("ahead", v.at.nextStop),
	}}
}

// variations gives two rows at most. Where the moves need more, the last button turns to the next of them, and round again.
func (v view) variations(marks map[game.Point]string) [][]chat.Button {
	const toRow = 4
	const toPage = 2*toRow - 1
	shown := v.at.variations
	var turn []chat.Button
	if len(shown) > 2*toRow {
		pages := (len(shown) + toPage - 1) / toPage
		page := max(v.page, 0) % pages
		shown = list.UpTo(shown[page*toPage:], toPage)
		turn = append(turn, v.to(v.at.node, fmt.Sprintf(" page=%d", (page+1)%pages)).Button(fmt.Sprintf("%d/%d ▸", page+1, pages)))
	}
	return command.Rows(append(list.Map(shown, func(move variation) chat.Button {
		label := v.moveName(move.Point, move.Pass)
		if !move.Pass {
			label = marks[move.Point] + ": " + label
		}
		return v.to(move.node, "").Button(label)
	}), turn...), toRow)
}

// elsewhere leads to the engine, if the game is open, and to the web board.
func (v view) elsewhere(isOpen bool) (buttons []chat.Button) {
	if isOpen {
		analyse := command.Press{Line: fmt.Sprintf("analyse study=%s node=%d", v.reference(), v.at.node), Stamp: v.study.Revision}
		buttons = append(buttons, analyse.Button(v.Label("button.analyse")))
	}
	address := tableui.StudyURL(v.Scope, v.study.Token)
	if v.study.Token != "" && tableui.CanLinkTo(v.Abilities(v.speaker.Chat), address) {
		buttons = append(buttons, chat.Button{Label: v.Label("button.study_on_web"), URL: address})
	}
	return buttons
}

func (v view) ownersButtons() [][]chat.Button {
	if v.byToken {
		return nil
	}
	manage := command.Press{Line: fmt.Sprintf("managestudy %d node=%d", v.study.ID, v.at.node), Stamp: v.study.Revision}
	return [][]chat.Button{{manage.Button(v.Label("button.study_manage"))}}
}
