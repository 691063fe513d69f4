package telegram_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/bot/chat"
)

// offering answers each query with one result, which names its author.
func offering(e chat.Event) chat.Outcome {
	if e.Inline == nil {
		return chat.Outcome{}
	}
	return chat.Outcome{Answer: &chat.Answer{Results: []chat.InlineResult{{
		Title: "Play " + e.Inline.Text, Description: "as " + e.From.Name,
		Message: chat.Message{
			Text:    chat.Text{{Kind: chat.Quoted, Value: "<" + e.From.Name + ">"}},
			Buttons: [][]chat.Button{{{Label: "Join", Data: "join"}}},
		},
	}}}}
}

// ask types a query, and waits for its answer.
func ask(t *testing.T, who *fake.User, text string) fake.Offer {
	t.Helper()
	query, err := who.Query(text)
	must(t, err)
	offer, err := query.Await(timeoutContext(t))
	must(t, err)
	return offer
}

func TestAQueryIsAnsweredForItsAuthorAlone(t *testing.T) {
	h := newHarness(t, fake.Config{Inline: true})
	h.outcome = offering
	h.run()
	h.received()
	bob := h.server.NewUser("Bob", "")
	bob.Locale = "cs"
	for _, who := range []*fake.User{h.ann, bob, bob} {
		offer := ask(t, who, "renju 5+3")
		if got := offer.Results[0]; got.Title != "Play renju 5+3" || got.Description != "as "+who.Name || offer.Button != "" {
			t.Errorf("%s got %+v", who.Name, offer)
		}
	}
	events := h.received()
	if len(events) != 3 {
		t.Fatalf("an answer was cached: the bot got %+v", events)
	}
	if e := events[1]; e.Chat != (chat.Chat{ID: "inline", Kind: chat.SharedChat}) || e.From != account(bob) || e.Locale != "cs" ||
		e.Answering != chat.FullAnswer {
		t.Errorf("got %+v", e)
	}
}

func TestAQueryWithoutResultsSaysWhy(t *testing.T) {
	h := newHarness(t, fake.Config{Inline: true})
	h.outcome = func(e chat.Event) chat.Outcome {
		switch e.Inline.Text {
		case "dropped":
			return chat.Outcome{}
		case "many":
			return chat.Outcome{Answer: &chat.Answer{Results: slices.Repeat(offering(e).Answer.Results, 51)}}
		default:
			return chat.Outcome{Answer: &chat.Answer{Message: chat.Message{Text: plain("No such game")}}}
		}
	}
	h.run()
	for text, want := range map[string]struct {
		results int
		button  string
	}{"chess": {0, "No such game"}, "dropped": {}, "many": {50, ""}} {
		if got := ask(t, h.ann, text); len(got.Results) != want.results || got.Button != want.button {
			t.Errorf("%s: %d results under %q", text, len(got.Results), got.Button)
		}
	}
}

func TestAQueryHoldsUpNoMoveAndIsNeverRepeated(t *testing.T) {
	h := newHarness(t, fake.Config{Inline: true})
	release := make(chan struct{})
	h.outcome = func(e chat.Event) chat.Outcome {
		if e.Inline == nil {
			return chat.Outcome{}
		}
		<-release
		return chat.Outcome{Err: errors.New("disk full")}
	}
	for _, text := range []string{"r", "re", "ren"} {
		_, err := h.ann.Query(text)
		must(t, err)
	}
	h.ann.Say(h.ann.Private(), "h8")
	h.server.Fail("answerInlineQuery", 1, fake.Fault{Code: 502})
	stop := h.run()
	if events := h.received(); len(events) != 2 || events[0].Text.String() != "h8" || events[1].Inline.Text != "ren" {
		t.Errorf("want the move and then the last query; got %+v", events)
	}
	close(release)
	h.awaitCalls("answerInlineQuery", 1)
	h.ann.Say(h.ann.Private(), "h9")
	h.wantHistory("online", "h8", "", "h9")
	stop()
	if calls := h.server.Calls("answerInlineQuery"); calls != 1 {
		t.Errorf("%d attempts to answer", calls)
	}
}

func TestAChosenResultIsNoCommand(t *testing.T) {
	h := newHarness(t, fake.Config{Inline: true})
	h.outcome = offering
	h.run()
	posted := h.ann.Choose(h.ann.Private(), ask(t, h.ann, "").Results[0])
	if events := h.received(); len(events) != 2 || events[1].Text != nil || events[1].Message != messageID(posted) {
		t.Errorf("got %+v", events)
	}
}

func TestEveryChatHasLinksToStartAndShare(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.run()
	h.received()
	for _, id := range []chat.ID{"", idOf(h.group), idOf(h.ann.Private()), "inline/x"} {
		if got := h.Abilities(id); got.StartLink != "https://t.me/"+fake.BotName+"?start=" ||
			!strings.HasPrefix(got.ShareLink, "https://t.me/share/url") {
			t.Errorf("%q: %+v", id, got)
		}
	}
}
