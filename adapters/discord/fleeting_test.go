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
	return &chat.Answer{Message: plain(text), Private: true, Fleeting: true}
}

func (r *harness) answerWith(answer *chat.Answer) { r.plan() <- chat.Outcome{Answer: answer} }

func (r *harness) awaitVisible(u *fakediscord.User, want string) {
	r.server.Await(want, func() bool { return transcript(u.Sees(r.channel)) == want })
}

func TestAFleetingAnswerGoesWhenItsReaderActsAgain(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	asked, bob := r.send(question()), r.server.User("Bob")
	r.answerWith(note("For Bob"))
	bob.Choose(asked, "a")
	r.answerWith(&chat.Answer{Message: plain("Lasting"), Private: true})
	r.ann.Press(asked, "Yes")
	for _, text := range []string{"First", "Second", "Third"} {
		r.answerWith(note(text))
		r.ann.Choose(asked, "a")
	}
	const runContext = shownQuestion + "\nXobot, only to Ann: Lasting"
	r.awaitVisible(r.ann, runContext+"\nXobot, only to Ann: Third")
	r.ann.Say(r.guild.Channel(), "h8")
	r.awaitVisible(r.ann, runContext)
	same(t, "Bob sees", transcript(bob.Sees(r.channel)), shownQuestion+"\nXobot, only to Bob: For Bob")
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
			r := newHarness(t, withoutIntent)
			r.waits.fleeting = time.Millisecond
			if c.late {
				r.waits.outcome = time.Millisecond
			}
			asked, outcome := r.connect().send(question()), r.plan()
			if c.press {
				go r.ann.Press(asked, "Yes")
			} else {
				go r.ann.Slash(r.channel, "play")
			}
			r.server.Await("the deferral", func() bool { return !c.late || r.server.Stats().Calls[fakediscord.Callback] == 1 })
			outcome <- chat.Outcome{Answer: note("Noted")}
			r.server.Await("the deletion", func() bool { return r.server.Stats().Calls[c.deletion] == 1 })
			same(t, "Ann sees", transcript(r.ann.Sees(r.channel)), shownQuestion)
		})
	}
}

func TestOnlyAPrivateMessageIsDeletedAfterAFleetingReplacement(t *testing.T) {
	r := newHarness(t, withoutIntent).connect()
	replacement := note("Done")
	replacement.Replace = true
	r.answerWith(replacement)
	r.ann.Press(r.send(question()), "Yes")
	r.answerWith(&chat.Answer{Message: question(), Private: true, Fleeting: true})
	private := r.ann.Slash(r.channel, "play").Message
	r.answerWith(replacement)
	same(t, "the private question", r.ann.Press(private, "Yes").Text, "Done")
	r.ann.Say(r.guild.Channel(), "h8")
	r.awaitVisible(r.ann, "Xobot: Done")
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
	r := newHarness(t, withIntent).connect()
	apiError := note("No")
	apiError.Code, apiError.Buttons = "no_game", [][]chat.Button{{{Label: "Lobby", Data: "lobby"}}}
	for _, replace := range []bool{true, false} {
		r.answerWith(apiError)
		refused := r.ann.Slash(r.channel, "play").Message
		r.answerWith(&chat.Answer{Message: plain(fmt.Sprint("Replacing: ", replace)), Private: true, Replace: replace})
		r.ann.Press(refused, "Lobby")
	}
	r.answerWith(apiError)
	r.ann.Slash(r.channel, "play")
	r.ann.Say(r.guild.Channel(), "h8")
	r.awaitVisible(r.ann, "Xobot, only to Ann: Replacing: true\nXobot, only to Ann: Replacing: false")
	same(t, "deletions", r.server.Stats().Calls[fakediscord.DeleteOriginal], 2)
}
