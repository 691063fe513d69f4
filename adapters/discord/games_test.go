package discord

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
)

func TestAGameBySlashCommands(t *testing.T) {
	c := newClub(t, withoutIntent)
	c.challenge(c.ann, c.bob)
	c.privately(c.bob, c.slash(c.bob, "move", fakediscord.Text("point", "h8")), "not your turn")
	offered := c.ann.Complete(c.channel, "move", fakediscord.Text("point", "h"))
	same(t, "h8 is suggested", slices.ContainsFunc(offered, func(c fakediscord.Choice) bool { return c.Value == "h8" }), true)
	blackWins(func(i int, point string) { c.move(c.player(i), point) })
	c.annHasWon("five in a row")
}

func TestAGameByMessages(t *testing.T) {
	c := newClub(t, withIntent)
	c.say(c.ann, "xobot play "+c.bob.Mention()+" first")
	c.shows(last(c.channel.Messages()), "pinging Bob")
	c.say(c.bob, "Xobot, join.")
	c.say(c.bob, "good luck")
	same(t, "the last message", last(c.channel.Messages()).Text, "good luck")
	blackWins(func(i int, point string) { c.say(c.player(i), point) })
	c.annHasWon("five in a row")
}

func TestAGameByMentionsAndRepliesWithoutTheIntent(t *testing.T) {
	c := newClub(t, withoutIntent)
	xobot := c.server.Bot().Mention()
	c.say(c.ann, xobot+" help")
	c.shows(last(c.channel.Messages()), "Message Content intent")
	c.say(c.ann, xobot+" play "+c.bob.Mention()+" first")
	c.say(c.bob, xobot+" join")
	c.shows(c.board(), "tap, or reply with h8")
	c.say(c.ann, "o15")
	blackWins(func(i int, point string) {
		if i == 0 {
			c.say(c.ann, xobot+" "+point)
			return
		}
		c.bob.Reply(c.board(), point)
		c.wait(actionPause)
	})
	c.annHasWon("five in a row")
}

func TestAGameByButtonsAlone(t *testing.T) {
	c := newClub(t, withoutIntent)
	c.press(c.ann, c.slash(c.ann, "start").Message, "Play a friend")
	c.press(c.bob, last(c.channel.Messages()), "Join")
	if strings.Contains(c.board().Text, "⚫ Bob") {
		c.pick(c.bob, "o15")
	}
	blackWins(func(i int, point string) { c.pick(c.player(i), point) })
	c.annHasWon("five in a row")
}

func TestAGameWithXobotInPrivate(t *testing.T) {
	c := newClub(t, withoutIntent)
	c.channel = c.ann.Private()
	c.say(c.ann, "xobot power 1000")
	c.shows(last(c.channel.Messages()), "1000 ms")
	c.slash(c.ann, "power", fakediscord.Text("power", "auto"))
	c.slash(c.ann, "play", fakediscord.Person("opponent", c.server.Bot()))
	for point := range strings.FieldsSeq("a1 o15 a15 o1 a4 o12 d15 l1 a7 o9 g15 i1") {
		if !strings.Contains(c.board().Text, "Winner") {
			c.say(c.ann, point)
		}
	}
	c.shows(c.board(), "Winner: Xobot", "power falls to 4 ms")
}

func TestEveryCommandWorksWithoutArguments(t *testing.T) {
	c := newClub(t, withoutIntent)
	rude := c.server.User("@everyone *_[x](y) <@&1>")
	for _, name := range c.server.Commands() {
		before := transcript(rude.Sees(c.channel))
		c.slash(rude, name)
		if transcript(rude.Sees(c.channel)) == before {
			t.Errorf("/%s showed nothing", name)
		}
	}
	for _, m := range rude.Sees(c.channel) {
		stray := slices.DeleteFunc(slices.Clone(m.Markup), func(kind string) bool {
			return slices.Contains([]string{"bold", "code", "command", "mention", "time"}, kind)
		})
		if len(stray) > 0 || m.PingedMany || strings.Contains(m.Text, "went wrong") {
			t.Errorf("stray markup %v, a wide ping or a failure in %s", stray, m)
		}
	}
}

func TestTwoMovesWhileSendingFails(t *testing.T) {
	c := newClub(t, withIntent)
	c.challenge(c.ann, c.bob)
	c.server.FailNext(fakediscord.SendMessage, 2, fakediscord.Failure{Status: http.StatusBadGateway, HTML: true, TakesEffect: true})
	c.server.FailNext(fakediscord.EditMessage, 2, fakediscord.Failure{})
	c.ann.Say(c.channel, "h8")
	c.ann.Say(c.channel, "h9")
	c.wait(time.Minute)
	same(t, "refusals", strings.Count(transcript(c.channel.Messages()), "not your turn"), 1)
	c.slash(c.bob, "board")
	c.shows(c.board(), "Row 8: black h.", "Bob to move")
	same(t, "boards", len(c.boards()), 1)
}

func TestOldButtonsAreRefusedPrivately(t *testing.T) {
	c := newClub(t, withoutIntent)
	c.challenge(c.ann, c.bob)
	c.move(c.ann, "h8")
	c.move(c.bob, "h9")
	old, cat := c.board(), c.server.User("Cat")
	c.privately(cat, c.press(cat, old, "Resign"), "not playing")
	sure := c.press(c.bob, old, "Resign").Message
	same(t, "the question is replaced", c.press(c.bob, sure, "Yes, resign").Updated, true)
	c.annHasWon("Bob resigned")

	c.challenge(c.ann, c.bob)
	second := c.board().Content
	c.privately(c.bob, c.press(c.bob, sure, "Yes, resign"), "")
	c.privately(c.ann, c.press(c.ann, old, "Resign"), "")
	c.privately(c.ann, c.chooseAndRead(c.ann, old, "a"), "")
	c.wait(actionPause)
	same(t, "the second game", c.board().Content, second)
}

func TestADeletedBoardIsPostedAnew(t *testing.T) {
	c := newClub(t, withIntent)
	c.challenge(c.ann, c.bob)
	c.channel.Delete(c.board())
	c.say(c.ann, "h8")
	c.shows(c.board(), "Row 8: black h.")

	// This time the bot is not told.
	c.stop()
	c.channel.Delete(c.board())
	c.start(c.bot.Load().Now())
	c.say(c.bob, "h9")
	c.shows(c.board(), "Row 8: black h.", "Row 9: white h.")
}

func TestAFlagFallsLongAfterTheSlashCommand(t *testing.T) {
	c := newClub(t, withoutIntent)
	c.challenge(c.ann, c.bob)
	for i, point := range []string{"h8", "h9", "h10"} {
		c.move(c.player(i%2), point)
	}
	c.wait(31 * time.Minute)
	c.annHasWon("Bob ran out of time")
}

func TestTwoGamesInOneChannel(t *testing.T) {
	c := newClub(t, withIntent)
	others := []*fakediscord.User{c.server.User("Cat"), c.server.User("Dan")}
	c.challenge(c.ann, c.bob)
	c.challenge(others[0], others[1])
	blackWins(func(i int, point string) {
		c.player(i).Say(c.channel, point)
		others[i].Say(c.channel, point)
		c.wait(time.Second / 2)
	})
	c.wait(time.Minute)
	same(t, "boards", len(c.boards()), 2)
	for _, winner := range []string{"Ann", "Cat"} {
		holds(t, "the boards", transcript(c.boards()), "Winner: "+winner)
	}
}

func TestRedeliveredEventsDoNothing(t *testing.T) {
	c := newClub(t, withIntent)
	c.challenge(c.ann, c.bob)
	blackWins(func(i int, point string) {
		if i == 0 {
			c.say(c.ann, point)
		} else {
			c.move(c.bob, point)
		}
		before := transcript(c.player(i).Sees(c.channel))
		c.server.Redeliver()
		c.wait(0)
		same(t, "the channel", transcript(c.player(i).Sees(c.channel)), before)
	})
	c.annHasWon("five in a row")
}

func TestAGameOutlivesRestartsAndOutages(t *testing.T) {
	c := newClub(t, withIntent)
	restart := func() {
		c.stop()
		c.start(c.bot.Load().Now().Add(time.Hour))
	}
	c.slash(c.ann, "play", fakediscord.Person("opponent", c.bob), fakediscord.Text("turn", "first"))
	c.server.FailNext(fakediscord.SendMessage, 1, fakediscord.Failure{Status: http.StatusInternalServerError})
	c.bob.Slash(c.channel, "join")
	c.wait(0)
	same(t, "boards before the restart", len(c.boards()), 0)
	restart()
	c.shows(c.board(), "Ann to move")
	blackWins(func(i int, point string) {
		switch point {
		case "a2":
			restart()
		case "a3":
			c.server.SetDown(true)
			c.server.Await("an attempt to reconnect", func() bool { return c.server.Stats().Dials > c.registrations })
			c.wait(time.Hour)
			c.bob.Say(c.channel, point)
			c.server.SetDown(false)
			c.server.AwaitBot()
			c.wait(actionPause)
			return
		}
		c.say(c.player(i), point)
	})
	c.annHasWon("five in a row")
}

func TestAGameFromAPosition(t *testing.T) {
	c := newClub(t, withoutIntent)
	c.slash(c.ann, "play", fakediscord.Text("from", "A1, c1, a2, c2, a3, c3, a4, c4"))
	card := last(c.channel.Messages())
	c.shows(card, "from a position", "⚫ Black: Ann")
	same(t, "the challenge's pictures", len(card.Files), 1)
	c.press(c.bob, card, "Join")
	c.move(c.ann, "a5")
	c.shows(c.board(), "Winner: Ann")
}
