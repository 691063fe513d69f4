package fakediscord

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/google/go-cmp/cmp"
)

// rawClient is a bot that sends whatever a test tells it to.
type rawClient struct {
	*Server
	t          *testing.T
	channel    *Channel
	ann        *User
	elapsed    atomic.Int64
	violations chan string
}

func newRawClient(t *testing.T) *rawClient {
	t.Parallel()
	b := &rawClient{t: t, violations: make(chan string, 100)}
	b.Server = Start(t, Config{
		Now:       func() time.Time { return time.Unix(1_800_000_000, b.elapsed.Load()) },
		Violation: func(fault string) { b.violations <- fault },
	})
	b.channel, b.ann = b.Guild("Club").Channel(), b.User("Ann")
	t.Cleanup(func() {
		if len(b.violations) > 0 {
			t.Errorf("unexpected violation: %s", <-b.violations)
		}
	})
	return b
}

type reply struct {
	status     int
	header     http.Header
	ID         string
	Code       int
	RetryAfter float64 `json:"retry_after"`
	Global     bool
}

func (b *rawClient) call(method, path, body string, files ...string) reply {
	b.t.Helper()
	kind, raw := "application/json", []byte(body)
	if len(files) > 0 {
		var uploads []*discordgo.File
		for _, data := range files {
			uploads = append(uploads, &discordgo.File{Name: "board.png", Reader: strings.NewReader(data)})
		}
		kind, raw, _ = discordgo.MultipartBodyWithJSON(json.RawMessage(body), uploads)
	}
	request, _ := http.NewRequestWithContext(b.t.Context(), method, b.URL()+"/api/v9"+path, bytes.NewReader(raw))
	request.Header = http.Header{"Authorization": {"Bot " + Token}, "User-Agent": {"DiscordBot (test, 1)"}}
	if body != "" {
		request.Header.Set("Content-Type", kind)
	}
	response, err := b.front.Client().Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	r := reply{status: response.StatusCode, header: response.Header}
	if data, _ := io.ReadAll(response.Body); bytes.HasPrefix(data, []byte("{")) {
		if err := json.Unmarshal(data, &r); err != nil {
			b.t.Fatal(err)
		}
	}
	return r
}

func (b *rawClient) messages() string { return "/channels/" + b.channel.ID + "/messages" }

func (b *rawClient) post(body string, files ...string) reply {
	return b.call(http.MethodPost, b.messages(), body, files...)
}

func (b *rawClient) wantViolation(want string) {
	b.t.Helper()
	select {
	case got := <-b.violations:
		if !strings.Contains(got, want) {
			b.t.Errorf("violation %q, want one about %q", got, want)
		}
	default:
		b.t.Errorf("no violation about %q", want)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func repeated(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ",")
}

func TestBadMessagesAreViolations(t *testing.T) {
	const button = `{"type":2,"style":1,"label":"b","custom_id":"#"}`
	row := func(controls string) string { return `{"components":[{"type":1,"components":[` + controls + `]}]}` }
	menu := func(options string) string { return `{"type":3,"custom_id":"m","options":[` + options + `]}` }
	link := func(fields string) string { return row(`{"type":2,"label":"b",` + fields + `}`) }
	for name, c := range map[string]struct{ body, fault string }{
		"link with an id":   {link(`"style":5,"url":"https://a.example","custom_id":"c"`), "no custom_id"},
		"coloured link":     {link(`"style":1,"url":"https://a.example"`), "style 5"},
		"link to nothing":   {link(`"style":5`), "https url"},
		"link to a file":    {link(`"style":5,"url":"ftp://a.example"`), "https url"},
		"long link":         {link(`"style":5,"url":"https://a.example/` + strings.Repeat("x", 495) + `"`), "512"},
		"empty":             {`{"content":" "}`, "empty"},
		"long":              {`{"content":"` + strings.Repeat("x", 2001) + `"}`, "2000"},
		"misspelt field":    {`{"content":"x","alowed_mentions":{}}`, "alowed_mentions"},
		"long nonce":        {`{"content":"x","nonce":"` + strings.Repeat("n", 26) + `"}`, "nonce"},
		"ephemeral":         {`{"content":"x","flags":64}`, "ephemeral"},
		"six rows":          {`{"components":[` + repeated(6, `{"type":1,"components":[`+button+`]}`) + `]}`, "5 rows"},
		"six buttons":       {row(repeated(6, button)), "1 to 5"},
		"one id twice":      {row(button + "," + button), "not unique"},
		"long label":        {row(strings.Replace(button, `"b"`, `"`+strings.Repeat("b", 81)+`"`, 1)), "valid button"},
		"26 options":        {row(menu(repeated(26, `{"label":"a","value":"#"}`))), "valid select"},
		"one value twice":   {row(menu(repeated(2, `{"label":"#","value":"v"}`))), "not unique"},
		"menu with button":  {row(menu(`{"label":"a","value":"a"}`) + "," + button), "row to itself"},
		"missing upload":    {`{"attachments":[{"id":"0"}]}`, "not uploaded"},
		"reply to nothing":  {`{"content":"x","message_reference":{"message_id":"1"}}`, "is gone"},
		"parsed and listed": {`{"content":"x","allowed_mentions":{"parse":["users"],"users":["1"]}}`, "allowed_mentions"},
	} {
		t.Run(name, func(t *testing.T) {
			b := newRawClient(t)
			b.config.Schema = nil
			same(t, "status", b.post(c.body).status, http.StatusBadRequest)
			b.wantViolation(c.fault)
			same(t, "messages", len(b.channel.Messages()), 0)
		})
	}
}

func TestSchemaCatchesWhatTheServerItselfWouldTake(t *testing.T) {
	b := newRawClient(t)
	if b.config.Schema == nil {
		t.Skip("the OpenAPI description is absent")
	}
	same(t, "code", b.post(`{"content":"x","allowed_mentions":{"parse":["friends"]}}`).Code, 50035)
	b.wantViolation("/allowed_mentions/parse/0")
	b.post(`{"attachments":[{"id":"0","filename":""}]}`, "png")
	b.wantViolation("/attachments/0/filename")
	b.call(http.MethodDelete, b.messages()+"/1", `{}`)
	b.wantViolation("no body")
}

func TestBadCallsAreViolations(t *testing.T) {
	b := newRawClient(t)
	b.call(http.MethodPut, b.messages(), `{}`)
	b.wantViolation("no such route")
	same(t, "code", b.post(`{}`, strings.Repeat("x", maxFile+1)).Code, 40005)
	b.wantViolation("too large")
	b.call(http.MethodPatch, b.messages()+"/"+b.ann.Say(b.channel, "mine").ID, `{"content":"x"}`)
	b.wantViolation("not the bot's")
	b.RevokeToken()
	same(t, "status", b.post(`{"content":"x"}`).status, http.StatusUnauthorized)
}

func TestBadCommandsAreViolations(t *testing.T) {
	const option = `{"type":3,"name":"o#","description":"d"`
	longChoice := `{"name":"` + strings.Repeat("n", 99) + `","value":"v"}`
	command := func(options string) string { return `[{"name":"a","description":"d","options":[` + options + `]}]` }
	b := newRawClient(t)
	b.config.Schema = nil
	for _, c := range []struct{ body, fault string }{
		{`[{"name":"Play","description":"d"}]`, "bad name"},
		{`[{"name":"play"}]`, "description"},
		{`[` + repeated(2, `{"name":"a","description":"d"}`) + `]`, "two commands"},
		{`[` + repeated(101, `{"name":"a#","description":"d"}`) + `]`, "100 commands"},
		{command(repeated(1, option+`}`) + `,{"type":3,"name":"p","description":"d","required":true}`), "go first"},
		{command(repeated(1, option+`,"autocomplete":true,"choices":[{"name":"a","value":"a"}]}`)), "cannot have"},
		{command(repeated(4, option+`,"choices":[`+repeated(25, `{"name":"`+strings.Repeat("n", 99)+`","value":"#"}`)+`]}`)), "8000"},
		{command(repeated(4, `{"type":1,"name":"s#","description":"d","options":[`+option+`,"choices":[`+
			strings.Repeat(longChoice+",", 24)+longChoice+`]}]}`)), "8000"},
		{command(`{"type":1,"name":"s","description":"d"},` + repeated(1, option+`}`)), "mixes"},
		{command(`{"type":1,"name":"s","description":"d","options":[{"type":1,"name":"t","description":"d"}]}`), "neither"},
		{command(`{"type":1,"name":"s","description":"d","options":[{"type":3,"name":"O","description":"d"}]}`), "bad name"},
	} {
		b.call(http.MethodPut, "/applications/"+b.Bot().ID+"/commands", c.body)
		b.wantViolation(c.fault)
	}
}

func TestBadThreadsAreViolations(t *testing.T) {
	b := newRawClient(t)
	b.config.Schema = nil
	for _, c := range []struct{ in, body, fault string }{
		{b.channel.ID, `{"name":"Game"}`, "public"},
		{b.channel.ID, `{"name":"","type":11}`, "bad name"},
		{b.channel.Thread("Game").ID, `{"name":"Game","type":11}`, "no threads"},
		{b.ann.Private().ID, `{"name":"Game","type":11}`, "no threads"},
	} {
		b.call(http.MethodPost, "/channels/"+c.in+"/threads", c.body)
		b.wantViolation(c.fault)
	}
}

func TestEditsAddFilesUnlessTheyListThem(t *testing.T) {
	b := newRawClient(t)
	path := b.messages() + "/" + b.post(`{}`, "first").ID
	b.call(http.MethodPatch, path, `{}`, "second")
	same(t, "files", len(b.channel.Messages()[0].Files), 2)
	b.call(http.MethodPatch, path, `{"attachments":[{"id":"0","description":"alt"}]}`, "third")
	files := b.channel.Messages()[0].Files
	same(t, "files", fmt.Sprintf("%d %s %s", len(files), files[0].Data, files[0].Alt), "1 third alt")
}

func TestNonceCountsOnlyWhenEnforcedAndFresh(t *testing.T) {
	b := newRawClient(t)
	const enforced = `{"content":"x","nonce":"n","enforce_nonce":true}`
	same(t, "id", b.post(enforced).ID, b.post(enforced).ID)
	b.post(`{"content":"x","nonce":"n"}`)
	b.elapsed.Add(int64(nonceLife))
	b.post(enforced)
	same(t, "messages", len(b.channel.Messages()), 3)
}

func TestMentionsPingUnlessDisallowed(t *testing.T) {
	b := newRawClient(t)
	bob := b.User("Bob")
	body := `{"content":"@everyone ` + b.ann.Mention() + `","message_reference":{"message_id":"` + bob.Say(b.channel, "hi").ID + `"}`
	b.post(body + `}`)
	b.post(body + `,"allowed_mentions":{"parse":[],"users":["` + b.ann.ID + `","` + bob.ID + `"]}}`)
	all := b.channel.Messages()
	same(t, "by default", fmt.Sprint(all[1], all[1].PingedMany), "Xobot, pinging Ann, pinging Bob: @everyone @Ann true")
	same(t, "when listed", fmt.Sprint(all[2], all[2].PingedMany), "Xobot, pinging Ann: @everyone @Ann false")
}

func TestMarkupIsFound(t *testing.T) {
	b := newRawClient(t)
	m := b.ann.Say(b.channel, "# **a\\*** `b` _c https://x.example <t:1800000060:R>\n1. d")
	same(t, "markup", m.Markup, []string{"heading", "bold", "code", "delimiter", "link", "time", "list"})
	same(t, "text", m.Text, "# a* b _c https://x.example in 1m0s\n1. d")
}

func TestOnlyALinkInBracketsHasNoPreview(t *testing.T) {
	b := newRawClient(t)
	const link = "https://a.example/b_c#d"
	for content, preview := range map[string]bool{link: true, "<" + link + ">": false} {
		shown := b.ann.Say(b.channel, content)
		same(t, content, []any{shown.Text, shown.Links, shown.Preview}, []any{link, []string{link}, preview})
	}
}

func TestRateLimitsRunOnTheGivenClock(t *testing.T) {
	b := newRawClient(t)
	const body = `{"content":"x"}`
	for left := 4; left >= 0; left-- {
		same(t, "remaining", b.post(body).header.Get("X-RateLimit-Remaining"), fmt.Sprint(left))
	}
	b.elapsed.Add(int64(1500 * time.Millisecond))
	r := b.post(body)
	same(t, "refusal", fmt.Sprint(r.status, r.RetryAfter, r.Global, r.header["Retry-After"]), "429 3.5 false [4]")
	b.elapsed.Add(int64(3500 * time.Millisecond))
	for range 50 {
		same(t, "status", b.post(body).status, http.StatusOK)
		b.channel = b.Guild("Another").Channel()
	}
	r = b.post(body)
	same(t, "refusal", fmt.Sprint(r.status, r.RetryAfter, r.Global, r.header["X-Ratelimit-Scope"]), "429 1 true [global]")
	same(t, "throttled", b.Stats().Throttled, 2)
}
