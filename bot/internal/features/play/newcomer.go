package play

import (
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// gamesAsNewcomer is how many rated games it takes until a person's boards no longer offer to explain themselves.
const gamesAsNewcomer = 3

func isNewcomer(m room.Member) bool { return m.RatedGames+m.XobotGames < gamesAsNewcomer }

func (b board) isNew(p *table.Player) bool {
	return p.Person.IsReal() && isNewcomer(room.LoadMember(b.Tx, b.Room, p.Person))
}

func (b board) hasNewcomer() bool { return b.Tutored || slices.ContainsFunc(b.Players(), b.isNew) }

// explainButton leads to what the board shows. In an opening, those who know the rest go straight to its page of the rules.
func (b board) explainButton() chat.Button {
	switch {
	case b.Game.Over() || !b.Game.Turn().InOpening:
		return b.button("button.what_terms", "explain")
	case b.hasNewcomer():
		return b.button("button.explain", "explain")
	default:
		return b.Button("button.explain", "rules "+string(b.Settings.Opening))
	}
}

// movesWithFoulLine lasts a little beyond the ninth move, which is the first that can be a foul.
const movesWithFoulLine = 12

// foulLine tells of fouls on the first boards of someone who may not have met them.
func (b board) foulLine() chat.Text {
	if !b.Settings.Rule.HasFouls(game.Black) || b.OwnMoves() >= movesWithFoulLine || b.IsPaused() ||
		!slices.ContainsFunc(b.Players(), func(p *table.Player) bool { return p.Person.IsReal() && b.IsNewToRule(p.Person) }) {
		return nil
	}
	return fouls(b.Printer, b.Settings)
}

func fouls(p *text.Printer, settings game.Settings) chat.Text {
	if settings.RefuseFouls {
		return p.Text("explain.fouls_refused")
	}
	return p.Text("explain.fouls_lose")
}

// goal says how a game is won.
func goal(p *text.Printer, settings game.Settings) chat.Text {
	switch {
	case settings.Rule.HasFouls(game.Black):
		return text.Lines(p.Text("explain.five"), fouls(p, settings))
	case settings.Rule.OverlineWins(game.Black):
		return p.Text("explain.five")
	default:
		return p.Sentences(p.Text("explain.five"), p.Text("explain.not_six"))
	}
}

func explainCommand() *command.Command {
	return &command.Command{Name: "explain", OnPage: true, Run: explainBoard, Params: []command.Param{
		tableui.MarkedParam(), tableui.GameParam(), tableui.OpeningParam(), tableui.ClockParam(),
		{Name: "mode", Choices: []string{"rated", "friendly"}},
		{Name: "turn", Choices: command.Choices(table.HostFirst, table.HostSecond)},
	}}
}

// asksOfLobby reports whether a call has the fields of the live board's lobby, which are for people and for Xobot alike.
func asksOfLobby(c *command.Call) bool { return c.OnPage && c.Arg("game") != "" }

// toExplain gives the table that a call names. For a challenge that is no table yet, the call has its terms instead.
func toExplain(c *command.Call) (*table.Table, error) {
	if c.Arg("time") != "" || asksOfLobby(c) {
		terms, err := termsOf(c)
		return table.New(c.Env, c.Room, terms, c.Speaker), err
	}
	t, err := tableui.Resolve(c)
	if err == nil && !t.IsShownIn(c.Chat.ID) && !c.Chat.Private {
		err = tableui.CheckAdmits(c, t)
	}
	return t, err
}

// explainBoard has a line for each term that a board or a challenge shows, and a button for its page of the rules.
func explainBoard(c *command.Call) error {
	t, err := toExplain(c)
	if err != nil {
		return err
	}
	b := board{Scope: c.Scope, Table: t, in: c.Chat}
	var lines []chat.Text
	var pages []chat.Button
	add := func(line chat.Text, label text.ID, topic string) {
		lines, pages = append(lines, line), append(pages, c.Button(label, "rules "+topic))
	}
	rule, opening, clock := string(t.Settings.Rule), string(t.Settings.Opening), t.Settings.Clock
	add(goal(c.Printer, t.Settings), text.ID("game."+rule), rule)
	if name := text.ID("opening." + opening); t.Settings.Opening != game.NoOpening {
		add(c.Text("explain.opening", text.Part("opening", c.Text(name))), name, opening)
	}
	if clock.Timed() && !clock.PerTurn {
		add(c.Text("explain.clock", text.Word("clock", clock.String()), text.Word("total", c.ClockFace(clock.Total)),
			text.Int("seconds", int(clock.Increment/time.Second))), "topic.clocks", "clocks")
	}
	if b.showsElo() {
		add(c.Text("explain.elo", text.Int("elo", room.StartingElo)), "topic.ratings", "ratings")
	}
	if t.WithXobot() && !t.Tutored || asksOfLobby(c) {
		add(c.Text("explain.power"), "topic.xobot", "xobot")
	}
	if t.ID != 0 || asksOfLobby(c) {
		lines = append(lines, c.Text(text.ID("explain."+tableui.StakeOf(t))))
	}
	return c.Answer(command.Private, text.Paragraphs(lines...), command.Rows(pages, 3)...)
}
