package telegram_test

import (
	"strings"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/bot/chat"
)

func TestNoClockRunsInAClosedTopic(t *testing.T) {
	c := newClub(t, fake.Config{PrivacyOff: true})
	c.say(c.bob, c.bob.Private(), "/start")
	topic := c.ann.NewTopic(c.group, "Games")
	c.say(c.ann, topic, "/play @bob_plays first 1+0")
	c.say(c.bob, topic, "/join")
	c.ann.Say(topic, "h8")
	c.server.Fail("editMessageMedia", 1, fake.Fault{Code: 502})
	c.wait(0)
	topic.SetClosed(true)
	c.wait(movePause)
	c.wantText(c.bob.Private().String(), "you can play on here", "Ann played h8")
	c.say(c.bob, c.bob.Private(), "h9")

	// Ann has no private chat, so nothing can show her the board.
	c.wait(5 * time.Minute)
	topic.SetClosed(false)
	c.wait(30 * time.Second)
	c.say(c.ann, topic, "i8")
	c.wantText(c.board(topic).Text, "Ann played i8", "Bob to move")
}

func TestABoardTooOldToDeleteLosesItsKeyboard(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.command(c.ann, c.group, "/play @bob_plays first 7d")
	c.command(c.bob, c.group, "/join")
	c.wait(49 * time.Hour)
	c.command(c.ann, c.group, "/move h8")
	c.wantBoards(c.group, 2)
	c.wantCount(c.group, "[Resign]", 1)
}

func TestAGameStaysInAPostsComments(t *testing.T) {
	c := newClub(t, fake.Config{})
	comments := c.group.NewChannelPost("Who plays?")
	c.challenge(comments)
	c.playOut(comments, c.ann, c.bob, func(who *fake.User, point string) {
		switch point {
		case "h8":
			c.pick(who, comments, point)
		case "a1":
			c.command(who, comments, "/move "+point)
		case "i8":
			c.restart(time.Minute)
			fallthrough
		default:
			who.Reply(c.board(comments), point)
			c.wait(movePause)
		}
	})
	c.wantCount(c.group, "Xobot: ", 0)
}

func TestAnAnswerStaysInTheCommentsWhenItsQuestionIsGone(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	h.run()
	comments := h.group.NewChannelPost("Who plays?")
	question := h.ann.Reply(h.ann.Say(comments, "I do"), "/help")
	in := h.submitted("/help").Chat
	comments.Delete(question)
	_, err := h.Send(t.Context(), in.ID, chat.Message{Text: plain("Help"), ReplyTo: messageID(question)})
	if err != nil || !strings.Contains(comments.String(), "Help") || in.Parent != idOf(h.group) {
		t.Errorf("got %v in %+v, and the comments show:\n%s", err, in, comments)
	}
}

func TestAGameWhoseTopicIsGoneHasOneBoard(t *testing.T) {
	for name, end := range map[string]func(*fake.Chat){"deleted": (*fake.Chat).DeleteTopic, "no forum": (*fake.Chat).EndForum} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t, fake.Config{PrivacyOff: true})
			c.say(c.server.NewUser("Cat", ""), c.group, "/play first")
			c.say(c.server.NewUser("Dan", ""), c.group, "/join")
			topic := c.ann.NewTopic(c.group, "Games")
			c.challenge(topic)
			end(topic)
			c.command(c.ann, c.group, "/move h8")
			c.wait(movePause)
			c.wantCount(c.group, "Game #2", 1)
			c.say(c.bob, c.group, "h9")
			c.wantText(c.boardOf(c.group, "#2").Text, "Bob played h9")
			c.wantCount(c.group, "Game #1", 1)
			c.wantCount(c.group, "Game #2", 1)
		})
	}
}

func TestATournamentWhoseTopicIsGoneHasOneCard(t *testing.T) {
	c := newClub(t, fake.Config{PrivacyOff: true})
	c.ann.Rank(c.group, c.ann, fake.Admin)
	topic := c.ann.NewTopic(c.group, "Games")
	c.command(c.ann, topic, "/tournament create Cup")
	topic.DeleteTopic()
	for _, who := range []*fake.User{c.bob, c.ann} {
		c.command(who, c.group, "/tournament join")
		c.wait(time.Minute)
	}
	c.wantCount(c.group, "[Join", 1)
}

func TestAPressOnADeletedBoardIsNotTakenForGeneral(t *testing.T) {
	c := newClub(t, fake.Config{})
	topic := c.ann.NewTopic(c.group, "Games")
	c.challenge(topic)
	c.tap(c.ann, topic, "h")
	board := c.board(topic)
	topic.Delete(board)
	c.press(c.ann, board, "8")
	c.wantBoards(c.group, 0)
	c.wantText(c.board(topic).Text, "Ann played h8")

	// After a restart nothing says where the board was.
	board = c.board(topic)
	topic.Delete(board)
	c.restart(time.Minute)
	c.wantText(c.press(c.bob, board, "Resign"), "out of date")
	c.wantCount(c.group, "Xobot: ", 0)
}

func TestAGroupThatAddsTheBotByLinkIsGreetedOnce(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.ann.SetBotStatus(c.group, fake.Absent)
	c.ann.AddByLink(c.group, "true")
	c.wait(time.Hour)
	c.wantCount(c.group, "Xobot: ", 1)
	// Where the bot is a member already, the link's command is all that it gets.
	c.ann.AddByLink(c.group, "true")
	c.wait(movePause)
	c.wantCount(c.group, "Xobot: ", 2)
}
