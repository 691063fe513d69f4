package discord

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

const permissionNotice = "please give me these permissions"

func permissionNoticesIn(in *fakediscord.Channel) int {
	return strings.Count(transcript(in.Messages()), permissionNotice)
}

func TestAChannelThatTakesNoMessagesIsNamedOnceToTheOwnerAndRecovers(t *testing.T) {
	t.Parallel()
	for permission, restrictions := range map[string]fakediscord.Restrictions{
		"Posílat zprávy": {NoSending: true}, "Zobrazit kanál": {Hidden: true},
	} {
		t.Run(permission, func(t *testing.T) {
			c := newClub(t, withIntent)
			owner := c.server.User("Olga")
			owner.Locale = "cs"
			c.channel.Guild().SetOwner(owner)
			c.slash(owner, "top")
			c.challenge(c.ann, c.bob)
			c.channel.Restrict(restrictions)
			c.slash(c.ann, "board")
			c.privately(c.ann, c.slash(c.ann, "move", fakediscord.Text("point", "h8")), "Ann played h8")
			c.stop()
			c.start(c.now())
			c.privately(c.bob, c.slash(c.bob, "move", fakediscord.Text("point", "h9")), "Bob played h9")
			c.wait(5 * time.Minute)
			same(t, "messages to the owner", len(owner.Private().Messages()), 1)
			c.shows(c.board(), "Ann to move")
			c.shows(last(owner.Private().Messages()), "#games (Club)", "oprávnění: "+permission+".")

			c.channel.Restrict(fakediscord.Restrictions{})
			c.wait(time.Minute)
			c.shows(c.board(), "Bob played h9")
			holds(t, "log", c.logBuffer.String(), "has been given a permission")

			c.channel.Restrict(restrictions)
			c.slash(c.ann, "board")
			same(t, "messages after a second loss", len(owner.Private().Messages()), 2)
			same(t, "warnings since the restart", strings.Count(c.logBuffer.String(), "lacks a permission"), 1)
		})
	}
}

func TestAChannelThatTakesNoPicturesIsToldSoItself(t *testing.T) {
	c := newClub(t, withIntent)
	c.challenge(c.ann, c.bob)
	c.channel.Restrict(fakediscord.Restrictions{NoFiles: true, NoThreads: true})
	c.say(c.ann, "h8")
	c.say(c.bob, "h9")
	same(t, "notices", permissionNoticesIn(c.channel), 1)
	holds(t, "channel", transcript(c.channel.Messages()), "there: Attach Files. The boards")
	holds(t, "log", c.logBuffer.String(), `missing="Attach Files"`)
	c.channel.Restrict(fakediscord.Restrictions{})
	c.wait(time.Minute)
	c.shows(c.board(), "Bob played h9")
}

func TestThePermissionsForThreadsAreNamedOnceForAllGames(t *testing.T) {
	c := newClub(t, withIntent)
	c.wantThreads()
	c.channel.Restrict(fakediscord.Restrictions{NoThreads: true, NoSendingInThreads: true})
	c.challenge(c.ann, c.bob)
	c.challenge(c.server.User("Cat"), c.server.User("Dan"))
	c.wait(time.Minute)
	same(t, "notices", permissionNoticesIn(c.channel), 1)
	holds(t, "channel", transcript(c.channel.Messages()), "Create Public Threads, Send Messages in Threads")
}

func TestAnOwnerWhoTakesNoPrivateMessagesIsToldInTheSystemChannel(t *testing.T) {
	c := newClub(t, withIntent)
	system := c.server.SystemChannel("New club")
	system.Guild().SetOwner(c.ann)
	c.ann.Private().Restrict(fakediscord.Restrictions{Closed: true})
	c.channel = system.Guild().Channel()
	c.channel.Restrict(fakediscord.Restrictions{NoSending: true})
	c.challenge(c.ann, c.bob)
	c.wait(5 * time.Minute)
	same(t, "notices", permissionNoticesIn(system), 1)
}

func TestWithNowhereToWriteTheNextAdminIsToldInAnAnswer(t *testing.T) {
	c := newClub(t, withIntent)
	c.channel.Guild().Role("Staff", fakediscord.ManageServer, c.ann)
	c.slash(c.bob, "play")
	c.channel.Restrict(fakediscord.Restrictions{NoSending: true})
	same(t, "notices in the answer to a member", strings.Count(c.slash(c.bob, "board").Text, permissionNotice), 0)
	c.privately(c.ann, c.slash(c.ann, "board"), "there: Send Messages.")
	same(t, "notices in the admin's next answer", strings.Count(c.slash(c.ann, "board").Text, permissionNotice), 0)
}

func TestARemovedBotGivesUpQuietlyAndGoesOnWhenItIsBack(t *testing.T) {
	c := newClub(t, withIntent)
	c.channel.Guild().SetOwner(c.ann)
	c.challenge(c.ann, c.bob)
	c.channel.Guild().RemoveBot()
	c.wait(29*time.Minute + 40*time.Second)
	same(t, "questions", c.server.Stats().Calls[fakediscord.GetGuild], 1)
	same(t, "notices to the owner", permissionNoticesIn(c.ann.Private()), 0)
	c.shows(last(c.ann.Private().Messages()), "left in game #1")
	c.channel.Guild().Reinvite()
	c.say(c.ann, "h8")
	c.shows(c.board(), "Ann played h8")
}

func TestTheBoardGetsThroughEachFailureOfAnEdit(t *testing.T) {
	t.Parallel()
	for name, failure := range map[string]fakediscord.Failure{
		"gone":           {Status: http.StatusNotFound, Code: 10008},
		"too many edits": {Status: http.StatusTooManyRequests, Code: 30046, RetryAfter: time.Hour},
		"limit":          {Status: http.StatusTooManyRequests, RetryAfter: 90 * time.Second},
		"global limit":   {Status: http.StatusTooManyRequests, RetryAfter: 90 * time.Second, Global: true},
		"guild limit":    {Status: http.StatusTooManyRequests, Code: 20029, RetryAfter: 90 * time.Second},
		"error page":     {Status: http.StatusBadGateway, HTML: true},
		"blocked":        {Status: http.StatusForbidden, Code: 40333},
		"broken off":     {},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t, withIntent)
			c.challenge(c.ann, c.bob)
			c.server.FailNext(fakediscord.EditMessage, 1, failure)
			c.say(c.ann, "h8")
			if failure.Code != 30046 && failure.RetryAfter > 0 {
				c.wait(failure.RetryAfter - 2*actionPause)
				c.shows(c.board(), "Ann to move")
				c.wait(actionPause)
			}
			c.shows(c.board(), "Ann played h8", "Bob (1200) · 30:00")
			same(t, "boards", len(c.boards()), 1)
		})
	}
}

func TestSlowModeDelaysAMessageAndLosesNone(t *testing.T) {
	c := newClub(t, withIntent)
	c.channel.Restrict(fakediscord.Restrictions{SlowMode: time.Minute})
	c.say(c.ann, "xobot top")
	c.say(c.bob, "xobot lobby")
	same(t, "messages", len(c.channel.Messages()), 3)
	c.wait(time.Minute)
	same(t, "messages and attempts", []int{len(c.channel.Messages()), c.server.Stats().Calls[fakediscord.SendMessage]}, []int{4, 3})
}

func TestAGameGoesOnWithoutANameThatAutoModerationBlocks(t *testing.T) {
	c := newClub(t, withIntent)
	c.channel.Restrict(fakediscord.Restrictions{BannedWord: "Bob"})
	c.challenge(c.ann, c.bob)
	c.say(c.ann, "h8")
	c.shows(c.board(), "… played h8")
}

func TestAGameLeavesALockedThread(t *testing.T) {
	c := newClub(t, withIntent)
	c.wantThreads()
	c.challenge(c.ann, c.bob)
	thread := c.onlyThread()
	thread.Archive()
	thread.Restrict(fakediscord.Restrictions{Locked: true})
	c.slash(c.ann, "move", fakediscord.Text("point", "h8"))
	c.shows(c.board(), "Ann played h8")
	same(t, "notices", permissionNoticesIn(c.channel), 0)
}

func TestAChallengeReachesSomeoneWhoTakesNoPrivateMessages(t *testing.T) {
	c := newClub(t, withIntent)
	c.slash(c.bob, "top")
	c.bob.Slash(c.bob.Private(), "top")
	c.bob.Private().Restrict(fakediscord.Restrictions{Closed: true})
	c.slash(c.ann, "play", fakediscord.Person("opponent", c.bob))
	c.shows(last(c.channel.Messages()), "pinging Bob")
}

func TestALateAnswerUsesTheChannelWhenItsWebhookIsUnknown(t *testing.T) {
	h := newHarness(t, withIntent)
	h.waits.outcome = time.Millisecond
	asked, outcome := h.connect().send(question()), h.plan()
	h.ann.Press(asked, "Yes")
	h.server.FailNext(fakediscord.FollowUp, 1, fakediscord.Failure{Status: http.StatusNotFound, Code: 10015})
	outcome <- chat.Outcome{Answer: &chat.Answer{Message: plain("Done")}}
	h.server.Await("the answer", func() bool { return last(h.channel.Messages()).Text == "Done" })
}

func TestARevokedDiscordTokenStopsNeitherTelegramNorAClock(t *testing.T) {
	c := newTwoPlatformClub(t)
	c.errorsExpected = true
	c.linkRooms()
	c.pair(c.bob, c.tom)
	c.server.RevokeToken()
	c.logBuffer.await(t, "a platform has stopped")
	holds(t, "log", c.logBuffer.String(), "XOBOT_DISCORD_TOKEN")
	c.wait(time.Hour)
	holds(t, "Tom's board", c.command(c.tom, c.group, "/board").Text, "Bob to move")
}

func TestAPlayerWhoseChannelRefusesTheBoardGoesOnInPrivate(t *testing.T) {
	c := newClub(t, withIntent)
	c.challenge(c.ann, c.bob)
	c.channel.Restrict(fakediscord.Restrictions{Hidden: true})
	c.slash(c.ann, "move", fakediscord.Text("point", "h8"))
	c.channel = c.bob.Private()
	c.shows(c.board(), "Ann played h8")
	c.say(c.bob, "h9")
	c.shows(c.board(), "Bob played h9")
}
