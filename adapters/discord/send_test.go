package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

func TestAnEditReplacesEverything(t *testing.T) {
	r := newHarness(t, withIntent)
	first := question()
	first.Picture = &chat.Picture{PNG: []byte("first"), Alt: strings.Repeat("🀄", 2000)}
	first.Buttons = append(first.Buttons, nil)
	id := chat.MessageID(r.send(first).ID)
	second := plain("Over")
	second.Picture, second.Nonce, second.ReplyTo = &chat.Picture{PNG: []byte("second"), Alt: "five in a row"}, "n", id
	if err := r.Edit(t.Context(), r.chat, id, second); err != nil {
		t.Fatal(err)
	}
	same(t, "channel", transcript(r.channel.Messages()), "Xobot: Over\n    (picture: five in a row)")
	same(t, "picture", string(last(r.channel.Messages()).Files[0].Data), "second")
	if err := r.Delete(t.Context(), r.chat, id); err != nil {
		t.Fatal(err)
	}
	same(t, "editing it now", verdict(r.Edit(t.Context(), r.chat, id, second)), "gone")
}

func TestOnlyPingsNotify(t *testing.T) {
	r := newHarness(t, withIntent)
	bob := r.server.User("Bob")
	ping := chat.Span{Kind: chat.Ping, Value: "Ann", User: person(r.ann)}
	sent := r.send(chat.Message{
		ReplyTo: chat.MessageID(bob.Say(r.channel, "hi").ID),
		Text:    chat.Text{ping, {Value: " @everyone "}, {Kind: chat.Quoted, Value: bob.Mention()}, ping},
	})
	same(t, "message", sent.String(), "Xobot, pinging Ann: @Ann @everyone "+bob.Mention()+"@Ann")
	same(t, "is a reply and pings many", []bool{sent.ReplyTo != "", sent.PingedMany}, []bool{true, false})
}

func TestASendWhoseResponseIsLostIsNotDoubled(t *testing.T) {
	r := newHarness(t, withIntent)
	message := plain("once")
	message.Nonce = "outbox-1"
	r.server.FailNext(fakediscord.SendMessage, 1, fakediscord.Failure{Status: http.StatusBadGateway, TakesEffect: true})
	_, err := r.Send(t.Context(), r.chat, message)
	same(t, "first attempt", verdict(err), "passing")
	r.send(message)
	same(t, "channel", transcript(r.channel.Messages()), "Xobot: once")
}

func TestAMessageGoesOutWithoutWhatTheServerForbids(t *testing.T) {
	r := newHarness(t, withIntent)
	message := chat.Message{ReplyTo: "404", Text: chat.Text{{Kind: chat.Quoted, Value: "rude"}, {Value: " wins"}}}
	same(t, "a reply to nothing", r.send(message).Text, "rude wins")
	r.channel.Restrict(fakediscord.Restrictions{NoHistory: true, BannedWord: "rude"})
	same(t, "under moderation", r.send(message).Text, "… wins")
	same(t, "the caller's text", message.Text.String(), "rude wins")
	r.channel.Restrict(fakediscord.Restrictions{NoSending: true})
	_, err := r.Send(t.Context(), r.chat, message)
	holds(t, "error", fmt.Sprint(err), "Send Messages")
}

func verdict(err error) string {
	for name, target := range map[string]error{"gone": chat.ErrMessageGone, "unreachable": chat.ErrUnreachable, "rejected": chat.ErrRejected, "fine": nil} {
		if errors.Is(err, target) {
			return name
		}
	}
	if limit, ok := errors.AsType[*chat.RateLimitError](err); ok {
		if limit.Everywhere {
			return "all wait " + limit.RetryAfter.String()
		}
		return "wait " + limit.RetryAfter.String()
	}
	return "passing"
}

func TestFailuresAreMappedAfterOneAttempt(t *testing.T) {
	r := newHarness(t, withIntent)
	type failure = fakediscord.Failure
	calls := 0
	for want, failures := range map[string][]failure{
		"gone": {{Status: 404, Code: 10008}, {Status: 429, Code: 30046}, {Status: 400, Code: 50083}},
		"unreachable": {
			{Status: 404, Code: 10003}, {Status: 404, Code: 10004}, {Status: 403, Code: 50001}, {Status: 403, Code: 50013},
			{Status: 403, Code: 50007}, {Status: 400, Code: 50278}, {Status: 400, Code: 160005}, {Status: 403},
		},
		"rejected":        {{Status: 400, Code: 50006}, {Status: 400, Code: 50035}, {Status: 413, Code: 40005}, {Status: 413, HTML: true}, {Status: 403, Code: 200000}},
		"wait 1.5s":       {{Status: 429, RetryAfter: 1500 * time.Millisecond}, {Status: 429, Code: 20028, RetryAfter: 1500 * time.Millisecond}},
		"all wait 1h0m0s": {{Status: 429, RetryAfter: time.Hour, HTML: true}, {Status: 429, RetryAfter: time.Hour, Global: true}},
		"wait 5s":         {{Status: 429}, {Status: 400, Code: 20016}, {Status: 400, Code: 20029}},
		"passing":         {{}, {Status: 500}, {Status: 502, HTML: true}, {Status: 503, Code: 130000}, {Status: 404, HTML: true}, {Status: 403, HTML: true}, {Status: 401, HTML: true}, {Status: 200, HTML: true}},
	} {
		for _, f := range failures {
			r.server.FailNext(fakediscord.EditMessage, 1, f)
			err := r.Edit(t.Context(), r.chat, "1", plain("x"))
			same(t, fmt.Sprintf("%+v", f), verdict(err), want)
			if text := fmt.Sprint(err); strings.Contains(text, "/api/") || strings.Contains(text, "\n") {
				t.Errorf("an error with a URL or a second line: %q", text)
			}
			calls++
		}
	}
	same(t, "calls", r.server.Stats().Calls[fakediscord.EditMessage], calls)

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	same(t, "cancelled", errors.Is(r.Delete(ended, r.chat, "1"), context.Canceled), true)
}

func TestACallThatIsNeverAnsweredTimesOut(t *testing.T) {
	r := newHarness(t, withIntent)
	r.client.timeout = 50 * time.Millisecond
	r.server.FailNext(fakediscord.SendMessage, 1, fakediscord.Failure{Hang: true})
	_, err := r.Send(t.Context(), r.chat, plain("x"))
	same(t, "verdict", verdict(err), "passing")
	holds(t, "error", fmt.Sprint(err), "Timeout")
}

func TestTheLimitsKeepTheBotWithinDiscords(t *testing.T) {
	r := newHarness(t, withIntent)
	limits := r.Abilities(r.chat).Limits
	own, shared := limits[0], limits[1]
	for range 2 {
		for range own.Count {
			r.send(plain("x"))
		}
		_, err := r.Send(t.Context(), r.chat, plain("one too many"))
		same(t, "beyond the limit", verdict(err), "wait 5s")
		r.elapsed.Add(int64(own.Per))
	}
	for range 2 {
		for range shared.Count {
			r.chat = chat.ID(r.guild.Channel().ID)
			r.send(plain("x"))
		}
		r.elapsed.Add(int64(shared.Per))
	}
	other := r.Abilities(r.chat).Limits
	same(t, "shared with another channel", []bool{other[0] == own, other[1] == shared}, []bool{false, true})
}

func TestWordsCanBecomeAPicture(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	drawn := plain("Preview")
	drawn.Picture = &chat.Picture{PNG: []byte("png"), Alt: "a board"}
	if err := r.Edit(t.Context(), r.chat, chat.MessageID(r.send(plain("Words")).ID), drawn); err != nil {
		t.Fatal(err)
	}
	r.answerWith(&chat.Answer{Message: drawn, Replace: true})
	r.ann.Press(r.send(question()), "Yes")
	const shown = "Xobot: Preview\n    (picture: a board)"
	same(t, "channel", transcript(r.channel.Messages()), shown+"\n"+shown)
}
