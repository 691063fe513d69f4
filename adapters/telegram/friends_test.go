package telegram_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
)

// friends is a club in which Ann and Bob share only a chat that the bot is not in. Cy is a third person there.
type friends struct {
	*club
	own *fake.Chat
	cy  *fake.User
}

func newFriends(t *testing.T, hasSite bool) *friends {
	c := openClub(t, fake.Config{Inline: true}, hasSite)
	f := &friends{club: c, own: c.server.NewOutsideChat("Friends"), cy: c.server.NewStranger("Cy", "")}
	t.Cleanup(func() { t.Logf("their own chat at the end:\n%s", f.own) })
	return f
}

// offer has Ann post a challenge by inline mode.
func (f *friends) offer(query string) { f.ann.Choose(f.own, ask(f.t, f.ann, query).Results[0]) }

// shown is the one message of an inline game.
func (f *friends) shown() fake.Message {
	f.t.Helper()
	messages := f.own.Messages()
	if len(messages) != 1 {
		f.t.Fatalf("want one message:\n%s", f.own)
	}
	return messages[0]
}

// open has someone open a link to the bot, and gives its last answer.
func (f *friends) open(who *fake.User, link string) string {
	f.t.Helper()
	must(f.t, who.Open(link))
	f.wait(movePause)
	return f.last(who.Private()).Text
}

// playByTaps plays shortWin, with a restart in its middle. Each player taps in the chat that in gives, and after each move
// check gets the board that their opponent sees.
func (f *friends) playByTaps(in func(*fake.User) *fake.Chat, check func(board fake.Message)) {
	f.t.Helper()
	players := []*fake.User{f.ann, f.bob}
	isBoard := func(m fake.Message) bool { return strings.Contains(visible(m.Text), "Game #1") }
	var board fake.Message
	for i, point := range shortWin() {
		if i == 4 {
			f.restart(time.Hour)
		}
		mover := players[i%2]
		f.pick(mover, in(mover), point)
		board = f.newest(in(players[1-i%2]), "a board", isBoard)
		f.wantText(board.Text, mover.Name+" played "+point)
		check(board)
	}
	f.wantText(board.Text, "Winner: Ann", "Ann (1216, +16)", "Bob (1184, -16)")
	if throttled := f.server.Throttled(); throttled > 0 {
		f.t.Errorf("ran into the flood limit %d times", throttled)
	}
}

func (f *friends) inOwnChat(*fake.User) *fake.Chat { return f.own }

func TestFriendsFinishARatedGameByALink(t *testing.T) {
	f := newFriends(t, false)
	f.say(f.ann, f.ann.Private(), "/play link first")
	sent, err := f.ann.Share(f.last(f.ann.Private()), "Send to a friend", f.own)
	must(t, err)
	link := sent.Links()[0]
	f.wantText(f.open(f.ann, link), "your own link")
	f.wantText(f.open(f.bob, link), "Ann to move", "public lobby")
	f.wantText(f.open(f.cy, link), "took that challenge first")
	f.playByTaps((*fake.User).Private, func(fake.Message) {})

	f.tap(f.bob, f.bob.Private(), "Rematch")
	f.tap(f.ann, f.ann.Private(), "Accept")
	f.say(f.bob, f.bob.Private(), "h8")
	f.say(f.ann, f.ann.Private(), "h9")
	f.tap(f.ann, f.ann.Private(), "Resign")
	f.tap(f.ann, f.ann.Private(), "Yes, resign")
	f.wantText(f.boardOf(f.bob.Private(), "#2").Text, "Winner: Bob", "Ann resigned", "1–1")
}

func TestFriendsFinishARatedInlineGameInText(t *testing.T) {
	f := newFriends(t, false)
	f.offer("first")
	f.tap(f.bob, f.own, "Accept")
	stones := 0
	f.playByTaps(f.inOwnChat, func(board fake.Message) {
		stones++
		drawing := board.Entities[0]
		if drawing.Type != "pre" || strings.Count(drawing.Text, "X")+strings.Count(drawing.Text, "O") != stones || board.Photo != nil {
			t.Errorf("want a drawing of %d stones:\n%s", stones, board)
		}
	})
	if written := f.ann.Private().String() + f.bob.Private().String(); written != "" || f.server.Calls("sendMessage") > 0 {
		t.Errorf("the bot tried to write to people who have not started it:\n%s", written)
	}
	must(t, f.bob.Follow(f.shown(), "Export"))
	f.wait(movePause)
	f.wantText(f.last(f.bob.Private()).Text, strings.Join(shortWin(), ""))
}

func TestFriendsFinishARatedInlineGameInPictures(t *testing.T) {
	f := newFriends(t, true)
	f.offer("first")
	f.tap(f.bob, f.own, "Accept")
	before := f.shown().Photo
	f.playByTaps(f.inOwnChat, func(board fake.Message) {
		if board.Photo == nil || bytes.Equal(board.Photo, before) || board.Covered {
			t.Errorf("want a new picture:\n%s", board)
		}
		before = board.Photo
	})

	// The rematch takes over the message, and goes on when Telegram cannot fetch its pictures.
	f.tap(f.bob, f.own, "Rematch")
	f.tap(f.ann, f.own, "Accept")
	f.server.Fail(fake.Fetch, 1, fake.Fault{Code: 400, Description: "Bad Request: failed to get HTTP URL content"})
	f.pick(f.bob, f.own, "h8")
	if got := f.shown(); !got.Covered || !strings.Contains(got.Text, "[X]") {
		t.Errorf("want a drawing over a blurred photo:\n%s", got)
	}
	f.pick(f.ann, f.own, "h9")
	if got := f.shown(); got.Covered || strings.Contains(got.Text, "[O]") {
		t.Errorf("want a picture again:\n%s", got)
	}
	f.wantText(f.shown().Text, "Game #2", "Ann played h9")
}

func TestAnInlineGameIsItsPlayersAlone(t *testing.T) {
	f := newFriends(t, false)
	wantRefused := func(who *fake.User, labels ...string) {
		t.Helper()
		for _, label := range labels {
			before := f.shown()
			if toast := f.tap(who, f.own, label); toast == "" || f.shown().String() != before.String() {
				t.Errorf("%s tapped %s, was told %q, and the message is:\n%s", who.Name, label, toast, f.shown())
			}
		}
	}
	f.offer("first 5+3")
	f.restart(time.Minute)
	wantRefused(f.ann, "Accept")
	wantRefused(f.cy, "Cancel")
	offer := f.shown()
	f.press(f.bob, offer, "Accept")
	f.press(f.cy, offer, "Accept")
	f.wantText(f.shown().Text, "5+3", "X Ann", "O Bob")
	wantRefused(f.cy, "h", "8", "Resign", "Resign")
	f.pick(f.ann, f.own, "h8")
	f.pick(f.bob, f.own, "h9")

	f.wantText(f.tap(f.bob, f.own, "Resign"), "again")
	f.tap(f.bob, f.own, "Resign")
	f.wantText(f.shown().Text, "Winner: Ann", "Bob resigned")
	wantRefused(f.cy, "Rematch")
	f.tap(f.bob, f.own, "Rematch")
	wantRefused(f.cy, "Accept")
	f.tap(f.ann, f.own, "Accept")
	f.wantText(f.shown().Text, "Game #2", "Bob to move")
}

func TestTwoPeopleWhoTypeTheSameEachPostTheirOwnChallenge(t *testing.T) {
	f := newFriends(t, false)
	var posted []fake.Message
	for _, host := range []*fake.User{f.ann, f.bob} {
		posted = append(posted, host.Choose(f.own, ask(t, host, "renju 5+3").Results[0]))
	}
	for i, host := range []string{"Ann", "Bob"} {
		f.press(f.cy, posted[i], "Accept")
		board, err := posted[i].Current()
		must(t, err)
		f.wantText(board.Text, "Renju", host+" (1200)", "Cy (1200)")
	}
}

func TestAGameOutlivesItsInlineMessage(t *testing.T) {
	f := newFriends(t, false)
	f.offer("first")
	f.tap(f.bob, f.own, "Accept")
	f.own.Delete(f.shown())
	for i, who := range []*fake.User{f.ann, f.bob} {
		f.say(who, who.Private(), "/games")
		f.tap(who, who.Private(), "Show #1")
		f.pick(who, who.Private(), shortWin()[i])
	}
	f.wantText(f.board(f.ann.Private()).Text, "Bob played a1")
}

func TestAGroupsModeratorsCannotTouchALobbyGameThatItShows(t *testing.T) {
	f := newFriends(t, false)
	f.ann.Rank(f.group, f.ann, fake.Admin)
	f.command(f.bob, f.group, "/play link first")
	must(t, f.bob.Follow(f.last(f.group), "🔗 Get the link"))
	f.wait(movePause)
	f.open(f.cy, f.last(f.bob.Private()).Links()[0])
	f.pick(f.bob, f.group, "h8")
	for _, line := range []string{"/mod void #1", "/mod result #1 draw", "/mod addtime #1 5m"} {
		f.command(f.ann, f.group, line)
		f.wantText(f.last(f.group).Text, "#1 does not belong to this room")
	}
	f.ann.Reply(f.board(f.group), "/mod void")
	f.wait(movePause)
	f.wantText(f.last(f.group).Text, "#1 does not belong to this room")

	f.command(f.ann, f.group, "/mod ban @bob_plays")
	f.pick(f.cy, f.cy.Private(), "h9")
	f.wantText(f.board(f.cy.Private()).Text, "Bob to move")
	if slices.ContainsFunc(f.group.Messages(), func(m fake.Message) bool { return len(m.Links()) > 0 }) {
		t.Errorf("the group was shown a link:\n%s", f.group)
	}
}

func TestFriendsPlayFromAPositionInline(t *testing.T) {
	f := newFriends(t, true)
	f.offer("from=a1c1a2c2a3c3a4c4")
	f.wantText(f.shown().Text, "a1c1a2c2a3c3a4c4", "⚫ Black: Ann")
	f.tap(f.bob, f.own, "Accept")
	f.pick(f.ann, f.own, "a5")
	f.wantText(f.shown().Text, "Winner: Ann")
	f.tap(f.bob, f.own, "Rematch")
	if f.wantText(f.shown().Text, "⚫ Black: Bob"); f.shown().Photo == nil {
		t.Errorf("the offer of a rematch has no picture:\n%s", f.shown())
	}
	f.tap(f.ann, f.own, "Decline")
	f.wantText(f.shown().Text, "Ann declined")
}
