package telegram_test

import (
	"strings"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
)

func TestTwoMovesWhileSendingFails(t *testing.T) {
	c := newClub(t, fake.Config{PrivacyOff: true})
	c.challenge(c.group)
	for _, method := range []string{"sendMessage", "sendPhoto", "editMessageMedia"} {
		c.server.Fail(method, 3, fake.Fault{Code: 502})
	}
	c.ann.Say(c.group, "h8")
	c.ann.Say(c.group, "h9")
	c.wait(2 * time.Minute)
	c.server.Heal()
	c.wantText(c.group.String(), "Ann played h8", "not your turn")
	c.say(c.bob, c.group, "/board")
	c.wantText(c.board(c.group).Text, "Ann played h8.", "Bob to move")
	c.say(c.bob, c.group, "h9")
	c.wantText(c.board(c.group).Text, "Bob played h9")
}

func TestOldButtonsAreRefusedPrivately(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.command(c.ann, c.group, "/play @bob_plays swap2 first")
	c.tap(c.bob, c.group, "Accept")
	c.command(c.ann, c.group, "/move h8 a1 i8")
	old := c.board(c.group)
	c.tap(c.bob, c.group, "⚪ Take White")
	c.wantText(c.press(c.bob, old, "⚫ Take Black"), "out of date")
	c.command(c.ann, c.group, "/resign")

	c.command(c.ann, c.group, "/play @bob_plays swap2 first")
	c.tap(c.bob, c.group, "Accept")
	c.command(c.ann, c.group, "/move h8 a1 i8")
	before := c.group.String()
	c.wantText(c.press(c.bob, old, "⚫ Take Black"), "#1 is over")
	c.wantText(c.press(c.bob, old, "Resign"), "#1 is over")
	c.wantText(c.tap(c.server.NewUser("Cat", ""), c.group, "Resign"), "not playing")
	if after := c.group.String(); after != before {
		t.Errorf("the chat changed from:\n%s", before)
	}
}

func TestDeletedBoardIsPostedAgain(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.challenge(c.group)
	c.playOut(c.group, c.ann, c.bob, func(who *fake.User, point string) {
		c.group.Delete(c.board(c.group))
		c.command(who, c.group, "/move "+point)
	})
}

func TestTwoFastGamesInOneGroupStayWithinTheLimit(t *testing.T) {
	c := newClub(t, fake.Config{PrivacyOff: true})
	cat, dan := c.server.NewUser("Cat", "cat_plays"), c.server.NewUser("Dan", "dan_plays")
	// Freestyle games are not searched for puzzles, which would take most of the test's time.
	c.command(c.ann, c.group, "/play @bob_plays first freestyle")
	c.command(c.bob, c.group, "/join")
	c.command(cat, c.group, "/play @dan_plays first freestyle")
	c.command(dan, c.group, "/join")
	// No five among these, and at a move a second in each game they are six times the group's allowance.
	quiet := strings.Fields("a15 c15 e15 g15 i15 k15 m15 o15 a13 c13 e13 g13 i13 k13 m13 o13 a11 c11 e11 g11 i11 k11 m11 o11")
	for i, point := range append(quiet, shortWin()...) {
		[]*fake.User{c.ann, c.bob}[i%2].Say(c.group, point)
		[]*fake.User{cat, dan}[i%2].Say(c.group, point)
		c.wait(time.Second)
	}
	c.wait(15 * time.Second)
	c.wantText(c.boardOf(c.group, "#1").Text, "Winner: Ann")
	c.wantText(c.boardOf(c.group, "#2").Text, "Winner: Cat")
	c.wantBoards(c.group, 2)
	if throttled := c.server.Throttled(); throttled > 0 {
		t.Errorf("ran into the flood limit %d times", throttled)
	}
}

func TestLateBoardCostsItsPlayerNoTime(t *testing.T) {
	c := newClub(t, fake.Config{PrivacyOff: true})
	c.say(c.ann, c.group, "/play @bob_plays first 1+0")
	c.say(c.bob, c.group, "/join")
	c.server.Fail("editMessageMedia", 1, fake.Fault{Code: 429, Description: "Too Many Requests: retry after 90", RetryAfter: 90})
	c.say(c.ann, c.group, "h8")
	c.wait(80 * time.Second)
	if edits := c.server.Calls("editMessageMedia"); edits != 1 {
		t.Errorf("%d edits before the wait was over", edits)
	}
	c.wait(movePause)
	c.wantText(c.board(c.group).Text, "Bob (1200) · 1:00", "Bob to move")
}

func TestCrashBeforeAnUpdateIsConfirmed(t *testing.T) {
	c := newClub(t, fake.Config{PrivacyOff: true})
	c.challenge(c.group)
	c.playOut(c.group, c.ann, c.bob, func(who *fake.User, point string) {
		c.server.HoldConfirmations()
		polls := c.server.Calls("getUpdates")
		who.Say(c.group, point)
		// The adapter polls again only once the move is stored.
		must(t, c.server.Await(timeoutContext(t), func() bool { return c.server.Calls("getUpdates") > polls }))
		// A send that is cut off may show twice, which is not the matter here.
		must(t, c.bot.Load().Settle(timeoutContext(t)))
		c.restart(time.Hour)
		c.wait(movePause)
	})
	if spoke := strings.Count(c.group.String(), "Xobot: "); spoke != 1 {
		t.Errorf("the bot left %d messages: it took a move that came twice for a new one", spoke)
	}
}
