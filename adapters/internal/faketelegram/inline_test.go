package faketelegram_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
)

func articles(count int, id string) string {
	var all []string
	for i := range count {
		all = append(all, `{"type":"article","id":"`+strings.ReplaceAll(id, "N", fmt.Sprint(i))+`","title":"Play",`+
			`"input_message_content":{"message_text":"Anyone?"},"reply_markup":`+keyboard(1, 1, data(1))+`}`)
	}
	return "[" + strings.Join(all, ",") + "]"
}

// ask makes a query, and gives the id under which the bot gets it, or "" if it does not.
func ask(t *testing.T, s *fake.Server, who *fake.User) (*fake.Query, string) {
	t.Helper()
	query, err := who.Query("renju")
	if err != nil {
		t.Fatal(err)
	}
	return query, fetchQuery(t, s)
}

func fetchQuery(t *testing.T, s *fake.Server) (id string) {
	t.Helper()
	var updates []struct {
		ID    int64               `json:"update_id"`
		Query struct{ ID string } `json:"inline_query"`
	}
	if err := json.Unmarshal(call(t, s, "getUpdates").Result, &updates); err != nil {
		t.Fatal(err)
	}
	for _, u := range updates {
		id = u.Query.ID
		call(t, s, "getUpdates", form{"offset": fmt.Sprint(u.ID + 1)})
	}
	return id
}

func postInline(t *testing.T, s *fake.Server) fake.Message {
	t.Helper()
	ann := s.NewUser("Ann", "")
	query, id := ask(t, s, ann)
	call(t, s, "answerInlineQuery", form{"inline_query_id": id, "results": articles(1, "a"), "cache_time": "0"})
	offer, _ := query.Offer()
	return ann.Choose(s.NewOutsideChat("Ann and Bob"), offer.Results[0])
}

func TestAnswersToQueriesAreCachedAndShared(t *testing.T) {
	for _, c := range []struct {
		options          form
		later            time.Duration
		forAnn, forOther bool
	}{
		{nil, 299 * time.Second, true, true},
		{nil, 300 * time.Second, false, false},
		{form{"is_personal": "true"}, 0, true, false},
		{form{"cache_time": "0"}, 0, false, false},
	} {
		clock := new(clock)
		s := fake.Start(t, fake.Config{Inline: true, Now: clock.now})
		ann := s.NewUser("Ann", "")
		_, id := ask(t, s, ann)
		call(t, s, "answerInlineQuery", c.options, form{"inline_query_id": id, "results": articles(1, "a")})
		clock.advance(c.later)
		for who, want := range map[*fake.User]bool{ann: c.forAnn, s.NewUser("Bob", ""): c.forOther} {
			query, id := ask(t, s, who)
			if _, cached := query.Offer(); cached != want || (id == "") != want {
				t.Errorf("%+v: for %s, cached is %t and the bot got %q", c, who.Name, cached, id)
			}
		}
	}
}

func TestQueriesExpireAndMustBeAskedFor(t *testing.T) {
	clock := new(clock)
	s := fake.Start(t, fake.Config{Inline: true, Now: clock.now})
	ann := s.NewUser("Ann", "")
	_, id := ask(t, s, ann)
	clock.advance(11 * time.Second)
	got := call(t, s, "answerInlineQuery", form{"inline_query_id": id, "results": "[]"})
	if !strings.Contains(got.Description, "old") {
		t.Errorf("a late answer: %+v", got)
	}
	_, _ = ann.Query("renju")
	clock.advance(31 * time.Second)
	if fetchQuery(t, s) != "" {
		t.Error("a query was kept for 31 seconds")
	}
	call(t, s, "getUpdates", form{"allowed_updates": `["message"]`})
	if _, id := ask(t, s, ann); id != "" {
		t.Error("a query came unasked")
	}
	if _, err := fake.Start(t, fake.Config{}).NewUser("Ann", "").Query(""); err == nil {
		t.Error("a query was made with inline mode off")
	}
}

func TestInlineViolations(t *testing.T) {
	for want, c := range map[string]struct {
		method string
		form   form
	}{
		"RESULTS_TOO_MUCH":    {"answerInlineQuery", form{"results": articles(51, "N")}},
		"RESULT_ID_DUPLICATE": {"answerInlineQuery", form{"results": articles(2, "a")}},
		"RESULT_ID_INVALID":   {"answerInlineQuery", form{"results": articles(1, strings.Repeat("a", 65))}},
		"start_parameter":     {"answerInlineQuery", form{"results": "[]", "button": `{"text":"Why?"}`}},
		"invalid message content": {
			"editMessageMedia", form{"@photo": picture(8, 8), "media": `{"type":"photo","media":"attach://photo"}`},
		},
		"no chat_id": {"editMessageText", form{"text": "x", "chat_id": "1"}},
		"too long":   {"editMessageCaption", form{"caption": strings.Repeat("x", 1025)}},
	} {
		s := fake.New(fake.Config{Inline: true})
		got := call(t, s, c.method, c.form, form{"inline_message_id": postInline(t, s).InlineID})
		if len(s.Violations()) != 1 || !strings.Contains(got.Description, want) {
			t.Errorf("got %q and %d violations, want one with %q", got.Description, len(s.Violations()), want)
		}
		s.Close()
	}
}

func TestAnInlineMessageIsEditedBlind(t *testing.T) {
	clock := new(clock)
	s := fake.Start(t, fake.Config{Inline: true, Now: clock.now})
	mux := http.NewServeMux()
	mux.HandleFunc("/board", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(picture(8, 8))) })
	mux.HandleFunc("/page", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>")) })
	site := httptest.NewServer(mux)
	defer site.Close()
	posted := postInline(t, s)
	edit := func(method string, f form, want string) {
		t.Helper()
		got := call(t, s, method, f, form{"inline_message_id": posted.InlineID})
		if !strings.Contains(string(got.Result)+got.Description, want) {
			t.Errorf("%s %v: got %s%s, want %q", method, f, got.Result, got.Description, want)
		}
	}
	photo := func(path string) form { return form{"media": `{"type":"photo","media":"` + site.URL + path + `"}`} }
	edit("editMessageCaption", form{"caption": "a"}, "no caption")
	edit("editMessageText", form{"text": "a"}, "true")
	edit("editMessageMedia", photo("/missing"), "failed to get HTTP URL content")
	edit("editMessageMedia", photo("/page"), "wrong type")
	edit("editMessageMedia", photo("/board"), "true")
	edit("editMessageText", form{"text": "b"}, "no text")
	edit("editMessageCaption", form{"caption": "b"}, "true")
	edit("editMessageCaption", form{"caption": "c"}, "retry after 3")
	if now, _ := posted.Current(); now.Text != "b" || string(now.Photo) != picture(8, 8) {
		t.Errorf("the message is %s", now)
	}
	site.Close()
	clock.advance(time.Minute)
	edit("editMessageMedia", photo("/board"), "true")
	got := call(t, s, "deleteMessage", to(posted.Chat), form{"message_id": fmt.Sprint(posted.ID)})
	if got.Code != http.StatusForbidden {
		t.Errorf("deleting it: %+v", got)
	}
	posted.Chat.Delete(posted)
	edit("editMessageCaption", form{"caption": "d"}, "MESSAGE_ID_INVALID")
}

func TestTheNarrowestMenuWins(t *testing.T) {
	s := fake.Start(t, fake.Config{})
	group, ann := s.NewGroup("Club"), s.NewUser("Ann", "")
	ann.Locale = "cs"
	want := func(in *fake.Chat, name string) {
		t.Helper()
		if got := ann.Menu(in); !slices.Equal(got, []fake.Command{{Name: name, Description: "x"}}) {
			t.Errorf("got %v, want %s", got, name)
		}
	}
	set := func(name string, f form) {
		call(t, s, "setMyCommands", f, form{"commands": `[{"command":"` + name + `","description":"x"}]`})
	}
	member := form{"scope": fmt.Sprintf(`{"type":"chat_member","chat_id":%d,"user_id":%d}`, group.ID(), ann.ID)}
	set("all", nil)
	set("czech", form{"language_code": "cs"})
	set("admins", form{"scope": `{"type":"all_chat_administrators"}`})
	want(group, "czech")
	ann.Rank(group, ann, fake.Admin)
	want(group, "admins")
	set("own", member)
	want(group, "own")
	want(ann.Private(), "czech")
	call(t, s, "deleteMyCommands", member)
	want(group, "admins")
}
