package discord

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

func question() chat.Message {
	m := plain("Sure?")
	m.Menus = []chat.Menu{{Prompt: "Column", Options: []chat.Button{{Label: "a", Data: "column a"}, {Label: "b", Data: "column b"}}}}
	m.Buttons = [][]chat.Button{{{Label: "Yes", Data: "yes", Style: chat.Dangerous}}}
	return m
}

func TestInteractionsBecomeEvents(t *testing.T) {
	r := newHarness(t, withoutIntent).connect()
	r.ann.Slash(r.channel, "play", fakediscord.Person("opponent", r.server.Bot()), fakediscord.Text("game", "renju"))
	event := next(t, r.events)
	same(t, "command", event, chat.Event{
		ID: event.ID, Chat: chat.Chat{ID: r.chat, Kind: chat.CommunityChat, Community: chat.CommunityID(r.guild.ID), Title: "Club"},
		From: person(r.ann), Locale: "en-GB", Answering: chat.FullAnswer,
		Command: &chat.Invocation{Name: "play", Arguments: []chat.Argument{{Name: "opponent", User: r.self()}, {Name: "game", Value: "renju"}}},
	})
	r.server.Redeliver()
	same(t, "second delivery", next(t, r.events), event)
	r.awaitLog("second copy")

	r.ann.Slash(r.ann.Private(), "play")
	private := next(t, r.events)
	same(t, "author in private", private.From, person(r.ann))
	same(t, "ids are equal", private.ID == event.ID, false)

	asked := r.send(question())
	r.ann.Press(asked, "Yes")
	r.ann.Choose(asked, "b")
	for _, want := range []string{"yes", "column b"} {
		event := next(t, r.events)
		same(t, "press", []string{event.Press, string(event.Message)}, []string{want, asked.ID})
	}
}

func TestSuggestionsFitDiscordsLimits(t *testing.T) {
	r := newHarness(t, withoutIntent)
	r.suggest = func(event chat.Event, focused string) []chat.Choice {
		typed := event.Command.Arguments[0].Value
		offered := []chat.Choice{{Label: "too long", Value: strings.Repeat("v", 101)}, {Label: strings.Repeat("l", 101), Value: "v"}}
		for i := range 30 * len(typed) {
			offered = append(offered, chat.Choice{Label: focused, Value: fmt.Sprint(typed, i)})
		}
		return offered[:len(offered)*len(typed)]
	}
	offered := r.connect().ann.Complete(r.channel, "move", fakediscord.Text("point", "h"))
	same(t, "suggestions", []any{len(offered), offered[1]}, []any{25, fakediscord.Choice{Name: "point", Value: "h0"}})
	same(t, "for nothing", r.ann.Complete(r.channel, "move", fakediscord.Text("point", "")), []fakediscord.Choice{})
	same(t, "events", len(r.events), 0)
}

// TestAnswers crosses each kind of answer with each way for time to pass.
func TestAnswers(t *testing.T) {
	t.Parallel()
	const (
		asked   = "Xobot: Sure?\n    [Column | a | b]\n    [Yes]"
		public  = "Xobot: Done\n    (picture: a board)"
		file    = "Xobot: Done\n    (file: game-1.sgf)"
		private = "Xobot, only to Ann: Done\n    (picture: a board)"
	)
	filed := plain("Done")
	filed.File = &chat.File{Name: "game-1.sgf", Content: []byte("(;)")}
	done := plain("Done")
	done.Picture = &chat.Picture{PNG: []byte("png"), Alt: "a board"}
	for name, c := range map[string]struct {
		press  bool
		answer *chat.Answer
		want   string
	}{
		"command, silent":  {false, nil, asked},
		"command, public":  {false, &chat.Answer{Message: done}, asked + "\n" + public},
		"command, private": {false, &chat.Answer{Message: done, Private: true}, asked + "\n" + private},
		"press, silent":    {true, nil, asked},
		"press, public":    {true, &chat.Answer{Message: done}, asked + "\n" + public},
		"press, private":   {true, &chat.Answer{Message: done, Private: true}, asked + "\n" + private},
		"press, replacing": {true, &chat.Answer{Message: done, Replace: true}, public},
		"command, file":    {false, &chat.Answer{Message: filed}, asked + "\n" + file},
		"press, file":      {true, &chat.Answer{Message: filed}, asked + "\n" + file},
	} {
		for _, timing := range []string{"prompt", "response lost", "late", "past 3 s", "past 15 min"} {
			t.Run(name+", "+timing, func(t *testing.T) {
				r := newHarness(t, withoutIntent)
				deferred := timing == "late" || timing == "past 15 min"
				if deferred {
					r.waits.outcome = time.Millisecond
				}
				message, outcome, acted := r.connect().send(question()), r.plan(), make(chan fakediscord.Response, 1)
				go func() {
					if c.press {
						acted <- r.ann.Press(message, "Yes")
					} else {
						acted <- r.ann.Slash(r.channel, "play")
					}
				}()
				next(t, r.events)
				if deferred {
					r.server.Await("the deferral", func() bool { return r.server.Stats().Calls[fakediscord.Callback] == 1 })
				}
				switch timing {
				case "response lost":
					r.server.FailNext(fakediscord.Callback, 1, fakediscord.Failure{Status: http.StatusBadGateway})
					r.server.FailNext(fakediscord.Callback, 1, fakediscord.Failure{TakesEffect: true})
				case "past 3 s":
					r.elapsed.Add(int64(4 * time.Second))
				case "past 15 min":
					r.elapsed.Add(int64(16 * time.Minute))
				}
				outcome <- chat.Outcome{Answer: c.answer}

				want := c.want
				if strings.HasPrefix(timing, "past") && c.answer != nil && c.answer.Private {
					want = asked
					r.awaitLog("cannot answer")
				}
				r.server.Await(want, func() bool {
					seen := r.ann.Sees(r.channel)
					if timing == "past 15 min" {
						seen = r.channel.Messages() // The placeholder can no longer be removed.
					}
					return transcript(seen) == want
				})
				same(t, "failed", next(t, acted).Failed, timing == "past 3 s")
			})
		}
	}
}

func TestAnAnswerThatCannotBeSentLogsNoToken(t *testing.T) {
	r := newHarness(t, withoutIntent).connect()
	r.server.FailNext(fakediscord.DeleteOriginal, maxAttempts, fakediscord.Failure{})
	go r.ann.Slash(r.channel, "play")
	r.awaitLog("cannot answer")
	noToken(t, r.logBuffer.String())
}
