// Package help tells people how to use the bot and how the games are played.
package help

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// Commands gives the commands that explain. all gives the whole command table, these included.
// followLink acts on the code that a link to the bot carried, and reports whether it knew it.
func Commands(all func() command.Registry, followLink func(*command.Call, string) (bool, error)) command.Registry {
	return command.Registry{
		rulesCommand(),
		{
			Name: "help", Aliases: []string{"commands"}, Section: command.Learning, EvenBanned: true,
			Run:    func(c *command.Call) error { return help(c, all().Typable()) },
			Params: []command.Param{{Name: "command", Rest: true}},
		},
		{
			Name: "start", Aliases: []string{"hi", "hello"}, Section: command.Learning,
			Run: func(c *command.Call) error {
				if known, err := followLink(c, c.Arg("code")); known {
					return err
				}
				c.Reply = welcome(c.Scope)
				return nil
			},
			// Telegram passes along whatever the link to the bot carried.
			Params: []command.Param{{Name: "code", Rest: true}},
		},
	}
}

// Greeting is what the bot says to a community that it has just joined, whose room is 0 if it has none yet.
// Where no moderator has chosen a language, it speaks the scope's and offers to make that the room's.
func Greeting(s command.Scope, in room.ID) *command.Reply {
	if room.LoadSettings(s.Tx, in).Language != "" || s.Language() == text.Default {
		return welcome(s.InRoom(in))
	}
	reply := welcome(s)
	reply.Buttons = append(reply.Buttons, []chat.Button{s.Button("button.room_language", "mod set language="+string(s.Language()))})
	return reply
}

func welcome(s command.Scope) *command.Reply {
	return command.NewReply(command.Public, s.Text("start.welcome"),
		[]chat.Button{command.Styled(chat.Primary, s.Button("button.play_xobot", "play xobot")), s.Button("button.open_table", "play")},
		[]chat.Button{s.Button("button.rules", "rules"), s.Button("button.help", "help")},
	)
}

func help(c *command.Call, commands command.Registry) error {
	if asked := c.Arg("command"); asked != "" {
		if one := commands.Named(asked); one != nil {
			return c.Answer(command.Private, text.Lines(one.Usage(c.Printer), commands.ListSubcommands(c.Printer, one.Name)))
		}
	}
	var sections []chat.Text
	for _, section := range command.Sections() {
		var names []chat.Text
		for _, one := range commands.Under("") {
			if one.Section == section {
				names = append(names, text.Plain(one.Name))
			}
		}
		sections = append(sections, c.Text(text.ID("section."+section), text.Part("commands", c.List(names...))))
	}
	moving := c.Text("help.replied")
	if c.Host.Abilities(c.Chat).SeesTalk {
		moving = c.Text("help.typed")
	}
	return c.Answer(command.Private, text.Paragraphs(c.Text("help.basics"), moving, text.Lines(sections...), c.Text("help.more"), unmuting(c)),
		[]chat.Button{command.Styled(chat.Primary, c.Button("button.play_xobot", "play xobot")), c.Button("button.open_table", "play"), c.Button("button.lobby", "lobby")},
		[]chat.Button{c.Button("button.games", "games"), c.Button("button.top", "top"), c.Button("button.profile", "profile"), c.Button("button.history", "history")},
		[]chat.Button{c.Button("button.power", "power"), c.Button("button.rules", "rules"), c.Button("button.settings", "settings")},
	)
}

// unmuting says how to let the bot see plain messages, where it cannot.
func unmuting(c *command.Call) chat.Text {
	switch abilities := c.Host.Abilities(c.Chat); {
	case abilities.SeesTalk:
		return nil
	case abilities.Unmuting == chat.GrantIntent:
		return c.Text("help.grant_intent")
	default:
		return c.Text("help.lift_privacy")
	}
}
