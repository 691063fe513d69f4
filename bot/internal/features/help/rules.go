package help

import (
	"slices"
	"strings"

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
	return &command.Command{
		Name: "rules", Everyday: true, Section: command.Learning, OnPage: true, Run: rules, Params: []command.Param{
			{Name: "topic", Kind: command.FreeText, Choices: topicNames(), Spellings: topicSpellings, Suggest: suggestTopics},
			{Name: "point", Key: "judged_point",
				Read: func(word string) (string, bool) { _, ok := game.ParsePoint(word); return word, ok }},
			tableui.MarkedParam(),
		},
	}
}

func rules(c *command.Call) error {
	if point, ok := game.ParsePoint(c.Arg("point")); ok {
		return judge(c, point)
	}
	switch found := lookUp(c, c.Arg("topic")); {
	case found.topic != nil:
		return showTopic(c, found.topic)
	case found.command != nil:
		return showUsage(c, found)
	case found.isUnknown:
		refusal := command.RefuseWith("invalid_option", c.Text("help.no_page", text.Name("word", c.Arg("topic"))))
		if found.nearest != "" {
			return refusal.Offering(found.nearestButton(c))
		}
		return refusal.Offering(topicButton(c.Scope, topics[0].name), topicButton(c.Scope, "terms"))
	default:
		return showTopic(c, &topics[0])
	}
}

func showTopic(c *command.Call, t *topic) error {
	var buttons []chat.Button
	for _, other := range topics {
		if other.under == t.name || slices.Contains(seeAlso[t.name], other.name) {
			buttons = append(buttons, topicButton(c.Scope, other.name))
		}
	}
	if t.under != "" {
		buttons = append(buttons, topicButton(c.Scope, t.under))
	}
	// Two to a row leave more room for their labels, but a message has only five rows.
	perRow := 2
	if len(buttons) > 5*perRow {
		perRow = 3
	}
	c.Reply = command.NewReply(command.Private, c.Text(text.ID("rules."+t.name)), command.Rows(buttons, perRow)...)
	if t.draw != nil {
		c.Reply.Figure = diagram.Figure(c.Printer, t.draw(c.Printer))
	}
	return nil
}

func topicButton(s command.Scope, name string) chat.Button {
	return s.Button(text.ID("topic."+name), "rules "+name)
}

// mostSuggestions is as many as a platform shows.
const mostSuggestions = 25

// suggestTopics offers the pages whose title or any name has what was typed, beginning with those that the first page leads to.
func suggestTopics(c *command.Call, typed string) []chat.Choice {
	typed = squeezed(typed)
	spelt := map[string]bool{}
	for spelling, name := range topicSpellings {
		spelt[name] = spelt[name] || strings.HasPrefix(spelling, typed)
	}
	var main, others []chat.Choice
	for _, t := range topics {
		switch choice := (chat.Choice{Label: t.title(c.Printer), Value: t.name}); {
		case !spelt[t.name] && !strings.Contains(t.name, typed) && !strings.Contains(squeezed(choice.Label), typed):
		case t.under == "" || t.under == topics[0].name:
			main = append(main, choice)
		default:
			others = append(others, choice)
		}
	}
	return list.UpTo(append(main, others...), mostSuggestions)
}

// judge explains what a black stone on a point would be in the speaker's game.
func judge(c *command.Call, point game.Point) error {
	t, err := tableui.ResolveGame(c, tableui.NoGameCode)
	if err != nil {
		return err
	}
	stones := t.Game.Board()
	switch {
	case !t.Settings.Rule.HasFouls(game.Black):
		return c.Refuse("no_fouls_here")
	case t.IsLiveWithoutHelp():
		return fairplay.ErrNoHelp
	case stones[point] == game.White:
		return c.Refuse(command.Code(game.CellNotEmpty), text.Word("point", point.String()))
	}
	stones[point] = game.Empty
	words, board := diagram.Verdict(c.Printer, stones, point)
	c.Reply = diagram.Reply(c.Printer, command.Private, words, board)
	return nil
}
