package telegram_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/bot/chat"
)

func record(content string) *fake.Document {
	return &fake.Document{Name: "game.sgf", Content: []byte(content)}
}

func TestWhichFileAnEventHas(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	h.run()
	first := h.ann.Send(h.group, fake.Draft{Text: "/show", Document: record("h8i9j10")})
	h.ann.Reply(first, "reply")
	h.ann.Send(h.group, fake.Draft{Text: "own", ReplyTo: first.ID, Document: record("b2")})
	h.ann.Reply(h.send(h.group, chat.Message{Text: plain("board"), Picture: picture(1)}), "h8")
	h.ann.Reply(h.send(h.group, chat.Message{File: &chat.File{Name: "game-1.sgf", Content: []byte("c3")}}), "export")
	events := h.received()
	if calls := h.server.Calls("getFile"); calls != 0 {
		t.Errorf("%d calls of getFile before a fetch", calls)
	}
	var got []string
	for _, e := range events {
		line := e.Text.String() + " < " + e.ReplyText
		if e.Attachment != nil {
			content, err := e.Attachment.Fetch(t.Context(), 5)
			must(t, err)
			line += fmt.Sprintf(": %s of %d", content, e.Attachment.Size)
		}
		got = append(got, line)
	}
	want := []string{
		"/show < : h8i9j1 of 7", "reply < /show: h8i9j1 of 7", "own < /show: b2 of 2", "h8 < board", "export < : c3 of 2",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFailedFetchHoldsNoToken(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.run()
	h.ann.Send(h.ann.Private(), fake.Draft{Document: record("h8")})
	file := h.received()[0].Attachment
	for _, step := range []string{"getFile", fake.Download} {
		for _, fault := range []fake.Fault{{}, {Code: 502}, {Code: 404, Description: "Not Found: " + fake.Token}} {
			// Several times, since Go repeats a GET whose connection was dropped.
			h.server.Fail(step, 10, fault)
			if _, err := file.Fetch(t.Context(), 5); err == nil || strings.Contains(err.Error(), fake.Token) {
				t.Errorf("%s with %+v: got %v", step, fault, err)
			}
			h.server.Heal()
		}

		h.server.Fail(step, 1, fake.Fault{Hang: true})
		ctx, cancel := context.WithCancel(timeoutContext(t))
		calls := h.server.Calls(step)
		go func() {
			defer cancel()
			_ = h.server.Await(ctx, func() bool { return h.server.Calls(step) > calls }) // The fetch then fails with ctx.
		}()
		if _, err := file.Fetch(ctx, 5); !errors.Is(err, context.Canceled) {
			t.Errorf("%s hanging: got %v", step, err)
		}
	}
}

func TestFileIsSentAsADocumentWithItsCaption(t *testing.T) {
	h := newHarness(t, fake.Config{})
	topic := h.ann.NewTopic(h.group, "Games")
	asked := h.ann.Say(topic, "/export")
	got := h.send(topic, chat.Message{
		Text: plain("<" + strings.Repeat("h8", 1000)), ReplyTo: messageID(asked),
		File:    &chat.File{Name: "game-1.sgf", Content: []byte("(;B[hh])")},
		Buttons: [][]chat.Button{{{Label: "Show", Data: "show"}}},
	})
	if !strings.HasPrefix(got.String(), "Xobot: (file game-1.sgf) <h8h8") || !strings.HasSuffix(got.String(), "…\n    [Show]") ||
		string(got.Document.Content) != "(;B[hh])" || got.ReplyTo != asked.ID {
		t.Errorf("got %s", got)
	}
}

func TestTheOperatorLearnsThatASelfHostedServerServesNoFiles(t *testing.T) {
	h := newHarness(t, fake.Config{SelfHosted: true})
	h.run()
	h.ann.Send(h.ann.Private(), fake.Draft{Document: record("h8")})
	_, err := h.received()[0].Attachment.Fetch(t.Context(), 5)
	if err == nil || !strings.Contains(h.logged(), "a self-hosted Bot API server serves no files") {
		t.Errorf("got %v, and the log:\n%s", err, h.logged())
	}
}
