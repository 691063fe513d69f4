package faketelegram_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
)

// form is a request's parameters. A name that starts with "@" is a file.
type form map[string]string

type response struct {
	Code        int `json:"error_code"`
	Description string
	Result      json.RawMessage
	Parameters  struct {
		RetryAfter int `json:"retry_after"`
	}
}

func call(t *testing.T, s *fake.Server, method string, forms ...form) response {
	t.Helper()
	all := form{}
	for _, f := range forms {
		maps.Copy(all, f)
	}
	body := new(bytes.Buffer)
	parts := multipart.NewWriter(body)
	for name, value := range all {
		if file, ok := strings.CutPrefix(name, "@"); ok {
			part, _ := parts.CreateFormFile(file, "upload")
			_, _ = part.Write([]byte(value))
		} else {
			_ = parts.WriteField(name, value)
		}
	}
	_ = parts.Close()
	var decoded response
	raw, err := http.Post(s.URL()+"/bot"+fake.Token+"/"+method, parts.FormDataContentType(), body)
	if err == nil {
		defer raw.Body.Close()
		err = json.NewDecoder(raw.Body).Decode(&decoded)
	}
	if err != nil {
		t.Error(err)
	}
	return decoded
}

func to(c *fake.Chat) form { return form{"chat_id": fmt.Sprint(c.ID())} }

func picture(width, height int) string {
	var out bytes.Buffer
	_ = png.Encode(&out, image.NewGray(image.Rect(0, 0, width, height)))
	return out.String()
}

func keyboard(rows, columns int, button string) string {
	row := "[" + strings.Join(slices.Repeat([]string{button}, columns), ",") + "]"
	return `{"inline_keyboard":[` + strings.Join(slices.Repeat([]string{row}, rows), ",") + "]}"
}

func data(bytes int) string {
	return `{"text":"x","callback_data":"` + strings.Repeat("d", bytes) + `"}`
}

type clock struct{ elapsed atomic.Int64 }

func (c *clock) now() time.Time          { return time.Unix(1_800_000_000, c.elapsed.Load()) }
func (c *clock) advance(d time.Duration) { c.elapsed.Add(int64(d)) }

func TestViolations(t *testing.T) {
	schema := fake.LoadSchema(t)
	html := func(text string) form { return form{"text": text, "parse_mode": "HTML"} }
	const link = "https://t.me/" + fake.BotName + "?start="
	buttons := func(markup string) form { return form{"text": "x", "reply_markup": markup} }
	linkTo := func(url string) form { return buttons(keyboard(1, 1, `{"text":"x","url":"`+url+`"}`)) }
	photo := picture(8, 8)
	for name, c := range map[string]struct {
		method string
		form   form
		// want is part of the violation, or empty for a request that is just within the rules.
		want string
	}{
		"unknown method":       {"sendBoard", nil, "no such method"},
		"unknown field":        {"sendMessage", form{"text": "x", "reply_to_message_id": "1"}, "unknown field reply_to_message_id"},
		"missing field":        {"sendMessage", nil, "missing field text"},
		"wrong type":           {"sendMessage", form{"text": "x", "message_thread_id": "1.5"}, "is not Integer"},
		"null":                 {"sendMessage", form{"text": "x", "entities": "null"}, "is not Array of MessageEntity"},
		"nested unknown field": {"sendMessage", buttons(keyboard(1, 1, `{"text":"x","data":"y"}`)), "unknown field data"},
		"nested missing field": {"sendMessage", form{"text": "x", "reply_parameters": "{}"}, "missing field message_id"},
		"null keyboard":        {"sendMessage", buttons(`{"inline_keyboard":null}`), "inline_keyboard"},
		"empty text":           {"sendMessage", html("<b> </b>"), "text is empty"},
		"longest text":         {"sendMessage", html("<b>" + strings.Repeat("&lt;", 4096) + "</b>"), ""},
		"long text":            {"sendMessage", html(strings.Repeat("😀", 2048) + "x"), "too long"},
		"longest caption":      {"sendPhoto", form{"@photo": photo, "caption": strings.Repeat("я", 1024)}, ""},
		"long caption":         {"sendPhoto", form{"@photo": photo, "caption": strings.Repeat("x", 1025)}, "too long"},
		"unescaped text":       {"sendMessage", html("1 < 2"), "can't parse entities"},
		"unknown tag":          {"sendMessage", html("<ann>x</ann>"), "unsupported start tag"},
		"unclosed tag":         {"sendMessage", html("<b>x"), "can't find end tag"},
		"crossed tags":         {"sendMessage", html("<b><i>x</b></i>"), "unmatched end tag"},
		"broken UTF-8":         {"sendMessage", html("\xff"), "UTF-8"},
		"largest keyboard":     {"sendMessage", buttons(keyboard(20, 5, data(64))), ""},
		"too many buttons":     {"sendMessage", buttons(keyboard(101, 1, data(1))), "too long"},
		"wide row":             {"sendMessage", buttons(keyboard(1, 9, data(1))), "too long"},
		"long data":            {"sendMessage", buttons(keyboard(1, 1, data(65))), "BUTTON_DATA_INVALID"},
		"link":                 {"sendMessage", buttons(keyboard(1, 1, `{"text":"x","url":"`+link+`T1-a"}`)), ""},
		"link and data": {
			"sendMessage", buttons(keyboard(1, 1, `{"text":"x","callback_data":"d","url":"`+link+`T1"}`)), "BUTTON_URL_INVALID",
		},
		"link with a bad code": {"sendMessage", buttons(keyboard(1, 1, `{"text":"x","url":"`+link+`T1.a"}`)), "BUTTON_URL_INVALID"},
		"link to the web":      {"sendMessage", linkTo("https://club.example/live/#link=A"), ""},
		"link to an address":   {"sendMessage", linkTo("http://127.0.0.1:8080/"), ""},
		"link to localhost":    {"sendMessage", linkTo("http://localhost:8080/a.b"), "Wrong HTTP URL"},
		"link to a file":       {"sendMessage", linkTo("ftp://club.example/"), "Wrong HTTP URL"},
		"link to no app":       {"sendMessage", linkTo("https://t.me/" + fake.BotName + "?startapp=g1"), "no main Mini App"},
		"no data":              {"sendMessage", buttons(keyboard(1, 1, data(0))), "BUTTON_DATA_INVALID"},
		"not a picture":        {"sendPhoto", form{"@photo": "board"}, "IMAGE_PROCESS_FAILED"},
		"thin picture":         {"sendPhoto", form{"@photo": picture(21, 1)}, "PHOTO_INVALID_DIMENSIONS"},
		"large picture":        {"sendPhoto", form{"@photo": picture(9501, 500)}, "PHOTO_INVALID_DIMENSIONS"},
		"heavy picture":        {"sendPhoto", form{"@photo": photo + strings.Repeat(" ", 10<<20)}, "too big"},
		"media not attached": {
			"editMessageMedia", form{"message_id": "2", "media": `{"type":"photo","media":"attach://x"}`}, "IMAGE_PROCESS_FAILED",
		},
		"text over a photo": {"editMessageText", form{"message_id": "2", "text": "x"}, "no text in the message"},
		"another's message": {"deleteMessage", form{"message_id": "1"}, "not the bot's"},
		"long toast": {
			"answerCallbackQuery", form{"callback_query_id": "1", "text": strings.Repeat("x", 201)}, "MESSAGE_TOO_LONG",
		},
		"command name":        {"setMyCommands", form{"commands": `[{"command":"Play","description":"x"}]`}, "BOT_COMMAND_INVALID"},
		"command description": {"setMyCommands", form{"commands": `[{"command":"play","description":""}]`}, "DESCRIPTION_INVALID"},
	} {
		t.Run(name, func(t *testing.T) {
			s := fake.New(fake.Config{Schema: schema})
			defer s.Close()
			group := s.NewGroup("Club")
			s.NewUser("Ann", "").Say(group, "hello")
			call(t, s, "sendPhoto", to(group), form{"@photo": photo})
			target := to(group)
			if c.method == "answerCallbackQuery" || c.method == "setMyCommands" {
				target = nil
			}
			got, violations := call(t, s, c.method, target, c.form), s.Violations()
			if c.want == "" && (got.Code != 0 || len(violations) > 0) {
				t.Errorf("refused: %.200s", got.Description)
			}
			if c.want != "" && (got.Code != http.StatusBadRequest || len(violations) != 1 || !strings.Contains(got.Description, c.want)) {
				t.Errorf("got %d %.200q and %d violations, want one with %q", got.Code, got.Description, len(violations), c.want)
			}
		})
	}
}

// texts polls without confirming, and gives the texts of the pending messages and the next offset.
func texts(t *testing.T, s *fake.Server, f form) (texts []string, next form) {
	t.Helper()
	var updates []struct {
		ID      int64 `json:"update_id"`
		Message struct{ Text string }
	}
	if err := json.Unmarshal(call(t, s, "getUpdates", f).Result, &updates); err != nil {
		t.Fatal(err)
	}
	for _, u := range updates {
		texts, next = append(texts, u.Message.Text), form{"offset": fmt.Sprint(u.ID + 1)}
	}
	return texts, next
}

func TestPrivacyMode(t *testing.T) {
	s := fake.Start(t, fake.Config{})
	ann, group := s.NewUser("Ann", ""), s.NewGroup("Club")
	texts(t, s, form{"allowed_updates": `["message"]`, "offset": "1"})
	for _, text := range []string{"h8", "@" + fake.BotName + " play", "/early", "/play@otherbot", "/play@" + fake.BotName} {
		ann.Say(group, text)
	}
	call(t, s, "sendMessage", to(group), form{"text": "Your move"})
	board, _ := group.Newest(fake.Message.FromBot)
	ann.Edit(ann.Reply(board, "reply"), "edited")
	ann.Say(group, "/bare")
	s.NewBot("otherbot").Say(group, "beep")
	ann.Say(group, "/late")
	ann.Say(ann.Private(), "private")
	ann.SetBotStatus(group, fake.Admin)
	ann.Say(group, "talk")

	want := []string{"/play@" + fake.BotName, "reply", "/bare", "private", "talk"}
	if got, _ := texts(t, s, nil); !slices.Equal(got, want) {
		t.Errorf("the bot saw %q, want %q", got, want)
	}
}

func TestUpdatesStayUntilConfirmedOrExpired(t *testing.T) {
	var clock clock
	s := fake.Start(t, fake.Config{Now: clock.now})
	ann := s.NewUser("Ann", "")
	ann.Say(ann.Private(), "one")
	ann.Say(ann.Private(), "two")
	_, next := texts(t, s, form{"limit": "1"})
	if got, _ := texts(t, s, nil); len(got) != 1 {
		t.Errorf("with the same offset at once: %q", got)
	}
	clock.advance(time.Second / 2)
	if got, _ := texts(t, s, nil); len(got) != 2 {
		t.Errorf("before confirming: %q", got)
	}
	if got, _ := texts(t, s, next); !slices.Equal(got, []string{"two"}) {
		t.Errorf("after confirming the first: %q", got)
	}
	call(t, s, "sendMessage", to(ann.Private()), form{"text": "x", "reply_markup": keyboard(1, 1, data(1))})
	offer, _ := ann.Private().Newest(fake.Message.FromBot)
	if _, err := ann.Press(offer, "x"); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		wait time.Duration
		left int
	}{{150 * time.Second, 2}, {time.Second, 1}, {24 * time.Hour, 0}} {
		clock.advance(step.wait)
		if got, _ := texts(t, s, nil); len(got) != step.left {
			t.Errorf("after another %s: %d updates, want %d", step.wait, len(got), step.left)
		}
	}
}

func TestLongPollWaitsUntilAnotherTakesOver(t *testing.T) {
	s := fake.Start(t, fake.Config{})
	first := make(chan response)
	go func() { first <- call(t, s, "getUpdates", form{"timeout": "60"}) }()
	if err := s.Idle(t.Context()); err != nil {
		t.Fatal(err)
	}
	texts(t, s, nil)
	if got := <-first; got.Code != http.StatusConflict {
		t.Errorf("the first poll got %+v", got)
	}
}

func TestGroupBudgetCoversEditsAndTopics(t *testing.T) {
	var clock clock
	s := fake.Start(t, fake.Config{Now: clock.now})
	group := s.NewGroup("Club")
	topic := form{"message_thread_id": fmt.Sprint(s.NewUser("Ann", "").NewTopic(group, "Games").Topic())}
	for i := range 10 {
		call(t, s, "sendMessage", to(group), topic, form{"text": "x"})
		clock.advance(time.Second)
		call(t, s, "editMessageText", to(group), form{"message_id": "2", "text": fmt.Sprint(i)})
		clock.advance(time.Second)
	}
	if got := call(t, s, "sendMessage", to(group), form{"text": "x"}); got.Parameters.RetryAfter != 40 || s.Throttled() != 1 {
		t.Errorf("the 21st got %+v; %d throttled", got, s.Throttled())
	}
	clock.advance(40 * time.Second)
	if got := call(t, s, "sendMessage", to(group), form{"text": "x"}); got.Code != 0 {
		t.Errorf("after the wait: %+v", got)
	}
}

func TestBurstLimits(t *testing.T) {
	s := fake.Start(t, fake.Config{Now: new(clock).now})
	passed := 0
	for range 11 {
		group := s.NewGroup("Club")
		for range 4 {
			call(t, s, "sendMessage", to(group), form{"text": "x"})
		}
		if len(group.Messages()) > 3 {
			t.Errorf("a burst of %d passed", len(group.Messages()))
		}
		passed += len(group.Messages())
	}
	if passed != 30 {
		t.Errorf("%d messages passed in one instant, want 30", passed)
	}
}

func TestFindsEntitiesOutsideCode(t *testing.T) {
	s := fake.Start(t, fake.Config{})
	group := s.NewGroup("Club")
	call(t, s, "sendMessage", to(group), form{
		"parse_mode": "HTML",
		"text":       `<b>@everyone</b> <code>@quiet</code> /resign t.me/x #tag #12 +441234567890 <a href="tg://user?id=5">Ann</a>`,
	})
	m := group.Messages()[0]
	var types []string
	for _, e := range m.Entities {
		types = append(types, e.Type)
	}
	want := "bold mention code bot_command url hashtag phone_number text_mention"
	if strings.Join(types, " ") != want || !slices.Equal(m.Pinged, []string{"@everyone", "5"}) || !m.Preview {
		t.Errorf("entities %q, pinged %q, preview %t", types, m.Pinged, m.Preview)
	}
}

func TestFindsLinksThatCanBeTapped(t *testing.T) {
	s := fake.Start(t, fake.Config{})
	group := s.NewGroup("Club")
	call(t, s, "sendMessage", to(group), form{"parse_mode": "HTML", "text": `<a href="https://a.example/?b&amp;c">b.example</a> ` +
		`<a href="http://localhost/">http://localhost/</a> https://c.example/#d`})
	got := group.Messages()[0]
	if want := []string{"https://a.example/?b&c", "https://c.example/#d"}; !slices.Equal(got.Links(), want) || !got.Preview {
		t.Errorf("links %q, want %q; preview %t", got.Links(), want, got.Preview)
	}
}
