package help

import (
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
)

func helpCommand() *command.Command {
	return &command.Command{
		Name: "help", Everyday: true, Aliases: []string{"commands"}, Section: command.Learning, EvenBanned: true, Run: help,
		MeantBy: asQuestion,
		Params: []command.Param{
			{Name: "command", Kind: command.FreeText},
			{Name: "section", Key: "help_section", Choices: command.Choices(command.Sections()...), Unnamed: command.Never},
			paging.Param(),
		},
	}
}

func help(c *command.Call) error {
	switch found := lookUp(c, c.Arg("command")); {
	case c.Arg("section") != "":
		return showSection(c, command.Section(c.Arg("section")))
	case found.command != nil:
		return showUsage(c, found)
	case found.topic != nil:
		return showTopic(c, found.topic)
	case found.section != "":
		return showSection(c, found.section)
	case found.nearest != "":
		return showPage(c, c.Text("help.no_page", text.Name("word", c.Arg("command"))),
			[]chat.Button{found.nearestButton(c), pageButton(c.Label("button.help"), "help")})
	case found.isUnknown:
		return showFront(c, c.Text("help.no_page", text.Name("word", c.Arg("command"))))
	default:
		return showFront(c, nil)
	}
}

func pageButton(label, line string) chat.Button {
	return command.Press{Line: line, Stamp: paging.InPlace}.Button(label)
}

func sectionButton(s command.Scope, section command.Section) chat.Button {
	return pageButton(s.Label(text.ID("section."+section)), "help section="+string(section))
}

func showPage(c *command.Call, body chat.Text, buttons ...[]chat.Button) error {
	return c.Answer(paging.Mode(c, command.Private), body, buttons...)
}

func showFront(c *command.Call, note chat.Text) error {
	rest := list.Map(command.Sections(), func(section command.Section) chat.Button { return sectionButton(c.Scope, section) })
	var unheard chat.Text
	if c.Chat.Community != "" && !c.Abilities(c.Chat).SeesTalk {
		// Whoever asks for help here has likely just been ignored.
		unheard = howToMove(c)
	}
	return showPage(c, text.Paragraphs(note, c.Text("help.front"), unheard), slices.Concat(
		[][]chat.Button{playButtons(c.Scope, c.Chat.Private), {learnButton(c.Scope), c.Button("button.rules", "rules")}},
		command.Rows(append(rest, c.Button("button.settings", "settings")), 3))...)
}

// sectionOf spares a player the commands that only moderators can give.
func sectionOf(one *command.Command) command.Section {
	if one.Moderators {
		return command.Moderating
	}
	return one.Section
}

// commandsInPage fit a message in every language.
const commandsInPage = 20

func showSection(c *command.Call, section command.Section) error {
	// A section's own commands come before those that sectionOf has moved to it.
	own := list.Filter(c.Bot.Commands.Typable(), func(one *command.Command) bool { return sectionOf(one) == section })
	isMoved := func(one *command.Command) bool { return one.Section != section }
	all := append(slices.DeleteFunc(slices.Clone(own), isMoved), list.Filter(own, isMoved)...)
	page := paging.Asked(c, commandsInPage, len(all))
	lines := list.Map(paging.Cut(page, all), func(one *command.Command) chat.Text { return one.Summary(c.Printer) })
	heading := c.Text("help.section", text.Part("section", c.Text(text.ID("section."+section))))
	advice, buttons := besideSection(c, section)
	return showPage(c, text.Paragraphs(text.Lines(heading, text.Lines(lines...)), advice, c.Text("help.more")), slices.Concat(
		page.Buttons(c.Scope, "help section="+string(section)), command.Rows(buttons, 2),
		[][]chat.Button{{pageButton(c.Label("button.go_back"), "help")}})...)
}

// besideSection gives what a section's page has besides its commands: advice, and buttons for common commands and for terms.
func besideSection(c *command.Call, section command.Section) (chat.Text, []chat.Button) {
	rules, games := c.Button("button.rules", "rules"), c.Button("button.games", "games")
	switch section {
	case command.Starting:
		return c.Text("help.basics"), append(playButtons(c.Scope, c.Chat.Private),
			c.Button("button.power", "power"), topicButton(c.Scope, "clocks"), rules)
	case command.Playing:
		return howToMove(c), []chat.Button{games, rules}
	case command.AtTable:
		return nil, []chat.Button{games, c.Button("button.lobby", "lobby"), topicButton(c.Scope, "terms")}
	case command.Club:
		return nil, []chat.Button{c.Button("button.top", "top"), c.Button("button.profile", "profile"),
			c.Button("button.history", "history"), c.Button("button.lobby", "lobby"), topicButton(c.Scope, "ratings"),
			topicButton(c.Scope, "terms")}
	case command.Tournaments:
		return nil, []chat.Button{c.Button("section.tournaments", "tournament"), c.Button("button.explain", "rules tournaments")}
	case command.Learning:
		return nil, []chat.Button{learnButton(c.Scope), c.Button("button.puzzle", "puzzle"), rules, topicButton(c.Scope, "terms")}
	case command.Oneself:
		return nil, []chat.Button{c.Button("button.settings", "settings")}
	default:
		return nil, nil
	}
}

// howToMove also says how to let the bot see plain messages, where it cannot.
func howToMove(c *command.Call) chat.Text {
	switch abilities := c.Abilities(c.Chat); {
	case abilities.OneMessage:
		return c.Text("puzzle.tap")
	case abilities.SeesTalk:
		return c.Text("help.typed")
	case abilities.Unmuting == chat.GrantIntent:
		return text.Paragraphs(c.Text("help.replied"), c.Text("help.grant_intent"))
	default:
		return text.Paragraphs(c.Text("help.replied"), c.Text("help.lift_privacy"))
	}
}

// showUsage explains the command that was found, and leads on to the page of /rules that has the same name, if one has.
func showUsage(c *command.Call, found subject) error {
	explain := c.Button("button.rules", "rules")
	if found.topic != nil {
		explain = c.Button("button.explain", "rules "+found.topic.name)
	}
	one := found.command
	usage := text.Lines(one.Usage(c.Printer), c.Bot.Commands.ListSubcommands(c.Printer, one.Name))
	if found.topic != nil && found.topic.name == friendsTopic {
		// Whoever asks about "link" or "invite" is as likely to want this page, and would not look for it behind the button.
		usage, explain = text.Paragraphs(usage, c.Text("rules."+friendsTopic)), c.Button("button.by_link", "play link")
	}
	return showPage(c, usage, []chat.Button{sectionButton(c.Scope, sectionOf(one)), explain})
}
