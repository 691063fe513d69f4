package discord

import (
	"regexp"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

func TestARefusedPointLeavesNothingInTheMenus(t *testing.T) {
	c := newClub(t, withIntent)
	c.challenge(c.ann, c.bob)
	c.say(c.ann, "h8")
	c.bob.Choose(c.board(), "h")
	same(t, "the menus after one half", c.bob.Chosen(c.board()), "h")
	c.privately(c.bob, c.chooseAndRead(c.bob, c.board(), "8"), "h8")
	same(t, "the menus after the refusal", c.bob.Chosen(c.board()), "")
	c.bob.Choose(c.board(), "9")
	c.bob.Choose(c.board(), "h")
	c.wait(actionPause)
	c.shows(c.board(), "Bob played h9")
}

func TestAHalfThatTheMenusNoLongerShowIsForgotten(t *testing.T) {
	t.Parallel()
	for name, redraw := range map[string]func(*club){
		"an edit":          func(c *club) { c.slash(c.ann, "draw") },
		"a new message":    func(c *club) { c.slash(c.ann, "board") },
		"another's choice": func(c *club) { c.chooseAndRead(c.ann, c.board(), "a") },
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
	outcome <- chat.Outcome{Answer: &chat.Answer{Message: plain("No"), Private: true}}
	h.awaitVisible(h.ann, shownQuestion+"\nXobot, only to Ann: No")
	same(t, "the menus", h.ann.Chosen(asked), "")
}
