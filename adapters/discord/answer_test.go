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
	h := newHarness(t, withoutIntent).connect()
	h.ann.Slash(h.channel, "play", fakediscord.Person("opponent", h.server.Bot()), fakediscord.Text("game", "renju"))
	event := next(t, h.events)
	same(t, "command", event, chat.Event{
		ID: event.ID, Chat: chat.Chat{ID: h.chat, Kind: chat.CommunityChat, Community: chat.CommunityID(h.guild.ID), Title: "Club"},
		From: person(h.ann), Locale: "en-GB", Answering: chat.FullAnswer,
		Command: &chat.Invocation{Name: "play", Arguments: []chat.Argument{
			{Name: "opponent", User: h.self()}, {Name: "game", Value: "renju"},
		}},
	})
	h.server.Redeliver()
	same(t, "second delivery", next(t, h.events), event)
	h.awaitLog("second copy")

	h.ann.Slash(h.ann.Private(), "play")
	private := next(t, h.events)
	same(t, "author in private", private.From, person(h.ann))
	same(t, "ids are equal", private.ID == event.ID, false)

	asked := h.send(question())
	h.ann.Press(asked, "Yes")
	h.ann.Choose(asked, "b")
	for _, want := range []string{"yes", "column b"} {
		event := next(t, h.events)
		same(t, "press", []string{event.Press, string(event.Message)}, []string{want, asked.ID})
	}
}

func TestSuggestionsFitDiscordsLimits(t *testing.T) {
	h := newHarness(t, withoutIntent)
	h.suggest = func(event chat.Event, focused string) []chat.Choice {
		typed := event.Command.Arguments[0].Value
		offered := []chat.Choice{{Label: "too long", Value: strings.Repeat("v", 101)}, {Label: strings.Repeat("l", 101), Value: "v"}}
		for i := range 30 * len(typed) {
			offered = append(offered, chat.Choice{Label: focused, Value: fmt.Sprint(typed, i)})
		}
		return offered[:len(offered)*len(typed)]
	}
	offered := h.connect().ann.Complete(h.channel, "move", fakediscord.Text("point", "h"))
	same(t, "suggestions", []any{len(offered), offered[1]}, []any{25, fakediscord.Choice{Name: "point", Value: "h0"}})
	same(t, "for nothing", h.ann.Complete(h.channel, "move", fakediscord.Text("point", "")), []fakediscord.Choice{})
	same(t, "events", len(h.events), 0)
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
				h := newHarness(t, withoutIntent)
				deferred := timing == "late" || timing == "past 15 min"
				if deferred {
					h.waits.outcome = time.Millisecond
				}
				message, outcome, acted := h.connect().send(question()), h.plan(), make(chan fakediscord.Response, 1)
				go func() {
					if c.press {
						acted <- h.ann.Press(message, "Yes")
					} else {
						acted <- h.ann.Slash(h.channel, "play")
					}
				}()
				next(t, h.events)
				if deferred {
					h.server.Await("the deferral", func() bool { return h.server.Stats().Calls[fakediscord.Callback] == 1 })
				}
				switch timing {
				case "response lost":
					h.server.FailNext(fakediscord.Callback, 1, fakediscord.Failure{Status: http.StatusBadGateway})
					h.server.FailNext(fakediscord.Callback, 1, fakediscord.Failure{TakesEffect: true})
				case "past 3 s":
					h.elapsed.Add(int64(4 * time.Second))
				case "past 15 min":
					h.elapsed.Add(int64(16 * time.Minute))
				}
				outcome <- chat.Outcome{Answer: c.answer}

				want := c.want
				if strings.HasPrefix(timing, "past") && c.answer != nil && c.answer.Private {
					want = asked
					h.awaitLog("cannot answer")
				}
				h.server.Await(want, func() bool {
					seen := h.ann.Sees(h.channel)
					if timing == "past 15 min" {
						seen = h.channel.Messages() // The placeholder can no longer be removed.
					}
					return transcript(seen) == want
				})
				same(t, "failed", next(t, acted).Failed, timing == "past 3 s")
			})
		}
	}
}

func TestAnAnswerThatCannotBeSentLogsNoToken(t *testing.T) {
	h := newHarness(t, withoutIntent).connect()
	h.server.FailNext(fakediscord.DeleteOriginal, maxAttempts, fakediscord.Failure{})
	go h.ann.Slash(h.channel, "play")
	h.awaitLog("cannot answer")
	noToken(t, h.logBuffer.String())
}
