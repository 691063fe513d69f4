package telegram_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/adapters/telegram"
	"xobot/bot/chat"
)

// inlineHarness has a message that Ann has posted where the bot is not, and a site whose paths are the sizes of pictures.
type inlineHarness struct {
	*harness
	posted fake.Message
	id     chat.ID
	site   *httptest.Server
}

func newInlineHarness(t *testing.T, config fake.Config) *inlineHarness {
	config.Inline = true
	h := &inlineHarness{harness: newHarness(t, config)}
	h.outcome = offering
	h.run()
	h.posted = h.ann.Choose(h.server.NewOutsideChat("Ann and Bob"), ask(t, h.ann, "").Results[0])
	h.id = chat.ID("inline/" + h.posted.InlineID)
	h.site = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch side, err := strconv.Atoi(strings.TrimPrefix(r.URL.Path, "/SECRET/")); {
		case err == nil:
			_, _ = w.Write(picture(side).PNG)
		case strings.HasSuffix(r.URL.Path, "hang"):
			<-r.Context().Done()
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(func() {
		h.site.Close()
		if strings.Contains(h.logged(), "SECRET") {
			t.Errorf("a picture's address is in the log:\n%s", h.logged())
		}
	})
	return h
}

// board has no URL if path is empty.
func (h *inlineHarness) board(drawing, path string) chat.Message {
	m := chat.Message{
		Text: plain("Ann to move"), Picture: &chat.Picture{Drawing: drawing + "\n", Alt: "A board"},
		Buttons: [][]chat.Button{{{Label: "a", Data: "a"}}},
	}
	if path != "" {
		m.Picture.URL = h.site.URL + "/SECRET/" + path
	}
	return m
}

func (h *inlineHarness) want(m chat.Message, shown string) fake.Message {
	h.t.Helper()
	must(h.t, h.Edit(h.t.Context(), h.id, "", m))
	got, err := h.posted.Current()
	must(h.t, err)
	if text := strings.ReplaceAll(got.String(), "\n    ", "|"); text != "Ann: "+shown {
		h.t.Errorf("the message is %q, want %q", text, shown)
	}
	return got
}

func TestAnInlineMessageIsAChatOfItsOwn(t *testing.T) {
	h := newInlineHarness(t, fake.Config{MainApp: true})
	h.received()
	_, err := h.ann.Press(h.posted, "Join")
	must(t, err)
	if e := h.received()[0]; e.Chat != (chat.Chat{ID: h.id, Kind: chat.SharedChat}) || e.Press != "join" || e.ID == "" ||
		e.Answering != chat.Toast || e.From != account(h.ann) || h.posted.Text != "<Ann>" {
		t.Errorf("got %+v on %s", e, h.posted)
	}
	got, group := h.Abilities(h.id), h.Abilities(idOf(h.group))
	if !got.OneMessage || got.Pictures != chat.LinkedPNG || got.SeesTalk || got.Unmuting != 0 || !got.Edits ||
		got.PrivateLink != group.PrivateLink || got.AppLink != group.AppLink || len(got.Limits) != len(group.Limits) {
		t.Errorf("abilities: %+v", got)
	}
	if _, err := h.Send(t.Context(), h.id, chat.Message{Text: plain("x")}); kindOf(err) != "unreachable" {
		t.Errorf("Send: %v", err)
	}
	h.posted.Chat.Delete(h.posted)
	if err := h.Edit(t.Context(), h.id, "", h.board("X", "8")); kindOf(err) != "unreachable" {
		t.Errorf("editing a deleted message: %v", err)
	}
}

func TestAnInlineBoardIsTextUntilItHasAnAddress(t *testing.T) {
	h := newInlineHarness(t, fake.Config{Unlimited: true})
	for range 2 {
		got := h.want(h.board(" 1 <X>\n 2 .", ""), " 1 <X>| 2 .|Ann to move|[a]")
		if got.Entities[0].Type != "pre" || got.Entities[0].Text != " 1 <X>\n 2 ." {
			t.Errorf("entities: %+v", got.Entities)
		}
	}
	for _, side := range []int{8, 9, 9} {
		got := h.want(h.board("X", strconv.Itoa(side)), "(photo) Ann to move|[a]")
		if !slices.Equal(got.Photo, picture(side).PNG) {
			t.Errorf("the photo is not that of size %d", side)
		}
	}
	h.want(chat.Message{Text: plain("Rematch?")}, "(covered) (photo) Rematch?")
	h.want(chat.Message{Text: plain("Declined")}, "(covered) (photo) Declined")
	h.want(h.board("X", "8"), "(photo) Ann to move|[a]")
}

func TestAPictureThatCannotBeFetchedGivesWayToTheDrawing(t *testing.T) {
	h := newInlineHarness(t, fake.Config{Unlimited: true})
	h.want(h.board("one", "missing"), "one|Ann to move|🖼❌|[a]")
	h.want(h.board("two", "8"), "(photo) Ann to move|[a]")
	h.server.Fail(fake.Fetch, 1, fake.Fault{Code: 400, Description: "Bad Request: cannot get " + h.board("", "9").Picture.URL})
	h.site.Close()
	for _, path := range []string{"9", "10"} {
		if got := h.want(h.board(path, path), "(covered) (photo) "+path+"|Ann to move|🖼❌|[a]"); !got.TextFirst {
			t.Error("the old photo stands above the drawing")
		}
	}
	h.want(h.board(strings.Repeat("X", 900), "11"), "(covered) (photo) A board|Ann to move|🖼❌|[a]")
	if warnings := strings.Count(h.logged(), "XOBOT_WEB_URL"); warnings == 0 {
		t.Errorf("the operator is not told:\n%s", h.logged())
	}
}

func TestAfterARestartAnOldPhotoGoesBelowTheDrawing(t *testing.T) {
	h := newInlineHarness(t, fake.Config{Unlimited: true})
	h.want(h.board("one", "8"), "(photo) Ann to move|[a]")
	h.connect(fake.Token)
	long := h.board("two", "")
	long.Text = plain(strings.Repeat("x", chat.MaxText))
	if got := h.want(long, "(photo) two|"+strings.Repeat("x", 1015)+"…|🖼❌|[a]"); !got.TextFirst {
		t.Error("the old photo stands above the drawing")
	}
}

func TestAFetchThatHangsIsNotWaitedForAtEachMove(t *testing.T) {
	h := newInlineHarness(t, fake.Config{Unlimited: true})
	telegram.SetFetchTimeout(h.Platform, 50*time.Millisecond)
	h.want(h.board("one", "hang"), "one|Ann to move|🖼❌|[a]")
	h.want(h.board("two", "8"), "two|Ann to move|🖼❌|[a]")
}

func TestAFloodLimitCostsAnInlineBoardNoPicture(t *testing.T) {
	h := newInlineHarness(t, fake.Config{})
	h.server.Fail("editMessageMedia", 1, fake.Fault{Code: 429, Description: "Too Many Requests", RetryAfter: 3})
	h.server.Fail("editMessageMedia", 1, fake.Fault{Code: 502})
	for range 2 {
		if err := h.Edit(t.Context(), h.id, "", h.board("X", "8")); err == nil || h.server.Calls("editMessageText") > 0 {
			t.Errorf("got %v, and %d edits to text", err, h.server.Calls("editMessageText"))
		}
	}
}
