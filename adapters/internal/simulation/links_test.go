package simulation

import (
	"strings"

	"xobot/adapters/internal/fakediscord"
	"xobot/adapters/internal/faketelegram"
	"xobot/bot/live"
)

// This file has the ways from each platform's chats to the live board.

const liveButton = "⚡ Live board"

// awaited gives what someone has been handed to sign in with, or nothing while they are waiting for it.
type awaited func() live.Credentials

func personalLink(links []string) live.Credentials {
	for _, link := range links {
		if _, token, ok := strings.Cut(link, "#link="); ok {
			return live.Credentials{Link: live.Token(token)}
		}
	}
	return live.Credentials{}
}

func linkIn(r fakediscord.Response) awaited {
	return func() live.Credentials { return personalLink(r.Links) }
}

func (c *discordCommunity) askForLiveBoard(name string) awaited {
	return linkIn(c.users[name].Slash(c.channel, "live"))
}

func (c *telegramCommunity) askForLiveBoard(name string) awaited {
	asked := c.users[name].Say(c.group, "/live@"+faketelegram.BotName)
	var tapped awaited
	return func() live.Credentials {
		if tapped == nil {
			answer, ok := c.group.Newest(func(m faketelegram.Message) bool {
				return m.ID > asked.ID && strings.HasPrefix(m.Text, "On the live board")
			})
			if !ok {
				return live.Credentials{}
			}
			tapped = c.openLiveBoard(name, answer)
		}
		return tapped()
	}
}

// openLiveBoard taps a button that opens the Mini App, or else has a personal link come in the private chat.
func (c *telegramCommunity) openLiveBoard(name string, m faketelegram.Message) awaited {
	u := c.users[name]
	if c.hasMiniApp {
		launch, err := u.OpenApp(m, liveButton)
		if err != nil {
			c.t.Error(err)
		}
		return func() live.Credentials { return live.Credentials{Launch: launch} }
	}
	last, _ := u.Private().Newest(func(faketelegram.Message) bool { return true })
	var err error
	if m.Chat == u.Private() {
		_, err = u.Press(m, liveButton)
	} else {
		err = u.Follow(m, liveButton)
	}
	if err != nil {
		c.t.Error(err)
	}
	return func() live.Credentials {
		answer, _ := u.Private().Newest(func(m faketelegram.Message) bool {
			return m.ID > last.ID && personalLink(m.Links()).Link != ""
		})
		return personalLink(answer.Links())
	}
}
