package telegram_test

import (
	"slices"
	"strings"
	"testing"

	fake "xobot/adapters/internal/faketelegram"
)

func TestGameBySlashCommands(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.challenge(c.group)
	if got := c.board(c.group); !slices.Equal(got.Pinged, []string{decimal(c.ann.ID)}) || got.Silent {
		t.Errorf("the first board pinged %q, want the challenger, aloud", got.Pinged)
	}
	c.playOut(c.group, c.ann, c.bob, func(who *fake.User, point string) { c.command(who, c.group, "/move "+point) })
	c.menu(c.bob, c.group, "top")
	c.wantText(c.last(c.group).Text, "1. Ann · 1216", "2. Bob · 1184")
}

func TestGameByPlainMessagesWithPrivacyOff(t *testing.T) {
	c := newClub(t, fake.Config{PrivacyOff: true})
	c.say(c.ann, c.group, "xobot play @bob_plays first")
	c.say(c.bob, c.group, "@"+fake.BotName+" join")
	c.playOut(c.group, c.ann, c.bob, func(who *fake.User, point string) {
		c.say(who, c.group, "good luck with that one")
		c.say(who, c.group, strings.ToUpper(point))
	})
	if spoke := strings.Count(c.group.String(), "Xobot: "); spoke != 1 {
		t.Errorf("the bot left %d messages, want only the board", spoke)
	}
}

func TestGameByRepliesWithPrivacyOn(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.ann.Reply(c.bob.Say(c.group, "Anyone?"), "/play@"+fake.BotName+" first")
	c.wait(movePause)
	c.tap(c.bob, c.group, "Accept")
	c.wantText(c.board(c.group).Text, "tap, or reply with h8")
	c.playOut(c.group, c.ann, c.bob, func(who *fake.User, point string) {
		who.Reply(c.board(c.group), point)
		c.wait(movePause)
	})
}

func TestGameByButtonsAlone(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.menu(c.ann, c.group, "play")
	c.tap(c.bob, c.group, "Join")
	black, white := c.ann, c.bob
	if strings.Contains(c.board(c.group).Text, "Bob to move") {
		black, white = white, black
	}
	c.playOut(c.group, black, white, func(who *fake.User, point string) {
		before := c.board(c.group)
		c.wantText(c.tap(who, c.group, point[:1]), "Column "+point[:1])
		if now := c.board(c.group); now.ID != before.ID || now.Edits != before.Edits {
			t.Error("the first of the two taps cost a board update")
		}
		c.tap(who, c.group, point[1:])
	})

	c.tap(white, c.group, "Rematch")
	c.tap(black, c.group, "Accept")
	c.tap(white, c.group, "Resign")
	c.wantText(c.tap(black, c.group, "Yes, resign"), "someone else")
	c.tap(white, c.group, "Yes, resign")
	c.wantText(c.board(c.group).Text, white.Name+" resigned", black.Name+" (1231, +15)")
}

// loseToXobot plays scattered points until the game is over. Xobot may have taken some of them.
func (c *club) loseToXobot(in *fake.Chat, move func(point string)) {
	c.t.Helper()
	for _, row := range []string{"1", "15", "3", "13", "5", "11"} {
		for _, column := range "acegikmo" {
			if _, over := c.board(in).Button("Rematch"); over {
				c.wantText(c.board(in).Text, "Winner: Xobot", "power falls to 4 ms")
				return
			}
			move(string(column) + row)
		}
	}
	c.t.Fatalf("the game never ended:\n%s", in)
}

// Someone on a phone, in a group with privacy mode on, neither types nor reads help.
func TestNewcomerFinishesAGameWithXobotByTapping(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.menu(c.ann, c.group, "play")
	c.tap(c.ann, c.group, "Play Xobot")
	c.wantText(c.board(c.group).Text, "Ann to move", "tap")
	c.loseToXobot(c.group, func(point string) { c.pick(c.ann, c.group, point) })
	c.wantBoards(c.group, 1)
}

func TestGameWithXobotInPrivate(t *testing.T) {
	c := newClub(t, fake.Config{})
	private := c.ann.Private()
	c.say(c.ann, private, "/start")
	c.tap(c.ann, private, "Play Xobot")
	c.loseToXobot(private, func(point string) { c.say(c.ann, private, point) })
	c.say(c.ann, private, "xobot power 1000")
	c.wantText(c.last(private).Text, "1000 ms")
}

func TestTopicsHaveTheirOwnBoardsAndShareRatings(t *testing.T) {
	c := newClub(t, fake.Config{PrivacyOff: true})
	games, talk := c.ann.NewTopic(c.group, "Games"), c.bob.NewTopic(c.group, "Talk")
	c.challenge(games)
	c.say(c.ann, talk, "b2")
	c.playOut(games, c.ann, c.bob, func(who *fake.User, point string) { c.say(who, games, point) })
	if elsewhere := c.group.String() + talk.String(); elsewhere != "Ann: b2\n" {
		t.Errorf("the other topics show:\n%s", elsewhere)
	}
	c.menu(c.bob, talk, "top")
	c.wantText(c.last(talk).Text, "Ann · 1216")
}

func TestGameGoesOnInTheSupergroup(t *testing.T) {
	c := newClub(t, fake.Config{PrivacyOff: true})
	basic := c.server.NewBasicGroup("Club")
	c.challenge(basic)
	upgraded := c.ann.Upgrade(basic)
	c.wait(movePause)
	c.playOut(upgraded, c.ann, c.bob, func(who *fake.User, point string) { c.say(who, upgraded, point) })
}

// The fake fails the test if any of these breaks a limit, and no answer may notify anyone.
func TestEveryMenuCommandIsAnsweredHarmlessly(t *testing.T) {
	c := newClub(t, fake.Config{})
	for _, command := range c.server.Menu() {
		in, who := c.server.NewGroup("Club"), c.server.NewUser("<b>@everyone /resign t.me/x", "")
		c.menu(who, in, command.Name)
		answer := c.last(in)
		isActive := func(e fake.Entity) bool { return e.Type == "url" || e.Text == "/resign" }
		if len(answer.Pinged) > 0 || slices.ContainsFunc(answer.Entities, isActive) {
			t.Errorf("/%s made %+v", command.Name, answer.Entities)
		}
	}
}
