package telegram_test

import (
	"testing"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/bot/chat"
)

func TestTheMenuIsSetInEachLanguage(t *testing.T) {
	c := newClub(t, fake.Config{})
	english := c.server.Menu()
	for language, translated := range map[string]bool{
		"cs": true, "ru": true, "ko": true, "ja": true, "zh": true, "en": false, "de": false,
	} {
		menu := c.server.MenuIn(language)
		if len(menu) != len(english) || menu[0].Name != english[0].Name || (menu[0] != english[0]) != translated {
			t.Errorf("in %s the menu is %v", language, menu)
		}
	}
}

func TestAPersonIsAnsweredInTheirAppsLanguage(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.ann.Locale = "ru"
	c.command(c.ann, c.group, "/games")
	c.wantText(c.last(c.group).Text, "У вас здесь нет начатых партий.")
	c.command(c.bob, c.group, "/games")
	c.wantText(c.last(c.group).Text, "You have no games going here.")
}

func TestACommandIsKeptApartFromLettersAroundIt(t *testing.T) {
	h := newHarness(t, fake.Config{})
	got := h.send(h.group, chat.Message{Text: chat.Text{{Value: "用"}, {Kind: chat.CommandName, Value: "/play"}, {Value: "开始"}}})
	if want := "用\u2060/play@" + fake.BotName + "\u2060开始"; got.Text != want {
		t.Errorf("got %q, want %q", got.Text, want)
	}
}
