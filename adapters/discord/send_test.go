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
	h := newHarness(t, withIntent)
	first := question()
	first.Picture = &chat.Picture{PNG: []byte("first"), Alt: strings.Repeat("🀄", 2000)}
	first.Buttons = append(first.Buttons, nil)
	id := chat.MessageID(h.send(first).ID)
	second := plain("Over")
	second.Picture, second.Nonce, second.ReplyTo = &chat.Picture{PNG: []byte("second"), Alt: "five in a row"}, "n", id
	if err := h.Edit(t.Context(), h.chat, id, second); err != nil {
		t.Fatal(err)
	}
	same(t, "channel", transcript(h.channel.Messages()), "Xobot: Over\n    (picture: five in a row)")
	same(t, "picture", string(last(h.channel.Messages()).Files[0].Data), "second")
	if err := h.Delete(t.Context(), h.chat, id); err != nil {
		t.Fatal(err)
	}
	same(t, "editing it now", errorKind(h.Edit(t.Context(), h.chat, id, second)), "gone")
}

func TestOnlyPingsNotify(t *testing.T) {
	h := newHarness(t, withIntent)
	bob := h.server.User("Bob")
	ping := chat.Span{Kind: chat.Ping, Value: "Ann", User: person(h.ann)}
	sent := h.send(chat.Message{
		ReplyTo: chat.MessageID(bob.Say(h.channel, "hi").ID),
		Text:    chat.Text{ping, {Value: " @everyone "}, {Kind: chat.Quoted, Value: bob.Mention()}, ping},
	})
	same(t, "message", sent.String(), "Xobot, pinging Ann: @Ann @everyone "+bob.Mention()+"@Ann")
	same(t, "is a reply and pings many", []bool{sent.ReplyTo != "", sent.PingedMany}, []bool{true, false})
}

func TestASendWhoseResponseIsLostIsNotDoubled(t *testing.T) {
	h := newHarness(t, withIntent)
	message := plain("once")
	message.Nonce = "outbox-1"
	h.server.FailNext(fakediscord.SendMessage, 1, fakediscord.Failure{Status: http.StatusBadGateway, TakesEffect: true})
	_, err := h.Send(t.Context(), h.chat, message)
	same(t, "first attempt", errorKind(err), "temporary")
	h.send(message)
	same(t, "channel", transcript(h.channel.Messages()), "Xobot: once")
}

func TestAMessageGoesOutWithoutWhatTheServerForbids(t *testing.T) {
	h := newHarness(t, withIntent)
	message := chat.Message{ReplyTo: "404", Text: chat.Text{{Kind: chat.Quoted, Value: "rude"}, {Value: " wins"}}}
	same(t, "a reply to nothing", h.send(message).Text, "rude wins")
	h.channel.Restrict(fakediscord.Restrictions{NoHistory: true, BannedWord: "rude"})
	same(t, "under moderation", h.send(message).Text, "… wins")
	same(t, "the caller's text", message.Text.String(), "rude wins")
	h.channel.Restrict(fakediscord.Restrictions{NoSending: true})
	_, err := h.Send(t.Context(), h.chat, message)
	holds(t, "error", fmt.Sprint(err), "Send Messages")
}

func errorKind(err error) string {
	for name, target := range map[string]error{
		"gone": chat.ErrMessageGone, "unreachable": chat.ErrUnreachable, "rejected": chat.ErrRejected, "fine": nil,
	} {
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
	return "temporary"
}

func TestFailuresAreMappedAfterOneAttempt(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	type failure = fakediscord.Failure
	calls := 0
	for want, failures := range map[string][]failure{
		"gone": {{Status: 404, Code: 10008}, {Status: 429, Code: 30046}, {Status: 400, Code: 50083}},
		"unreachable": {
			{Status: 404, Code: 10003}, {Status: 404, Code: 10004}, {Status: 403, Code: 50001}, {Status: 403, Code: 50013},
			{Status: 403, Code: 50007}, {Status: 400, Code: 50278}, {Status: 400, Code: 160005}, {Status: 403},
		},
		"rejected": {
			{Status: 400, Code: 50006}, {Status: 400, Code: 50035},
			{Status: 413, Code: 40005}, {Status: 413, HTML: true}, {Status: 403, Code: 200000},
		},
		"wait 1.5s": {
			{Status: 429, RetryAfter: 1500 * time.Millisecond},
			{Status: 429, Code: 20028, RetryAfter: 1500 * time.Millisecond},
		},
		"all wait 1h0m0s": {{Status: 429, RetryAfter: time.Hour, HTML: true}, {Status: 429, RetryAfter: time.Hour, Global: true}},
		"wait 5s":         {{Status: 429}, {Status: 400, Code: 20016}, {Status: 400, Code: 20029}},
		"temporary": {
			{}, {Status: 500}, {Status: 502, HTML: true}, {Status: 503, Code: 130000},
			{Status: 404, HTML: true}, {Status: 403, HTML: true}, {Status: 401, HTML: true}, {Status: 200, HTML: true},
		},
	} {
		for _, f := range failures {
			h.server.FailNext(fakediscord.EditMessage, 1, f)
			err := h.Edit(t.Context(), h.chat, "1", plain("x"))
			same(t, fmt.Sprintf("%+v", f), errorKind(err), want)
			if text := fmt.Sprint(err); strings.Contains(text, "/api/") || strings.Contains(text, "\n") {
				t.Errorf("an error with a URL or a second line: %q", text)
			}
			calls++
			h.elapsed.Add(int64(time.Hour))
		}
	}
	same(t, "calls", h.server.Stats().Calls[fakediscord.EditMessage], calls)

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	same(t, "cancelled", errors.Is(h.Delete(ended, h.chat, "1"), context.Canceled), true)
}

func TestACallThatIsNeverAnsweredTimesOut(t *testing.T) {
	h := newHarness(t, withIntent)
	h.client.timeout = 50 * time.Millisecond
	h.server.FailNext(fakediscord.SendMessage, 1, fakediscord.Failure{Hang: true})
	_, err := h.Send(t.Context(), h.chat, plain("x"))
	same(t, "kind of error", errorKind(err), "temporary")
	// net/http has two timers for the one limit, and says "deadline exceeded" or "Timeout exceeded" by which fires first.
	holds(t, "error", fmt.Sprint(err), "exceeded")
}

func TestTheLimitsKeepTheBotWithinDiscords(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	limits := h.Abilities(h.chat).Limits
	own, shared := limits[0], limits[1]
	for range 2 {
		for range own.Count {
			h.send(plain("x"))
		}
		_, err := h.Send(t.Context(), h.chat, plain("one too many"))
		same(t, "beyond the limit", errorKind(err), "wait 5s")
		h.elapsed.Add(int64(own.Per))
	}
	for range 2 {
		for range shared.Count {
			h.chat = chat.ID(h.guild.Channel().ID)
			h.send(plain("x"))
		}
		h.elapsed.Add(int64(shared.Per))
	}
	other := h.Abilities(h.chat).Limits
	same(t, "shared with another channel", []bool{other[0] == own, other[1] == shared}, []bool{false, true})
}

func TestWordsCanBecomeAPicture(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	drawn := plain("Preview")
	drawn.Picture = &chat.Picture{PNG: []byte("png"), Alt: "a board"}
	if err := h.Edit(t.Context(), h.chat, chat.MessageID(h.send(plain("Words")).ID), drawn); err != nil {
		t.Fatal(err)
	}
	h.answerWith(&chat.Answer{Message: drawn, Replace: true})
	h.ann.Press(h.send(question()), "Yes")
	const shown = "Xobot: Preview\n    (picture: a board)"
	same(t, "channel", transcript(h.channel.Messages()), shown+"\n"+shown)
}
