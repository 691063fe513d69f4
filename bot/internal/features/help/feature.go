// Package help tells people how to use the bot and how the games are played.
package help

import (
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
)

// Feature gives the feature.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: command.Registry{
			rulesCommand(),
			helpCommand(),
			{
				Name: "start", Aliases: []string{"hi", "hello"}, Section: command.Learning, Greeting: true, Run: start,
				MeantBy: greetingOrLink,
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
		c.Reply = welcome(c.Scope, c.Chat.Private, list.UpTo(continueButtons(c), table.MostGames)...)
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
		a.Reply = welcome(s.InRoom(in), false)
		return
	}
	a.Reply = welcome(s, false)
	a.Reply.Buttons = append(a.Reply.Buttons,
		[]chat.Button{s.Button("button.room_language", "mod set language="+string(s.Language()))})
}

// welcome is the greeting. Whoever has games going on is offered those first.
func welcome(s command.Scope, inPrivate bool, resume ...chat.Button) *command.Reply {
	play := playButtons(s, inPrivate)
	if len(resume) > 0 {
		play[0].Style = chat.Ordinary
	}
	return command.NewReply(command.Public, s.Text("start.welcome"),
		append(command.Rows(resume, 2), play, []chat.Button{learnButton(s), s.Button("button.help", "help")})...)
}

func continueButtons(c *command.Call) []chat.Button {
	return list.Map(tableui.Known(c, table.Of(c.Env, c.Person, table.Live)), func(t *table.Table) chat.Button {
		press := command.Press{Line: "board " + t.ID.String(), Owner: c.Person}
		return command.Styled(chat.Primary, press.Button(c.Label("button.continue_table", tableui.Number(t))))
	})
}

// playButtons offer a game with Xobot and one with a friend, who in a private chat can be reached only by a link.
func playButtons(s command.Scope, inPrivate bool) []chat.Button {
	friend := "play"
	if inPrivate {
		friend = "play link"
	}
	return []chat.Button{command.Styled(chat.Primary, s.Button("button.play_xobot", "play xobot")),
		s.Button("button.play_a_friend", friend)}
}

func learnButton(s command.Scope) chat.Button { return s.Button("button.learn_to_play", "learn") }
