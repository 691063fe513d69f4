package telegram_test

import (
	"bytes"
	"strings"
	"testing"

	fake "xobot/adapters/internal/faketelegram"
)

func (c *club) upload(in *fake.Chat, file *fake.Document) fake.Message {
	c.t.Helper()
	c.ann.Send(in, fake.Draft{Text: "/show@" + fake.BotName, Document: file})
	c.wait(movePause)
	return c.last(in)
}

func TestExportedGameIsShownAndSteppedThrough(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.challenge(c.group)
	c.playOut(c.group, c.ann, c.bob, func(who *fake.User, point string) { c.command(who, c.group, "/move "+point) })
	c.tap(c.bob, c.group, "Export")
	exported := c.last(c.group)
	c.wantText(exported.String(), "(file xobot-1.sgf)", "h8a1i8a2j8a3k8a4l8")

	shown := c.upload(c.group, exported.Document)
	c.wantText(shown.Text, "⚫ Ann, ⚪ Bob", "Move 9 of 9", "Winner: Ann")
	for _, step := range [][2]string{{"⏮", "Move 0"}, {"▶", "Move 1"}, {"+5", "Move 6"}, {"◀", "Move 5"}, {"⏭", "Move 9"}} {
		c.press(c.bob, shown, step[0])
		after := c.last(c.group)
		c.wantText(after.Text, step[1]+" of 9")
		if after.ID != shown.ID || bytes.Equal(after.Photo, shown.Photo) {
			t.Fatalf("%s did not put a new picture in place of the old:\n%s", step[0], after)
		}
		shown = after
	}

	c.bob.Reply(exported, "/show")
	c.wait(movePause)
	c.wantText(c.last(c.group).Text, "Move 9 of 9")
	if downloads := c.server.Calls(fake.Download); downloads != 2 {
		t.Errorf("%d downloads, want the upload and the file replied to", downloads)
	}
}

func TestPastedRecordIsShown(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.command(c.ann, c.group, "/show (;GM[4]SZ[15]C["+strings.Repeat("A comment. ", 300)+"]\n;B[hh];W[ig];B[jf])")
	c.wantText(c.last(c.group).Text, "Move 3 of 3", "j10")
	c.say(c.ann, c.group, "/show@"+fake.BotName+"\n1. H8 I9\n2. J10 G7")
	c.wantText(c.last(c.group).Text, "Move 4 of 4", "g7")
	c.bob.Reply(c.ann.Say(c.group, "h8i9j10g7a1"), "/show@"+fake.BotName)
	c.wait(movePause)
	c.wantText(c.last(c.group).Text, "Move 5 of 5", "a1")
}

func TestUploadsThatCannotBeShown(t *testing.T) {
	c := newClub(t, fake.Config{})
	show := func(size int) string {
		return c.upload(c.ann.Private(), record("h8i9"+strings.Repeat("\n", size-4))).Text
	}
	c.wantText(show(1<<20+1), "over 1 MB")
	if calls := c.server.Calls("getFile") + c.server.Calls(fake.Download); calls != 0 {
		t.Errorf("%d calls for a file that is too large", calls)
	}
	c.server.Fail(fake.Download, 1, fake.Fault{Code: 502})
	c.wantText(show(4), "could not download")
	c.wantText(show(1<<20), "Move 2 of 2")
}

func TestSoosyrv8ByButtonsAlone(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.command(c.ann, c.group, "/play @bob_plays renju soosyrv8 first")
	c.tap(c.bob, c.group, "Accept")
	taps := func(who *fake.User, labels ...string) (answer string) {
		for _, label := range labels {
			answer = c.press(who, c.board(c.group), label)
		}
		return answer
	}
	taps(c.ann, "h8", "h9", "h10")
	c.wantText(c.board(c.group).Text, "Kansei")
	taps(c.bob, "⚪ Take White", "h", "7", "2")
	c.wantText(taps(c.ann, "⚫ Take Black", "g", "9", "i", "9"), "twin of your offer g9")
	taps(c.ann, "g", "8")
	c.wantText(c.board(c.group).String(), "[g9] [g8]")
	taps(c.bob, "g8", "a", "1")
	c.wantText(c.board(c.group).Text, "Ann to move")
	c.command(c.ann, c.group, "/export")
	c.wantText(c.last(c.group).Text, "h8h9h10h7g8a1")
}

func TestNewGroupIsGreeted(t *testing.T) {
	c := newClub(t, fake.Config{})
	c.ann.SetBotStatus(c.group, fake.Absent)
	c.ann.SetBotStatus(c.group, fake.Member)
	c.ann.SetBotStatus(c.group, fake.Admin)
	c.wait(movePause)
	if greetings := len(c.group.Messages()); greetings != 1 {
		t.Errorf("%d greetings", greetings)
	}
	c.tap(c.ann, c.group, "Play Xobot")
	c.wantText(c.board(c.group).Text, "Ann to move")
}
