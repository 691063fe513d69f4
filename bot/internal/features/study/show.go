package study

import (
	"fmt"
	"math"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/notation"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/recordui"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// show draws a record that is attached, pasted or replied to, or else one of the room's games.
func show(c *command.Call) error {
	if given, err := recordui.With(c, showUpload); given {
		return err
	}
	t, err := tableui.ResolvePlayed(c, "nothing_to_show")
	if err != nil {
		return err
	}
	return showUpload(c, recordui.UploadOf(tableui.Record(c.Scope, t)))
}

func showUpload(c *command.Call, u *recordui.Upload) error {
	if len(u.Games) == 0 {
		return u.Refuse(c)
	}
	saved, err := savedrecord.Load(c, savedrecord.Save(c, u.Games))
	if err != nil {
		return err
	}
	return display(c, saved, lastPlay, command.Public, text.Lines(u.Notes(c)...))
}

const (
	lastPlay = math.MaxInt16
	leap     = 5
)

func step(c *command.Call, saved savedrecord.Saved) error {
	return display(c, saved, command.NumberArg[int](c, "to"), command.Replacing, nil)
}

// display answers with a saved record as it stood after some plays.
func display(c *command.Call, saved savedrecord.Saved, plays int, mode command.Mode, notes chat.Text) error {
	g, err := notation.After(saved.Game, plays)
	if err == nil {
		err = fairplay.CheckReplay(c.Env, c.Speaker, g)
	}
	if err != nil {
		return err
	}
	board := diagram.Of(g, fairplay.Check(c.Env, c.Speaker, fairplay.Question{Game: g, About: fairplay.Given}) == nil)
	board.Numbered = true
	rows := buttons(c.Scope, saved, g)
	if savedrecord.TreeBytes(c.Tx, saved.ID) > 0 {
		notes = text.Lines(notes, c.Text("show.has_variations"))
		rows = append(rows, []chat.Button{c.Button("button.study_keep", "keepstudy "+saved.ID.Reference())})
	}
	c.Reply = diagram.Reply(c.Printer, mode, text.Paragraphs(caption(c.Printer, saved, g), notes), board, rows...)
	return nil
}

func caption(p *text.Printer, saved savedrecord.Saved, g *game.Game) chat.Text {
	name := func(colour game.Colour) chat.Text {
		if known := map[game.Colour]string{game.Black: saved.Black, game.White: saved.White}[colour]; known != "" {
			return text.Quote(known)
		}
		return p.Text(text.ID("colour." + colour.String()))
	}
	heading := []chat.Text{p.Text(text.ID("game." + gametype.Of(g.Settings().Rule)))}
	if opening := g.Settings().Opening; opening != game.NoOpening {
		heading = append(heading, p.Text(text.ID("opening."+opening)))
	}
	if saved.Total > 1 {
		heading = append(heading, p.Text("show.number", text.Int("number", saved.Number), text.Int("total", saved.Total)))
	}
	lines := []chat.Text{text.Join(" · ", append([]chat.Text{text.Quote(saved.Title)}, heading...)...)}
	if saved.Black+saved.White != "" {
		lines = append(lines, p.Text("show.players", text.Part("black", name(game.Black)), text.Part("white", name(game.White))))
	}
	lines = append(lines, diagram.OpeningName(p, g),
		p.Sentences(p.Text("show.move", text.Int("move", len(g.Moves())), text.Int("moves", len(saved.Game.Moves()))),
			diagram.LastTurn(p, g.Plays(), func(seat game.Seat) chat.Text { return name(saved.Game.ColourOf(seat)) })),
		diagram.LastMove(p, g))
	switch {
	case g.Over():
		lines = append(lines, diagram.Result(p, g.Outcome(), name))
	case len(g.Plays()) == len(saved.Game.Plays()) && saved.Result != game.NoResult:
		lines = append(lines, p.Text(text.ID("show.claims_"+saved.Result)))
	}
	return text.Lines(lines...)
}

// buttons keeps every step in its place even where it leads nowhere, so that none moves under a thumb.
func buttons(s command.Scope, saved savedrecord.Saved, g *game.Game) [][]chat.Button {
	plays, total := len(g.Plays()), len(saved.Game.Plays())
	to := func(by string, id savedrecord.ID, plays int) chat.Button {
		return s.Button(text.ID("button.step_"+by), fmt.Sprintf("step %s to=%d by=%s", id.Reference(), plays, by))
	}
	var rows [][]chat.Button
	if total > 0 {
		rows = append(rows, []chat.Button{
			to("start", saved.ID, 0), to("back", saved.ID, plays-1), to("on", saved.ID, plays+1), to("leap", saved.ID, plays+leap),
			to("end", saved.ID, total),
		})
	}
	var games []chat.Button
	if saved.Number > 1 {
		games = append(games, to("previous", saved.ID-1, lastPlay))
	}
	if total > 0 {
		games = append(games, s.Button("button.review", fmt.Sprintf("moment %s", saved.ID.Reference())))
	}
	if !g.Over() && len(g.Moves()) > 0 {
		games = append(games, s.Button("button.solve", fmt.Sprintf("prove %s to=%d", saved.ID.Reference(), plays)))
	}
	if !g.Over() {
		games = append(games, s.Button("button.analyse", fmt.Sprintf("analyse %s to=%d", saved.ID.Reference(), plays)))
	}
	if saved.Number < saved.Total {
		games = append(games, to("next", saved.ID+1, lastPlay))
	}
	return append(rows, command.Rows(games, 2)...)
}
