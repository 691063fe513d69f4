package play

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	"xobot/ratings"
)

func listGames(c *command.Call) error {
	games := table.Of(c.Env, c.Person, table.Live)
	tables := tableui.Known(c, games)
	var elsewhere chat.Text
	if len(tables) < len(games) {
		elsewhere = c.Text("games.elsewhere", text.Count(len(games)-len(tables)))
	}
	tables = slices.Concat(tables, tableui.HostedBy(c), tableui.ChallengesTo(c))
	if len(tables) == 0 {
		return c.Answer(command.Private, text.Lines(c.Text("games.none"), elsewhere), tableui.StartButtons(c.Scope))
	}
	lines := []chat.Text{c.Text("games.heading")}
	var buttons []chat.Button
	for _, t := range list.UpTo(tables, tableui.MostChoices) {
		lines = append(lines, tableui.Summary(c.Scope, t, c.Person))
		buttons = append(buttons, c.Button("button.board", "board "+t.ID.String(), tableui.Number(t)))
	}
	return c.Answer(command.Private, text.Lines(append(lines, elsewhere)...), command.Rows(buttons, 4)...)
}

// mostInHistory bounds the work of counting its pages.
const mostInHistory = 1000

func history(c *command.Call) error {
	person, err := paging.Whose(c, "person")
	if err != nil {
		return err
	}
	games, name := table.History(c.Tx, person, c.Room, mostInHistory), c.NameArg("name", c.Room, person)
	if len(games) == 0 {
		return c.Answer(command.Private, c.Text("history.none", name), tableui.StartButtons(c.Scope))
	}
	lines := []chat.Text{c.Text("history.heading", name)}
	var buttons []chat.Button
	page := paging.Asked(c, tableui.MostChoices, len(games))
	for _, number := range paging.Cut(page, games) {
		t := table.State(c.Env, number)
		p := t.PlayerOf(person)
		id := map[ratings.Score]text.ID{ratings.Win: "history.won", ratings.Draw: "history.drew",
			ratings.Loss: "history.lost"}[t.ScoreOf(p)]
		if t.Outcome().Result() == game.NoResult {
			id = "history.void"
		}
		lines = append(lines, text.Join(" · ",
			c.Text(id, tableui.Number(t), c.NameArg("opponent", t.Room, t.OpponentOf(person).Person)),
			c.Text(text.ID("game."+t.Type)), text.Signed(p.EloChange), text.Plain(c.Date(t.Since.In(c.Zone(c.Room))))))
		buttons = append(buttons, command.Press{Line: "show " + t.ID.String()}.Button(t.ID.String()))
	}
	return c.Answer(paging.Mode(c, command.Private), text.Lines(lines...),
		append(command.Rows(buttons, 5), page.Buttons(c.Scope, "history "+paging.About(person))...)...)
}
