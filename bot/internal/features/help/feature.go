// Package help tells people how to use the bot and how the games are played.
package help

import (
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// Feature gives the feature.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: command.Registry{
			rulesCommand(),
			{
				Name: "help", Aliases: []string{"commands"}, Section: command.Learning, EvenBanned: true, Run: help,
				Params: []command.Param{{Name: "command", Kind: command.FreeText}},
			},
			{
				Name: "start", Aliases: []string{"hi", "hello"}, Section: command.Learning, Greeting: true, Run: start,
				// Telegram passes along whatever the link to the bot carried.
				Params: []command.Param{{Name: "code", Kind: command.FreeText}},
			},
		},
		Listeners: []feature.Listener{feature.After(feature.BotAdded, greet)},
	}
}

func start(c *command.Call) error {
	link := &feature.DeepLink{Call: c, Code: strings.ToLower(c.Arg("code"))}
	feature.LinkOpened.Fire(c.Env, link)
	if link.Known {
		// A link may have made another room their home.
		feature.PagesOutdated.Fire(c.Env, c.Person)
	} else {
		c.Reply = welcome(c.Scope)
		feature.Greeted.Fire(c.Env, c)
	}
	return nil
}

// greet welcomes a community that the bot has just joined. Where no moderator has chosen a language, it speaks that of
// whoever added the bot, and offers to make that the room's.
func greet(s command.Scope, a *feature.Answer) {
	in, language := room.OfCommunity(s.Tx, a.Network, a.Event.Chat.Community), room.AuthorLanguage(s.Tx, a.Network, a.Event)
	s = s.Speaking(language)
	if room.LoadSettings(s.Tx, in).Language != "" || s.Language() == text.Default {
		a.Reply = welcome(s.InRoom(in))
		return
	}
	a.Reply = welcome(s)
	a.Reply.Buttons = append(a.Reply.Buttons,
		[]chat.Button{s.Button("button.room_language", "mod set language="+string(s.Language()))})
}

func welcome(s command.Scope) *command.Reply {
	return command.NewReply(command.Public, s.Text("start.welcome"), tableui.StartButtons(s),
		[]chat.Button{s.Button("button.rules", "rules"), s.Button("button.help", "help")},
	)
}

func help(c *command.Call) error {
	commands := c.Bot.Commands.Typable()
	if asked := c.Arg("command"); asked != "" {
		if one := commands.Named(asked); one != nil {
			return c.Answer(command.Private, text.Lines(one.Usage(c.Printer), commands.ListSubcommands(c.Printer, one.Name)))
		}
	}
	var sections []chat.Text
	for _, section := range command.Sections() {
		listed := list.Filter(commands.Under(""), func(one *command.Command) bool { return one.Section == section })
		names := list.Map(listed, func(one *command.Command) chat.Text { return text.Plain(one.Name) })
		sections = append(sections, c.Text(text.ID("section."+section), text.Part("commands", c.List(names...))))
	}
	moving := c.Text("help.replied")
	if c.Abilities(c.Chat).SeesTalk {
		moving = c.Text("help.typed")
	}
	return c.Answer(command.Private,
		text.Paragraphs(c.Text("help.basics"), moving, text.Lines(sections...), c.Text("help.more"), unmuting(c)),
		append(tableui.StartButtons(c.Scope), c.Button("button.lobby", "lobby")),
		[]chat.Button{c.Button("button.games", "games"), c.Button("button.top", "top"), c.Button("button.profile", "profile"),
			c.Button("button.history", "history")},
		[]chat.Button{c.Button("button.power", "power"), c.Button("button.rules", "rules"), c.Button("button.settings", "settings")},
	)
}

// unmuting says how to let the bot see plain messages, where it cannot.
func unmuting(c *command.Call) chat.Text {
	switch abilities := c.Abilities(c.Chat); {
	case abilities.SeesTalk:
		return nil
	case abilities.Unmuting == chat.GrantIntent:
		return c.Text("help.grant_intent")
	default:
		return c.Text("help.lift_privacy")
	}
}
