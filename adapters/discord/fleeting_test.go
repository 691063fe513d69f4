package discord

import (
	"fmt"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

const shownQuestion = "Xobot: Sure?\n    [Column | a | b]\n    [Yes]"

func note(text string) *chat.Answer {
	return &chat.Answer{Message: plain(text), Private: true, Fleeting: true, KeepsChoice: true}
}

func (h *harness) answerWith(answer *chat.Answer) { h.plan() <- chat.Outcome{Answer: answer} }

func (h *harness) awaitVisible(u *fakediscord.User, want string) {
	h.server.Await(want, func() bool { return transcript(u.Sees(h.channel)) == want })
}

func TestAFleetingAnswerGoesWhenItsReaderActsAgain(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	asked, bob := h.send(question()), h.server.User("Bob")
	h.answerWith(note("For Bob"))
	bob.Choose(asked, "a")
	h.answerWith(&chat.Answer{Message: plain("Lasting"), Private: true})
	h.ann.Press(asked, "Yes")
	for i, text := range []string{"First", "Second", "Third"} {
		h.answerWith(note(text))
		h.ann.Choose(asked, []string{"a", "b"}[i%2])
	}
	const runContext = shownQuestion + "\nXobot, only to Ann: Lasting"
	h.awaitVisible(h.ann, runContext+"\nXobot, only to Ann: Third")
	h.ann.Say(h.guild.Channel(), "h8")
	h.awaitVisible(h.ann, runContext)
	same(t, "Bob sees", transcript(bob.Sees(h.channel)), shownQuestion+"\nXobot, only to Bob: For Bob")
}

// After a deferred press, "@original" is the board, and deleting that would be a disaster.
func TestAFleetingAnswerGoesInTimeAndAlone(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		press, late bool
		deletion    fakediscord.Route
	}{
		"command":      {false, false, fakediscord.DeleteOriginal},
		"late command": {false, true, fakediscord.DeleteOriginal},
		"press":        {true, false, fakediscord.DeleteOriginal},
		"late press":   {true, true, fakediscord.DeleteFollowUp},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, withoutIntent)
			h.waits.fleeting = time.Millisecond
			if c.late {
				h.waits.outcome = time.Millisecond
			}
			asked, outcome := h.connect().send(question()), h.plan()
			if c.press {
				go h.ann.Press(asked, "Yes")
			} else {
				go h.ann.Slash(h.channel, "play")
			}
			h.server.Await("the deferral", func() bool { return !c.late || h.server.Stats().Calls[fakediscord.Callback] == 1 })
			outcome <- chat.Outcome{Answer: note("Noted")}
			h.server.Await("the deletion", func() bool { return h.server.Stats().Calls[c.deletion] == 1 })
			same(t, "Ann sees", transcript(h.ann.Sees(h.channel)), shownQuestion)
		})
	}
}

func TestOnlyAPrivateMessageIsDeletedAfterAFleetingReplacement(t *testing.T) {
	h := newHarness(t, withoutIntent).connect()
	replacement := note("Done")
	replacement.Replace = true
	h.answerWith(replacement)
	h.ann.Press(h.send(question()), "Yes")
	h.answerWith(&chat.Answer{Message: question(), Private: true, Fleeting: true})
	private := h.ann.Slash(h.channel, "play").Message
	h.answerWith(replacement)
	same(t, "the private question", h.ann.Press(private, "Yes").Text, "Done")
	h.ann.Say(h.guild.Channel(), "h8")
	h.awaitVisible(h.ann, "Xobot: Done")
}

func TestTheFleetingTrackerKeepsOnlyWhatIsUnderWay(t *testing.T) {
	a := fleetingTracker{latest: map[chat.UserID]chan nextAction{}}
	first, endFirst := a.begin("ann", nextAction{})
	_, endSecond := a.begin("ann", nextAction{})
	next(t, first)
	endFirst()
	same(t, "entries during the second", len(a.latest), 1)
	endSecond()
	same(t, "entries after it", len(a.latest), 0)
}

func TestAFleetingRefusalGoesWithItsButtonsUnlessOneReplacesIt(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	apiError := note("No")
	apiError.Code, apiError.Buttons = "no_game", [][]chat.Button{{{Label: "Lobby", Data: "lobby"}}}
	for _, replace := range []bool{true, false} {
		h.answerWith(apiError)
		refused := h.ann.Slash(h.channel, "play").Message
		h.answerWith(&chat.Answer{Message: plain(fmt.Sprint("Replacing: ", replace)), Private: true, Replace: replace})
		h.ann.Press(refused, "Lobby")
	}
	h.answerWith(apiError)
	h.ann.Slash(h.channel, "play")
	h.ann.Say(h.guild.Channel(), "h8")
	h.awaitVisible(h.ann, "Xobot, only to Ann: Replacing: true\nXobot, only to Ann: Replacing: false")
	same(t, "deletions", h.server.Stats().Calls[fakediscord.DeleteOriginal], 2)
}
