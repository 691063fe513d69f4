package discord

import (
	"strings"
	"testing"
	"unicode"
)

func TestCommandsAreDescribedInEachLanguage(t *testing.T) {
	c := newClub(t, withIntent)
	english := c.server.Descriptions("en-US")
	same(t, "a locale without a catalogue", c.server.Descriptions("de"), english)
	for locale, script := range map[string]*unicode.RangeTable{
		"cs": unicode.Latin, "ru": unicode.Cyrillic, "ko": unicode.Hangul,
		"ja": unicode.Han, "zh-CN": unicode.Han, "zh-TW": unicode.Han,
	} {
		shown := c.server.Descriptions(locale)
		for _, path := range []string{"play", "play time", "mod set", "mod set zone"} {
			if shown[path] == english[path] || !strings.ContainsFunc(shown[path], func(r rune) bool { return unicode.Is(script, r) }) {
				t.Errorf("/%s in %s: %q", path, locale, shown[path])
			}
		}
	}
}

func TestATypedMessageIsAnsweredInTheLocaleOfTheLastCommand(t *testing.T) {
	c := newClub(t, withIntent)
	c.ann.Locale = "cs"
	const czech = "Nemáš tu žádnou rozehranou partii."
	c.privately(c.ann, c.slash(c.ann, "games"), czech)
	c.say(c.ann, "xobot games")
	c.shows(last(c.channel.Messages()), czech)
	c.say(c.bob, "xobot games")
	c.shows(last(c.channel.Messages()), "You have no games going here.")
}
