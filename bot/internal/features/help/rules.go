package help

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

func rulesCommand() *command.Command {
	return &command.Command{Name: "rules", Section: command.Learning, Run: rules, Params: []command.Param{
		{Name: "topic", Choices: list.Map(topics, func(t topic) string { return t.name }), Spellings: map[string]string{
			"gomoku": "classic", "foul": "renju", "fouls": "renju", "forbidden": "renju", "pass": "renju",
			"opening": "openings", "center": "centre", "elo": "ratings", "time": "clocks",
			"soosorv8": "soosyrv8", "soosorv": "soosyrv8", "soosyrv": "soosyrv8", "taraguchi": "taraguchi10",
			"igc-free": "igc", "igc-classic": "igc", "igc-classicopen": "igc",
		}},
		{Name: "point", Key: "judged_point", Read: func(word string) (string, bool) { _, ok := game.ParsePoint(word); return word, ok }},
		tableui.MarkedParam(),
	}}
}

func rules(c *command.Call) error {
	if point, ok := game.ParsePoint(c.Arg("point")); ok {
		return judge(c, point)
	}
	t := topics[max(0, slices.IndexFunc(topics, func(t topic) bool { return t.name == c.Arg("topic") }))]
	var buttons []chat.Button
	for _, other := range topics {
		if other.under == t.name || other.name == t.under {
			buttons = append(buttons, c.Button(text.ID("topic."+other.name), "rules "+other.name))
		}
	}
	c.Reply = command.NewReply(command.Private, c.Text(text.ID("rules."+t.name)), command.Rows(buttons, 3)...)
	if t.draw != nil {
		c.Reply.Figure = diagram.Figure(c.Printer, t.draw(c.Printer))
	}
	return nil
}

// judge explains what a black stone on a point would be in the speaker's game.
func judge(c *command.Call, point game.Point) error {
	t, err := tableui.GameMeant(c, tableui.NoGameCode)
	if err != nil {
		return err
	}
	stones := t.Game.Board()
	switch {
	case !t.Settings.Rule.HasFouls(game.Black):
		return c.Refuse("no_fouls_here")
	case t.IsContest():
		return fairplay.ErrNoHelp
	case stones[point] == game.White:
		return c.Refuse(command.Code(game.CellNotEmpty), text.Word("point", point.String()))
	}
	stones[point] = game.Empty
	words, board := diagram.Verdict(c.Printer, stones, point)
	c.Reply = diagram.Reply(c.Printer, command.Private, words, board)
	return nil
}
