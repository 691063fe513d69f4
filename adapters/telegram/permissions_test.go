package telegram_test

import (
	"strings"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
)

func (c *club) wantCount(in *fake.Chat, words string, want int) {
	c.t.Helper()
	if got := strings.Count(visible(in.String()), words); got != want {
		c.t.Errorf("%q stands %d times, want %d, in:\n%s", words, got, want, in)
	}
}

func TestAGroupThatTakesNoPhotosIsToldOnceAndRecovers(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.group.RestrictAll(fake.Restrictions{NoPhotos: true, NoFiles: true})
	c.challenge(c.group)
	c.command(c.ann, c.group, "/move h8")
	c.wait(2 * time.Minute)
	c.wantCount(c.group, "in Club. Moderators, please give me these permissions there: Send Photos.", 1)
	c.wantBoards(c.group, 0)
	c.ann.SetBotStatus(c.group, fake.Admin)
	c.wait(time.Minute)
	c.wantText(c.board(c.group).Text, "Ann played h8")
}

func TestAGroupThatTakesNoFilesIsToldWhenOneIsWanted(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.group.RestrictAll(fake.Restrictions{NoFiles: true})
	c.challenge(c.group)
	c.command(c.ann, c.group, "/move h8")
	c.wantCount(c.group, "Send Files", 0)
	c.command(c.ann, c.group, "/export")
	c.command(c.bob, c.group, "/export")
	c.wantCount(c.group, "I cannot send files in Club. Moderators, please give me these permissions there: Send Files.", 1)
}

func TestAMutedBotTellsOneAdminOnceForAllTopics(t *testing.T) {
	c := newClub(t, fake.Config{})
	olga, pavel := c.server.NewUser("Olga", ""), c.server.NewUser("Pavel", "")
	pavel.Locale = "ru"
	olga.Rank(c.group, olga, fake.Owner)
	olga.Rank(c.group, pavel, fake.Admin)
	topics := []*fake.Chat{c.ann.NewTopic(c.group, "Games"), c.ann.NewTopic(c.group, "More games")}
	c.group.RestrictBot(fake.Restrictions{NoText: true, NoPhotos: true})
	c.challenge(topics[0])
	c.command(c.ann, topics[1], "/top")

	// No admin can be written to until one has written to the bot.
	c.say(pavel, pavel.Private(), "/start")
	c.wait(5 * time.Minute)
	c.wantCount(pavel.Private(), "эти права: Отправлять сообщения, Отправлять фото.", 1)

	c.group.RestrictBot(fake.Restrictions{})
	c.wait(time.Minute)
	c.wantText(c.board(topics[0]).Text, "Ann to move")
	c.wantCount(pavel.Private(), "эти права", 1)
}

func TestAKickedBotGivesUpQuietlyAndGoesOnWhenItIsBack(t *testing.T) {
	c := newClub(t, fake.Config{PrivacyOff: true})
	c.challenge(c.group)
	c.ann.SetBotStatus(c.group, fake.Kicked)
	c.wait(9*time.Minute + 30*time.Second)
	if asked := c.server.Calls("getChatMember"); asked != 1 {
		t.Errorf("asked %d times why the warning of low time was refused, want once", asked)
	}
	c.ann.SetBotStatus(c.group, fake.Member)
	c.say(c.ann, c.group, "h8")
	c.wantText(c.board(c.group).Text, "Ann played h8")
}

func TestABlockedBotEndsTheGameAndRetriesNothing(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.say(c.ann, c.ann.Private(), "/play xobot 1+0")
	c.ann.SetBotStatus(c.ann.Private(), fake.Kicked)
	sends := func() int {
		return c.server.Calls("sendMessage") + c.server.Calls("sendPhoto") + c.server.Calls("editMessageMedia")
	}
	before := sends()
	c.wait(30 * time.Minute)
	if tried := sends() - before; tried != 2 {
		t.Errorf("%d attempts, want one for the warning and one for the result", tried)
	}
	c.ann.SetBotStatus(c.ann.Private(), fake.Member)
	c.say(c.ann, c.ann.Private(), "/play xobot")
	c.wantText(c.board(c.ann.Private()).Text, "Game #2")
}

func TestAGroupThatTakesNoGIFsGetsAFileOrIsToldWhy(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.group.RestrictAll(fake.Restrictions{NoGIFs: true})
	c.challenge(c.group)
	c.command(c.ann, c.group, "/move h8")
	c.command(c.ann, c.group, "/export gif")
	c.wantCount(c.group, "(file xobot-1.gif)", 1)
	c.group.RestrictAll(fake.Restrictions{NoGIFs: true, NoFiles: true})
	c.command(c.ann, c.group, "/export gif")
	c.wantCount(c.group, "I cannot send files in Club", 1)
}
