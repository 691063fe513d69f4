package discord

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

// afterBobChoseH runs a test on Bob's turn, with column h chosen, whether or not an empty update changes the edit time.
func afterBobChoseH(t *testing.T, test func(*testing.T, *club)) {
	t.Parallel()
	for name, marked := range map[string]bool{"empty updates are edits": true, "empty updates are no edits": false} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t, withIntent)
			if marked {
				c.server.MarkEveryUpdate()
			}
			c.challenge(c.ann, c.bob)
			c.say(c.ann, "h8")
			c.bob.Choose(c.board(), "h")
			test(t, c)
		})
	}
}

func TestOtherPeoplesChoicesLeaveTheMoversHalfAlone(t *testing.T) {
	afterBobChoseH(t, func(t *testing.T, c *club) {
		for _, other := range []*fakediscord.User{c.server.User("Cat"), c.ann} {
			c.chooseAndRead(other, c.board(), "a")
			c.chooseAndRead(other, c.board(), "1")
			same(t, "Bob's menus after "+other.Name+"'s choices", c.bob.Chosen(c.board()), "h")
		}
		c.bob.Choose(c.board(), "9")
		c.wait(actionPause)
		c.shows(c.board(), "Bob played h9")
		c.privately(c.ann, c.ann.Choose(c.board(), "a"), "Now choose the row")
	})
}

func TestAChoiceDroppedInAFloodLeadsToNoWrongMove(t *testing.T) {
	afterBobChoseH(t, func(t *testing.T, c *club) {
		for range 1000 {
			c.bob.Say(c.channel, "hello")
		}
		c.wait(0)
		same(t, "the answer in a flood", c.bob.Choose(c.board(), "g").Text, "")
		c.wait(time.Minute)
		c.bob.Choose(c.board(), "9")
		c.wait(actionPause)
		if strings.Contains(c.board().Text, "Bob played") {
			t.Fatalf("Bob chose g and 9: %s", c.board().Text)
		}
		same(t, "the menus", c.bob.Chosen(c.board()), "")
		c.privately(c.bob, c.bob.Choose(c.board(), "9"), "Now choose the column")
		c.bob.Choose(c.board(), "g")
		c.wait(actionPause)
		c.shows(c.board(), "Bob played g9")
	})
}

func TestARefusedPointLeavesNothingInTheMenus(t *testing.T) {
	afterBobChoseH(t, func(t *testing.T, c *club) {
		same(t, "the menus after one half", c.bob.Chosen(c.board()), "h")
		c.privately(c.bob, c.chooseAndRead(c.bob, c.board(), "8"), "h8")
		same(t, "the menus after the refusal", c.bob.Chosen(c.board()), "")
		c.bob.Choose(c.board(), "9")
		c.bob.Choose(c.board(), "h")
		c.wait(actionPause)
		c.shows(c.board(), "Bob played h9")
	})
}

func TestAHalfThatTheMenusNoLongerShowIsForgotten(t *testing.T) {
	t.Parallel()
	for name, redraw := range map[string]func(*club){
		"an edit":       func(c *club) { c.slash(c.ann, "draw") },
		"a new message": func(c *club) { c.slash(c.ann, "board") },
	} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t, withIntent)
			c.challenge(c.ann, c.bob)
			c.say(c.ann, "h8")
			c.bob.Choose(c.board(), "h")
			redraw(c)
			same(t, "the menus", c.bob.Chosen(c.board()), "")
			c.privately(c.bob, c.bob.Choose(c.board(), "9"), "Now choose the column")
			c.bob.Choose(c.board(), "g")
			c.wait(actionPause)
			c.shows(c.board(), "Bob played g9")
		})
	}
}

func TestAPointThatWasNotConfirmedCanBeChosenAgain(t *testing.T) {
	c := newClub(t, withIntent)
	c.slash(c.ann, "settings", fakediscord.Text("confirm", "on"))
	c.challenge(c.ann, c.bob)
	c.ann.Choose(c.board(), "h")
	c.press(c.ann, c.chooseAndRead(c.ann, c.board(), "8").Message, "Cancel")
	c.privately(c.ann, c.ann.Choose(c.board(), "h"), "Now choose the row")
}

func TestARefusedPointLeavesNothingInAPuzzlesMenus(t *testing.T) {
	t.Parallel()
	for name, options := range map[string][]fakediscord.Argument{"public": nil, "private": {fakediscord.Text("board", "private")}} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t, withoutIntent)
			c.slash(c.ann, "puzzle", options...)
			board := last(c.ann.Sees(c.channel))
			taken := regexp.MustCompile(`Row (\d+): \w+ ([a-o])`).FindStringSubmatch(board.String())
			c.ann.Choose(board, taken[2])
			c.privately(c.ann, c.chooseAndRead(c.ann, board, taken[1]), taken[2]+taken[1])
			same(t, "the menus", c.ann.Chosen(board), "")
			c.privately(c.ann, c.ann.Choose(board, taken[2]), "Now choose the row")
		})
	}
}

func TestALateRefusalClearsTheMenusToo(t *testing.T) {
	h := newHarness(t, withIntent)
	h.waits.outcome = time.Millisecond
	asked, outcome := h.connect().send(question()), h.plan()
	h.ann.Choose(asked, "a")
	outcome <- chat.Outcome{Answer: &chat.Answer{Message: plain("No"), Private: true, ClearsMenus: true}}
	h.awaitVisible(h.ann, shownQuestion+"\nXobot, only to Ann: No")
	same(t, "the menus", h.ann.Chosen(asked), "")
}
