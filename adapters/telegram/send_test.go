package telegram_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/bot/chat"
)

// visible drops the characters that take no space.
func visible(text string) string {
	return strings.NewReplacer("\u2060", "", "\u2068", "", "\u2069", "").Replace(text)
}

func TestSpans(t *testing.T) {
	h := newHarness(t, fake.Config{})
	got := h.send(h.group, chat.Message{Text: chat.Text{
		{Kind: chat.Ping, Value: "Ann <3", User: account(h.ann)},
		{Value: " & @someone: "},
		{Kind: chat.Bold, Value: "1<2"},
		{Kind: chat.Code, Value: "/play @bob"},
		{Kind: chat.Countdown, Value: "at 12:05 UTC", Time: time.Unix(1_800_000_000, 0)},
		{Value: " "},
		{Kind: chat.CommandName, Value: "/move h8"},
		{Kind: chat.Bold},
		{Value: " example.org"},
	}})
	want := []fake.Entity{
		{Type: "text_mention", Text: "Ann <3", User: h.ann.ID},
		{Type: "bold", Text: "1<2"},
		{Type: "code", Text: "/play @bob"},
		{Type: "date_time", Text: "at 12:05 UTC", Unix: 1_800_000_000},
		{Type: "bot_command", Text: "/move@" + fake.BotName},
		{Type: "url", Text: "example.org"},
	}
	if diff := cmp.Diff(want, got.Entities, cmpopts.IgnoreUnexported(fake.Entity{})); diff != "" {
		t.Errorf("entities (-want +got):\n%s", diff)
	}
	if !slices.Equal(got.Pinged, []string{decimal(h.ann.ID)}) || got.Silent || got.Preview {
		t.Errorf("pinged %q, silent %t, preview %t", got.Pinged, got.Silent, got.Preview)
	}
}

func TestOnlyPingsSoundAndOnlyGroupsGetSuffixes(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.ann.Say(h.ann.Private(), "/start")
	help := chat.Message{Text: chat.Text{{Kind: chat.CommandName, Value: "/play"}}}
	if got := h.send(h.group, help); !got.Silent || got.Text != "/play@"+fake.BotName {
		t.Errorf("in a group: %q, silent %t", got.Text, got.Silent)
	}
	if got := h.send(h.ann.Private(), help); !got.Silent || got.Text != "/play" {
		t.Errorf("in private: %q, silent %t", got.Text, got.Silent)
	}
	if h.send(h.ann.Private(), chat.Message{Text: chat.Text{{Kind: chat.Ping, Value: "Ann", User: account(h.ann)}}}).Silent {
		t.Error("a ping in private is silent")
	}
	got := h.send(h.group, chat.Message{Text: chat.Text{
		{Kind: chat.CommandName, Value: "/mod set"}, {Value: " "}, {Kind: chat.Role, Role: "1", Value: "@staff"},
	}})
	if visible(got.Text) != "/mod@"+fake.BotName+" set @staff" || len(got.Pinged) > 0 {
		t.Errorf("a subcommand and a role show as %q, and ping %q", got.Text, got.Pinged)
	}
}

func TestNamesStayText(t *testing.T) {
	h := newHarness(t, fake.Config{Unlimited: true})
	pieces := []string{
		"<b>", "</code>", "&amp;", `"`, "@", "everyone", "/", "resign", "https://", "example", ".", "org", "tg://user?id=1",
		"#", "$", "USD", "+", "44 1234", "567890", " ", "😀", "дом.рф", "שלום", "a@b.co",
	}
	name := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6), func(p []string) string { return strings.Join(p, "") })
	for seed := range 300 {
		name := name.Example(seed)
		got := h.send(h.group, chat.Message{Text: chat.Text{{Value: "Black: "}, {Kind: chat.Quoted, Value: name}}})
		if visible(got.Text) != "Black: "+name || len(got.Entities) > 0 {
			t.Fatalf("%q shows as %q with %+v", name, got.Text, got.Entities)
		}
	}
}

func TestNamesCannotReorderTheLine(t *testing.T) {
	h := newHarness(t, fake.Config{Unlimited: true})
	for name, want := range map[string]string{
		"Ann":               "Ann 1200",
		"שלום":              "\u2068שלום\u2069 1200",
		"\u2069مرحبا\u2067": "\u2068مرحبا\u2069 1200",
		"\u202eAnn\x00\xff": "Ann " + string(unicode.ReplacementChar) + " 1200",
	} {
		if got := h.send(h.group, chat.Message{Text: chat.Text{{Kind: chat.Quoted, Value: name}, {Value: " 1200"}}}); got.Text != want {
			t.Errorf("%q shows as %q, want %q", name, got.Text, want)
		}
	}
}

func TestLongestCaptionFitsWhateverItHolds(t *testing.T) {
	h := newHarness(t, fake.Config{})
	text := chat.Text{{Kind: chat.Ping, User: account(h.ann), Value: strings.Repeat("@😀", chat.MaxCaption/3)}}
	if got := h.send(h.group, chat.Message{Text: text, Picture: picture(8)}); !strings.HasSuffix(got.Text, "…") {
		t.Errorf("the cut is not marked: %q", got.Text)
	}
}

func menu(labels string) chat.Menu {
	var m chat.Menu
	for label := range strings.FieldsSeq(labels) {
		m.Options = append(m.Options, chat.Button{Label: label, Data: label})
	}
	return m
}

func TestKeyboard(t *testing.T) {
	h := newHarness(t, fake.Config{})
	got := h.send(h.group, chat.Message{
		Text:    plain("Board"),
		Menus:   []chat.Menu{menu("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"), {}, menu("classic freestyle renju swap2")},
		Buttons: [][]chat.Button{{}, {{Label: "Resign", Data: "r", Style: chat.Dangerous}}},
	})
	want := `Xobot: Board
    [1] [2] [3] [4] [5] [6] [7] [8]
    [9] [10] [11] [12] [13] [14] [15]
    [classic] [freestyle]
    [renju] [swap2]
    [Resign]`
	if resign, _ := got.Button("Resign"); got.String() != want || resign.Style != "danger" {
		t.Errorf("got, with Resign in style %q:\n%s", resign.Style, got)
	}
	crowded := chat.Message{Text: plain("Board"), Menus: slices.Repeat([]chat.Menu{menu(strings.Repeat("x ", 25))}, 5)}
	if _, err := h.Send(t.Context(), idOf(h.group), crowded); kindOf(err) != "rejected" {
		t.Errorf("125 buttons: %v", err)
	}
}

func TestEditAndDelete(t *testing.T) {
	h := newHarness(t, fake.Config{Unlimited: true})
	for _, pictures := range [][2]*chat.Picture{{}, {picture(8), picture(9)}, {nil, picture(9)}} {
		sent := h.send(h.group, chat.Message{Text: plain("Old"), Picture: pictures[0], Menus: []chat.Menu{menu("a b")}})
		next := chat.Message{Text: chat.Text{{Kind: chat.Bold, Value: "New"}}, Picture: pictures[1]}
		for range 2 {
			must(t, h.Edit(t.Context(), idOf(h.group), messageID(sent), next))
		}
		got := h.group.Messages()[0]
		if got.Text != "New" || len(got.Keyboard) > 0 || got.Edits != 1 ||
			(next.Picture != nil && !bytes.Equal(got.Photo, next.Picture.PNG)) {
			t.Errorf("after %d edits:\n%s", got.Edits, got)
		}
		must(t, h.Delete(t.Context(), idOf(h.group), messageID(sent)))
		if err := h.Edit(t.Context(), idOf(h.group), messageID(sent), next); kindOf(err) != "gone" {
			t.Errorf("editing a deleted message: %v", err)
		}
		if err := h.Delete(t.Context(), idOf(h.group), messageID(sent)); kindOf(err) != "gone" {
			t.Errorf("deleting twice: %v", err)
		}
	}
}

func TestSendOutlivesItsReplyTargetAndTopic(t *testing.T) {
	h := newHarness(t, fake.Config{})
	topic := h.ann.NewTopic(h.group, "Games")
	question := h.ann.Say(topic, "h8")
	answer := chat.Message{Text: plain("Taken"), ReplyTo: messageID(question), Picture: picture(8)}
	if got := h.send(topic, answer); got.ReplyTo != question.ID {
		t.Errorf("replies to %d, want %d", got.ReplyTo, question.ID)
	}
	topic.DeleteTopic()
	_, err := h.Send(t.Context(), idOf(topic), answer)
	if err != nil || h.group.String() != "Xobot: (photo) Taken\n" {
		t.Errorf("got %v, and General shows:\n%s", err, h.group)
	}
}

func kindOf(err error) string {
	limited, isLimit := errors.AsType[*chat.RateLimitError](err)
	switch {
	case err == nil:
		return "success"
	case strings.Contains(err.Error(), fake.Token):
		return "a leak of the token"
	case isLimit:
		return fmt.Sprint("wait ", limited.RetryAfter)
	case errors.Is(err, chat.ErrMessageGone):
		return "gone"
	case errors.Is(err, chat.ErrUnreachable):
		return "unreachable"
	case errors.Is(err, chat.ErrRejected):
		return "rejected"
	default:
		return "temporary"
	}
}

func TestFailuresWithAndWithoutAnUpload(t *testing.T) {
	h := newHarness(t, fake.Config{})
	for fault, want := range map[fake.Fault]string{
		{}:          "temporary",
		{Code: 502}: "temporary",
		{Code: 403}: "temporary",
		{Code: 500, Description: "Cannot POST /bot" + fake.Token}:                         "temporary",
		{Code: 401, Description: "Unauthorized"}:                                          "temporary",
		{Code: 429, Description: "Too Many Requests", RetryAfter: 35}:                     "wait 35s",
		{Code: 429, Description: "Too Many Requests"}:                                     "wait 1s",
		{Code: 403, Description: "Forbidden: user is deactivated"}:                        "unreachable",
		{Code: 400, Description: "Bad Request: not enough rights to send photos"}:         "unreachable",
		{Code: 403, Description: "Forbidden: the group chat was deleted"}:                 "unreachable",
		{Code: 403, Description: "Forbidden: bot is not a member of the supergroup chat"}: "unreachable",
		{Code: 400, Description: "Bad Request: CHAT_SEND_PHOTOS_FORBIDDEN"}:               "unreachable",
		{Code: 400, Description: "Bad Request: TOPIC_CLOSED"}:                             "unreachable",
		{Code: 400, Description: "Bad Request: can't parse entities"}:                     "rejected",
		{Code: 413, Description: "Request Entity Too Large"}:                              "rejected",
	} {
		for method, attached := range map[string]*chat.Picture{"sendMessage": nil, "sendPhoto": picture(8)} {
			h.server.Fail(method, 1, fault)
			if _, err := h.Send(t.Context(), idOf(h.group), chat.Message{Text: plain("x"), Picture: attached}); kindOf(err) != want {
				t.Errorf("%s with %+v is %s, want %s: %v", method, fault, kindOf(err), want, err)
			}
		}
	}
}

func TestUnreachableChats(t *testing.T) {
	h := newHarness(t, fake.Config{})
	bob := h.server.NewUser("Bob", "")
	bob.SetBotStatus(bob.Private(), fake.Kicked)
	bob.SetBotStatus(h.group, fake.Kicked)
	for name, id := range map[string]chat.ID{
		"never opened": idOf(h.ann.Private()), "blocked": idOf(bob.Private()), "kicked": idOf(h.group),
		"unknown": "-5", "malformed": "-5/x",
	} {
		if _, err := h.Send(t.Context(), id, chat.Message{Text: plain("x")}); kindOf(err) != "unreachable" {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSendEndsWithItsContext(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.server.Fail("sendPhoto", 1, fake.Fault{Hang: true})
	ctx, cancel := context.WithCancel(timeoutContext(t))
	go func() {
		_ = h.server.Await(ctx, func() bool { return h.server.Calls("sendPhoto") == 1 })
		cancel()
	}()
	if _, err := h.Send(ctx, idOf(h.group), chat.Message{Text: plain("x"), Picture: picture(8)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// A sender that goes as fast as the declared limits allow is never throttled, and never waits long.
func TestLimitsAreSafeAndSmooth(t *testing.T) {
	var elapsed atomic.Int64
	now := func() time.Time { return time.Unix(1_800_000_000, elapsed.Load()) }
	h := newHarness(t, fake.Config{Now: now})
	topics := []*fake.Chat{h.group, h.ann.NewTopic(h.group, "Games")}
	spent := map[chat.Limit][]time.Time{}
	var longest time.Duration
	send := func(in *fake.Chat) {
		var wait time.Duration
		limits := h.Abilities(idOf(in)).Limits
		for _, limit := range limits {
			if times := spent[limit]; len(times) >= limit.Count {
				wait = max(wait, times[len(times)-limit.Count].Add(limit.Per).Sub(now()))
			}
		}
		elapsed.Add(int64(wait))
		longest = max(longest, wait)
		for _, limit := range limits {
			spent[limit] = append(spent[limit], now())
		}
		h.send(in, chat.Message{Text: plain("x")})
	}
	for i := range 60 {
		send(topics[i%2])
	}
	if took := time.Duration(elapsed.Load()); took > 3*time.Minute+10*time.Second || longest > 15*time.Second {
		t.Errorf("60 messages took %s, with a wait of %s", took, longest)
	}
	for range 70 {
		send(h.server.NewGroup("Another"))
	}
}
