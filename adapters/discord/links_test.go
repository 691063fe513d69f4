package discord

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

const secretLink = "https://club.example/_go_/~ann/*/?a&b#link=SECRET234567"

func invitation() chat.Message {
	return chat.Message{
		Text: chat.Text{{Kind: chat.Bold, Value: "Open"}, {Value: " ("}, {Kind: chat.Link, Value: secretLink}, {Value: ")."}},
		Buttons: [][]chat.Button{{
			{Label: "Live board", URL: secretLink, Style: chat.Primary}, {Label: "Again", URL: secretLink}, {Label: "Yes", Data: "yes"},
		}},
	}
}

func wantInvitation(t *testing.T, what string, shown fakediscord.Message) {
	t.Helper()
	button, _ := shown.Button("Live board")
	same(t, what, []any{shown.Text, shown.Links, shown.Preview, button.URL},
		[]any{invitation().Text.String(), []string{secretLink}, false, secretLink})
}

func TestLinksShowInMessagesEditsAndAnswers(t *testing.T) {
	h := newHarness(t, withoutIntent).connect()
	same(t, "link buttons", h.Abilities(h.chat).LinkButtons, true)
	sent := h.send(invitation())
	wantInvitation(t, "message", sent)
	if err := h.Edit(t.Context(), h.chat, chat.MessageID(h.send(question()).ID), invitation()); err != nil {
		t.Fatal(err)
	}
	wantInvitation(t, "edit", last(h.channel.Messages()))
	h.answerWith(&chat.Answer{Message: invitation(), Private: true})
	wantInvitation(t, "answer", h.ann.Press(sent, "Yes").Message)
	h.answerWith(&chat.Answer{Message: invitation(), Replace: true})
	wantInvitation(t, "replacement", h.ann.Press(h.send(question()), "Yes").Message)
}

func TestALateAnswerHasItsLinks(t *testing.T) {
	h := newHarness(t, withoutIntent)
	h.waits.outcome = time.Millisecond
	outcome, answered := h.connect().plan(), make(chan fakediscord.Response, 1)
	go func() { answered <- h.ann.Slash(h.channel, "play") }()
	h.server.Await("the deferral", func() bool { return h.server.Stats().Calls[fakediscord.Callback] == 1 })
	outcome <- chat.Outcome{Answer: &chat.Answer{Message: invitation(), Private: true}}
	wantInvitation(t, "answer", next(t, answered).Message)
}

func TestALinkIsNeverCutAndNeverMarkup(t *testing.T) {
	link := func(value string) chat.Span { return chat.Span{Kind: chat.Link, Value: value} }
	filler := strings.Repeat("x", maxContent-len(secretLink))
	for want, text := range map[string]chat.Text{
		filler + "…":                       {{Value: filler}, link(secretLink)},
		"<https://a.example/%3E%20%0A%3C>": {link("https://a.example/> \n<")},
		`\@1`:                              {link("@1")},
	} {
		same(t, "markdown", markup(text, nil).markdown, want)
	}
}

func TestAFleetingRefusalGoesWithItsLinkButton(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	refusal := note("No")
	refusal.Code, refusal.Buttons = "no_game", invitation().Buttons
	h.answerWith(refusal)
	same(t, "refusal", h.ann.Slash(h.channel, "play").Text, "No")
	h.ann.Say(h.guild.Channel(), "h8")
	h.awaitVisible(h.ann, "")
}

func TestAFailureDoesNotGiveALinkAway(t *testing.T) {
	h := newHarness(t, withoutIntent).connect()
	h.server.FailNext(fakediscord.Callback, 1, fakediscord.Failure{Status: http.StatusBadRequest, Code: 50035})
	h.answerWith(&chat.Answer{Message: invitation(), Private: true})
	go h.ann.Slash(h.channel, "play")
	h.awaitLog("cannot answer")
	quoted, _ := json.Marshal("Not a well formed URL: " + secretLink)
	body := fmt.Sprintf(`{"code":50035,"message":%s,"errors":{"url":%s}}`, quoted, strings.ReplaceAll(string(quoted), "/", `\/`))
	refused := newAPIError(http.StatusBadRequest, nil, []byte(body)).Error()
	holds(t, "error", refused, "Not a well formed URL")
	if all := refused + h.logBuffer.String() + transcript(h.channel.Messages()); strings.Contains(all, "SECRET") {
		t.Errorf("the link leaked: %s", all)
	}
}
