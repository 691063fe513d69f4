package discord

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

func record(content string) fakediscord.File {
	return fakediscord.File{Name: "game.sgf", Data: []byte(content)}
}

// attached gives the start of the next event's attachment, and its stated size.
func (h *harness) attached() string {
	h.t.Helper()
	file := next(h.t, h.events).Attachment
	if file == nil {
		return "none"
	}
	content, err := file.Fetch(h.t.Context(), 5)
	if err != nil {
		h.t.Fatal(err)
	}
	return fmt.Sprintf("%s of %d", content, file.Size)
}

func TestWhichFileAnEventHas(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	photo := fakediscord.File{Name: "photo.png", Data: []byte("png")}
	first := h.ann.Say(h.channel, "show", photo, record("h8i9j10"), record("a1"))
	same(t, "downloads before a fetch", h.server.Stats().Calls[fakediscord.Download], 0)
	same(t, "the first document, up to the limit", h.attached(), "h8i9j1 of 7")
	h.ann.Reply(first, "show")
	same(t, "in a reply", h.attached(), "h8i9j1 of 7")
	h.ann.Reply(first, "show", record("b2"))
	same(t, "in a reply with its own", h.attached(), "b2 of 2")
	h.ann.Reply(h.send(chat.Message{Picture: &chat.Picture{PNG: photo.Data}}), "h8")
	same(t, "in a reply to a board", h.attached(), "none")
	h.ann.Reply(h.send(chat.Message{File: &chat.File{Name: "game-1.sgf", Content: []byte("c3")}}), "show")
	same(t, "in a reply to the bot's file", h.attached(), "c3 of 2")
	h.ann.Slash(h.channel, "show", fakediscord.Upload("file", record("d4")))
	same(t, "in a command", h.attached(), "d4 of 2")
}

func TestALongOptionArrivesWholeAndAFileIsNoArgument(t *testing.T) {
	h := newHarness(t, withoutIntent).connect()
	pasted := strings.Repeat(";B[hh]", 1000)
	h.ann.Slash(h.channel, "show", fakediscord.Upload("file", record("h8")), fakediscord.Text("moves", pasted))
	same(t, "arguments", next(t, h.events).Command.Arguments, []chat.Argument{{Name: "moves", Value: pasted}})
}

func TestWithoutTheIntentOthersRecordsAreHidden(t *testing.T) {
	h := newHarness(t, withoutIntent).connect()
	posted := h.ann.Say(h.channel, "h8i9", record("h8"))
	same(t, "unaddressed", h.attached(), "none")
	h.ann.Reply(posted, h.server.Bot().Mention()+" show")
	reply := next(t, h.events)
	same(t, "the reply has a text or a file", reply.ReplyText != "" || reply.Attachment != nil, false)
	h.ann.Say(h.channel, h.server.Bot().Mention()+" show", record("h8"))
	same(t, "addressed", h.attached(), "h8 of 2")
}

func TestALinkToAnotherHostIsNotFetched(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the link was followed") }))
	defer elsewhere.Close()
	h.server.Dispatch("MESSAGE_CREATE", fmt.Appendf(nil, `{"id":"1","author":{"id":"2"},"attachments":[{"url":%q}]}`, elsewhere.URL))
	if _, err := next(t, h.events).Attachment.Fetch(t.Context(), 5); !errors.Is(err, errForeignFile) {
		t.Errorf("got %v", err)
	}
}

// These links are only parsed.
func TestWhatCountsAsTheFileHost(t *testing.T) {
	for link, want := range map[string]bool{
		"https://cdn.discordapp.com/attachments/1/2/game.sgf?hm=3":      true,
		"https://cdn.discordapp.com/ephemeral-attachments/1/2/game.sgf": true,
		"http://cdn.discordapp.com/game.sgf":                            false,
		"https://cdn.discordapp.com.invalid/game.sgf":                   false,
		"https://cdn.discordapp.com@host.invalid/game.sgf":              false,
		"": false,
	} {
		same(t, link, new(client).isFileHost(link), want)
	}
}
