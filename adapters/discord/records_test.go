package discord

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"xobot/adapters/internal/fakediscord"
)

func TestAnExportedGameIsShownAndSteppedThrough(t *testing.T) {
	c := newClub(t, withoutIntent)
	c.challenge(c.ann, c.bob)
	blackWins(func(i int, point string) { c.move(c.player(i), point) })
	exported := c.press(c.ann, c.board(), "Export").Message
	c.shows(exported, "h8a1i8a2j8a3k8a4l8", "(file: xobot-1.sgf)")
	c.say(c.bob, c.server.Bot().Mention()+" export 1")
	typed := last(c.channel.Messages())
	if len(exported.Files) != 1 || len(typed.Files) != 1 || !bytes.Equal(exported.Files[0].Data, typed.Files[0].Data) {
		t.Fatalf("want one file, the same, in:\n%s\n%s", exported, typed)
	}

	shown := c.slash(c.bob, "show", fakediscord.Upload("file", exported.Files[0])).Message
	c.shows(shown, "⚫ Ann, ⚪ Bob", "Move 9 of 9", "Winner: Ann")
	for _, step := range [][2]string{{"⏮", "Move 0"}, {"▶", "Move 1"}, {"+5", "Move 6"}, {"◀", "Move 5"}, {"⏭", "Move 9"}} {
		after := c.press(c.ann, shown, step[0]).Message
		c.shows(after, step[1]+" of 9")
		if after.ID != shown.ID || len(after.Files) != 1 || bytes.Equal(after.Files[0].Data, shown.Files[0].Data) {
			t.Fatalf("%s did not put a new picture in place of the old:\n%s", step[0], after)
		}
		shown = after
	}

	c.bob.Reply(typed, "xobot show")
	c.wait(actionPause)
	c.shows(last(c.channel.Messages()), "Move 9 of 9")
	same(t, "downloads", c.server.Stats().Calls[fakediscord.Download], 2)
}

func TestAPastedRecordIsShown(t *testing.T) {
	c := newClub(t, withIntent)
	long := "(;GM[4]SZ[15]C[" + strings.Repeat("A comment. ", 500) + "];B[hh];W[ig];B[jf])"
	c.shows(c.slash(c.ann, "show", fakediscord.Text("record", long)).Message, "Move 3 of 3", "j10")
	c.say(c.ann, "xobot show\n```\n1. H8 I9\n2. J10 G7\n```")
	c.shows(c.board(), "Move 4 of 4", "g7")
	c.bob.Reply(c.ann.Say(c.channel, "h8i9j10g7a1"), "xobot show")
	c.wait(actionPause)
	c.shows(c.board(), "Move 5 of 5", "a1")
}

func TestUploadsThatCannotBeShown(t *testing.T) {
	c := newClub(t, withIntent)
	show := func(size int) fakediscord.Response {
		return c.slash(c.ann, "show", fakediscord.Upload("file", record("h8i9"+strings.Repeat("\n", size-4))))
	}
	c.privately(c.ann, show(1<<20+1), "over 1 MB")
	same(t, "downloads", c.server.Stats().Calls[fakediscord.Download], 0)
	c.server.FailNext(fakediscord.Download, 1, fakediscord.Failure{Status: http.StatusNotFound})
	c.privately(c.ann, show(4), "could not download")
	c.shows(show(1<<20).Message, "Move 2 of 2")
}

func TestSoosyrv8ByButtonsAlone(t *testing.T) {
	c := newClub(t, withoutIntent)
	c.slash(c.ann, "play", fakediscord.Person("opponent", c.bob), fakediscord.Text("turn", "first"),
		fakediscord.Text("game", "renju"), fakediscord.Text("opening", "soosyrv8"))
	c.press(c.bob, last(c.channel.Messages()), "Accept")
	choose := func(u *fakediscord.User, label string) {
		u.Choose(c.board(), label)
		c.wait(actionPause)
	}
	for _, point := range []string{"h8", "h9", "h10"} {
		choose(c.ann, point)
	}
	c.shows(c.board(), "Kansei")
	c.press(c.bob, c.board(), "⚪ Take White")
	c.pick(c.bob, "h7")
	choose(c.bob, "2")
	c.press(c.ann, c.board(), "⚫ Take Black")
	c.pick(c.ann, "g9")
	choose(c.ann, "i")
	c.privately(c.ann, c.chooseAndRead(c.ann, c.board(), "9"), "twin of your offer g9")
	c.pick(c.ann, "g8")
	c.shows(c.board(), "[Point | g9 | g8]")
	choose(c.bob, "g8")
	c.pick(c.bob, "a1")
	c.shows(c.board(), "Ann to move")
	c.shows(c.slash(c.ann, "export").Message, "h8h9h10h7g8a1")
	c.server.Await("the picker's notes to go", func() bool {
		return !strings.Contains(transcript(append(c.ann.Sees(c.channel), c.bob.Sees(c.channel)...)), "Now choose")
	})
}

func TestANewServerIsGreetedOnce(t *testing.T) {
	c := newClub(t, withoutIntent)
	system := c.server.SystemChannel("New club")
	c.wait(actionPause)
	c.stop()
	c.start(c.bot.Load().Now())
	same(t, "greetings", len(system.Messages()), 1)
	c.shows(last(system.Messages()), "[Play Xobot]")
}
