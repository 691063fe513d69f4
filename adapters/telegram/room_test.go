package telegram_test

import (
	"strings"
	"testing"

	fake "xobot/adapters/internal/faketelegram"
)

func TestOnlyModeratorsModerate(t *testing.T) {
	c := newClub(t, fake.Config{PrivacyOff: true})
	c.ann.Rank(c.group, c.ann, fake.Admin)
	c.challenge(c.group)
	if asked := c.server.Calls("getChatAdministrators"); asked > 0 {
		t.Errorf("a game cost %d lookups of the admins", asked)
	}
	send := func(who *fake.User, draft fake.Draft) string {
		who.Send(c.group, draft)
		c.wait(movePause)
		return c.last(c.group).Text
	}
	c.menu(c.ann, c.group, "mod")
	menu := c.last(c.group)
	want := func(who *fake.User, words string) {
		t.Helper()
		c.wantText(send(who, fake.Draft{Text: "/mod set"}), words)
		c.wantText(send(who, fake.Draft{Text: "xobot mod set"}), words)
		before := c.group.String()
		toast := c.press(who, menu, "Room settings")
		c.wantText(toast+strings.TrimPrefix(c.group.String(), before), words)
	}
	const refused, allowed = "That is for this room's moderators", "Settings of Club"
	want(c.bob, refused)
	want(c.ann, allowed)
	c.wantText(send(c.bob, fake.Draft{Text: "/mod set", AsChannel: "Club"}), refused)
	c.wantText(send(c.ann, fake.Draft{Text: "/mod set moderator=@bob_plays", Anonymous: true}), "admins, Bob")
	want(c.bob, allowed)
	c.wantText(send(c.bob, fake.Draft{Text: "/mod log"}), "An anonymous admin made Bob a moderator")
}

func TestAGameInWords(t *testing.T) {
	c := newClub(t, fake.Config{})
	for _, who := range []*fake.User{c.ann, c.bob} {
		c.command(who, c.group, "/settings text=on")
	}
	c.challenge(c.group)
	for i, point := range shortWin() {
		who := []*fake.User{c.ann, c.bob}[i%2]
		c.pick(who, c.group, point)
		c.wantText(c.group.String(), who.Name+" played "+point)
	}
	c.wantText(c.group.String(), "Winner: Ann", "Row 8: black h")
	c.wantBoards(c.group, 0)
}

func TestWordsAndPicturesTakeTurnsInMidGame(t *testing.T) {
	c := newClub(t, fake.Config{})
	private := c.ann.Private()
	c.say(c.ann, private, "/start")
	c.tap(c.ann, private, "Play Xobot")
	c.say(c.ann, private, "/settings text=on")
	c.pick(c.ann, private, "a1")
	c.wantText(private.String(), "Row 1: black a")
	c.wantBoards(private, 0)
	c.say(c.ann, private, "/settings text=off")
	c.pick(c.ann, private, "o15")
	c.wantText(c.board(private).Text, "Ann to move")
	c.wantBoards(private, 2) // The other is the preview of the settings.
}
