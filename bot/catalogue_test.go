package bot

import (
	"regexp"
	"testing"

	"xobot/bot/chat"
	"xobot/bot/internal/text"
)

func TestEveryCommandFitsThePlatformsMenus(t *testing.T) {
	name := regexp.MustCompile(`^[a-z]{1,32}$`)
	fits := func(what, description string, translations chat.Translations) {
		for _, language := range text.Languages() {
			if language != text.Default {
				description = translations[language]
			}
			if !name.MatchString(what) || description == "" || text.Length(description) > 100 {
				t.Errorf("%s in %s: %q", what, language, description)
			}
		}
	}
	for _, top := range allCommands().Menu() {
		for _, command := range append(top.Subcommands, top) {
			fits(command.Name, command.Description, command.Translations)
			for _, option := range command.Options {
				fits(option.Name, option.Description, option.Translations)
				if len(option.Choices) > 25 {
					t.Errorf("/%s %s has %d choices", command.Name, option.Name, len(option.Choices))
				}
			}
		}
	}
}

func TestAUsersTextIsNeverMarkup(t *testing.T) {
	printer := text.In(text.Default)
	got := printer.Text("request.draw", text.Name("name", "*{name}* /play\n\u202eevil"))[1]
	if want := (chat.Span{Kind: chat.Quoted, Value: "*{name}* /play evil"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
