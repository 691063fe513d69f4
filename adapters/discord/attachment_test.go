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
func (r *harness) attached() string {
	r.t.Helper()
	file := next(r.t, r.events).Attachment
	if file == nil {
		return "none"
	}
	content, err := file.Fetch(r.t.Context(), 5)
	if err != nil {
		r.t.Fatal(err)
	}
	return fmt.Sprintf("%s of %d", content, file.Size)
}

func TestWhichFileAnEventHas(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	photo := fakediscord.File{Name: "photo.png", Data: []byte("png")}
	first := r.ann.Say(r.channel, "show", photo, record("h8i9j10"), record("a1"))
	same(t, "downloads before a fetch", r.server.Stats().Calls[fakediscord.Download], 0)
	same(t, "the first document, up to the limit", r.attached(), "h8i9j1 of 7")
	r.ann.Reply(first, "show")
	same(t, "in a reply", r.attached(), "h8i9j1 of 7")
	r.ann.Reply(first, "show", record("b2"))
	same(t, "in a reply with its own", r.attached(), "b2 of 2")
	r.ann.Reply(r.send(chat.Message{Picture: &chat.Picture{PNG: photo.Data}}), "h8")
	same(t, "in a reply to a board", r.attached(), "none")
	r.ann.Reply(r.send(chat.Message{File: &chat.File{Name: "game-1.sgf", Content: []byte("c3")}}), "show")
	same(t, "in a reply to the bot's file", r.attached(), "c3 of 2")
	r.ann.Slash(r.channel, "show", fakediscord.Upload("file", record("d4")))
	same(t, "in a command", r.attached(), "d4 of 2")
}

func TestALongOptionArrivesWholeAndAFileIsNoArgument(t *testing.T) {
	r := newHarness(t, withoutIntent).connect()
	pasted := strings.Repeat(";B[hh]", 1000)
	r.ann.Slash(r.channel, "show", fakediscord.Upload("file", record("h8")), fakediscord.Text("moves", pasted))
	same(t, "arguments", next(t, r.events).Command.Arguments, []chat.Argument{{Name: "moves", Value: pasted}})
}

func TestWithoutTheIntentOthersRecordsAreHidden(t *testing.T) {
	r := newHarness(t, withoutIntent).connect()
	posted := r.ann.Say(r.channel, "h8i9", record("h8"))
	same(t, "unaddressed", r.attached(), "none")
	r.ann.Reply(posted, r.server.Bot().Mention()+" show")
	reply := next(t, r.events)
	same(t, "the reply has a text or a file", reply.ReplyText != "" || reply.Attachment != nil, false)
	r.ann.Say(r.channel, r.server.Bot().Mention()+" show", record("h8"))
	same(t, "addressed", r.attached(), "h8 of 2")
}

func TestALinkToAnotherHostIsNotFetched(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the link was followed") }))
	defer elsewhere.Close()
	r.server.Dispatch("MESSAGE_CREATE", fmt.Appendf(nil, `{"id":"1","author":{"id":"2"},"attachments":[{"url":%q}]}`, elsewhere.URL))
	if _, err := next(t, r.events).Attachment.Fetch(t.Context(), 5); !errors.Is(err, errForeignFile) {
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
