package discord

import (
	"regexp"
	"strings"
	"testing"

	"xobot/adapters/internal/fakediscord"
	"xobot/adapters/internal/faketelegram"
)

var challengeCode = regexp.MustCompile(`/join (\S+)`)

func TestACodeCrossesPlatforms(t *testing.T) {
	t.Parallel()
	for _, from := range []string{"a server", "the bot's DM", "a friend's DM", "Telegram"} {
		t.Run("made in "+from, func(t *testing.T) {
			c := newTwoPlatformClub(t)
			una := c.telegram.NewUser("Una", "")
			codeIn := func(text string) string {
				code := challengeCode.FindStringSubmatch(visible(text))
				if code == nil {
					t.Fatalf("no code in %q", text)
				}
				return code[1]
			}
			switch from {
			case "the bot's DM", "Telegram":
				c.channel = c.ann.Private()
			case "a friend's DM":
				c.ann.Install()
				c.channel = c.server.Conversation(c.ann, c.bob)
			}
			var code string
			if from == "Telegram" {
				code = codeIn(c.command(una, una.Private(), "/play link second 30+0").Text)
				c.slash(c.ann, "join", fakediscord.Text("code", code))
			} else {
				c.slash(c.ann, "play", fakediscord.Text("invite", "link"),
					fakediscord.Text("turn", "first"), fakediscord.Text("time", "30+0"))
				c.server.Await("the code", func() bool { return challengeCode.MatchString(transcript(c.ann.Sees(c.channel))) })
				code = codeIn(transcript(c.ann.Sees(c.channel)))
				c.command(una, una.Private(), "/join "+code)
			}
			c.pause()
			latest := func() faketelegram.Message {
				board, _ := una.Private().Newest(func(m faketelegram.Message) bool { return m.Photo != nil })
				return board
			}
			blackWins(func(player int, point string) {
				if player == 0 {
					c.chooseAndRead(c.ann, c.board(), point[:1])
					c.ann.Choose(c.board(), point[1:])
					c.pause()
				} else {
					c.tap(una, latest(), point[:1])
					c.tap(una, latest(), point[1:])
				}
			})
			for _, want := range []string{"Winner: Ann", "Ann (1216, +16)", "Una (1184, -16)", "lobby"} {
				c.shows(c.board(), want)
				holds(t, "Una's board", visible(latest().Text), want)
			}
			if c.channel != c.ann.Private() {
				same(t, "the code in public", strings.Contains(strings.ToUpper(c.public.String()), strings.ToUpper(code)), false)
			}
		})
	}
}
