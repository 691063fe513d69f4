package tournament

import (
	"regexp"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/text"
)

// roundsInName is a name that ends with a number of rounds, and perhaps a format before that.
var roundsInName = regexp.MustCompile(`(?i)^(.+?)(?:[ ,]+(swiss))?[ ,]+([1-9]|[12]\d|30) rounds?$`)

// tellOfOptionsInName says how to set the options that seem to end a new tournament's name, unless the call has set its own.
func (t *tournament) tellOfOptionsInName(c *command.Call, name string, taken options) error {
	found := roundsInName.FindStringSubmatch(name)
	if found == nil || c.Arg("rounds") != "" {
		return nil
	}
	meant := "rounds=" + found[3]
	if found[2] != "" && c.Arg("format")+taken["format"] == "" {
		meant = "format=swiss " + meant
	}
	return c.Answer(command.Private, c.Text("event.options_in_name", text.Name("words", strings.Trim(name[len(found[1]):], " ,")),
		t.numberArg(), text.Part("name", text.QuoteUpTo(found[1], nameLength)), text.Word("options", meant)))
}
