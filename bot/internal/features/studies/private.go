package studies

import (
	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
)

// inPrivate keeps a handler that shows someone their own studies from a chat where others would see them.
func inPrivate(handler command.Handler) command.Handler {
	return func(c *command.Call) error {
		switch {
		case c.AnswersPrivately():
			return handler(c)
		case c.Origin != command.Pressed && answersPressesPrivately(c):
			mine := command.Press{Line: "studies", Owner: c.Person}.Button(c.Label("analysis_page.studies"))
			return command.RefuseWith("studies_in_private", c.Text("studies.press_to_list")).Asking([]chat.Button{mine}, 1)
		default:
			return c.Refuse("studies_in_private").Offering(privateChatButtons(c)...)
		}
	}
}

// answersPressesPrivately reports whether a button is the way to a private answer, there being no link to a private chat.
func answersPressesPrivately(c *command.Call) bool { return c.Abilities(c.Chat).StartLink == "" }

// linkCode is the deep link that lists the studies in the private chat.
const linkCode = "studies"

func privateChatButtons(c *command.Call) []chat.Button {
	if link := c.Abilities(c.Chat).StartLink; link != "" {
		return []chat.Button{{Label: c.Label("button.open_private"), URL: link + linkCode}}
	}
	return nil
}

func followLink(_ command.Scope, link *feature.DeepLink) error {
	if link.Code != linkCode {
		return nil
	}
	link.Known = true
	return inPrivate(listStudies)(link.Call)
}
