package telegram_test

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/bot/chat"
)

const secretLink = "https://club.example/go_5/?a&b=@ann#link=SECRET234567"

func TestTheMiniAppOpensFromAnyChat(t *testing.T) {
	now := time.Unix(1_800_000_000, 0)
	h := newHarness(t, fake.Config{MainApp: true, Now: func() time.Time { return now }})
	zoe := h.server.NewUser("Žofie & +100% \"🀄\"", "zofie")
	zoe.Locale = "cs"
	zoe.Say(zoe.Private(), "/start")
	h.run()
	host := h.Platform.(chat.AppHost)
	want := chat.Launch{User: account(zoe), Locale: "cs", Private: h.received()[0].Chat, Start: "g-12", At: now}
	for _, in := range []*fake.Chat{h.group, zoe.Private()} {
		button := chat.Button{Label: "Live board", URL: h.Abilities(idOf(in)).AppLink + "g-12"}
		data, err := zoe.OpenApp(h.send(in, chat.Message{Text: plain("Play"), Buttons: [][]chat.Button{{button}}}), "Live board")
		must(t, err)
		if got, err := host.ReadLaunch(data); err != nil || got != want {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
	old := now.AddDate(-1, 0, 0)
	if got, err := host.ReadLaunch(zoe.InitData(fake.Launch{At: old})); err != nil || !got.At.Equal(old) || got.Start != "" {
		t.Errorf("an old launch: %+v, %v", got, err)
	}
	if _, err := host.ReadLaunch(zoe.InitData(fake.Launch{Token: "7000000002:other"})); !errors.Is(err, chat.ErrForgedLaunch) {
		t.Errorf("another bot's launch: %v", err)
	}
}

func TestWithoutAMiniAppThereAreOnlyLinks(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.run()
	h.received()
	if got := h.Abilities(idOf(h.ann.Private())); got.AppLink != "" || !got.LinkButtons {
		t.Errorf("abilities: %+v", got)
	}
	text := chat.Text{{Value: "開く"}, {Kind: chat.Link, Value: secretLink}, {Value: "を)."}}
	for _, board := range []*chat.Picture{nil, picture(8)} {
		got := h.send(h.group, chat.Message{Text: text, Picture: board, Buttons: [][]chat.Button{{{Label: "Open", URL: secretLink}}}})
		button, _ := got.Button("Open")
		if got.Text != text.String() || !slices.Equal(got.Links(), []string{secretLink}) || got.Preview || button.URL != secretLink {
			t.Errorf("%q has the links %q and %q, preview %t", got.Text, got.Links(), button.URL, got.Preview)
		}
	}
}

func TestALinkIsNeverCutAndNeverPings(t *testing.T) {
	h := newHarness(t, fake.Config{})
	filler := strings.Repeat(" x", 2030)
	got := h.send(h.group, chat.Message{Text: chat.Text{{Value: filler}, {Kind: chat.Link, Value: secretLink}}})
	if end := strings.TrimPrefix(got.Text, filler); end != "…" || len(got.Links()) > 0 {
		t.Errorf("the text ends in %q, with the links %q", end, got.Links())
	}
	got = h.send(h.group, chat.Message{Text: chat.Text{{Kind: chat.Link, Value: "tg://user?id=" + decimal(h.ann.ID)}}})
	if len(got.Entities) > 0 {
		t.Errorf("entities: %+v", got.Entities)
	}
}

func TestARefusalDoesNotGiveALinkAway(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.server.Fail("sendMessage", 1, fake.Fault{
		Code:        http.StatusBadRequest,
		Description: "Bad Request: inline keyboard button URL '" + secretLink + "' is invalid: Wrong HTTP URL",
	})
	message := chat.Message{Text: plain("Play"), Buttons: [][]chat.Button{{{Label: "Open", URL: secretLink}}}}
	_, err := h.Send(t.Context(), idOf(h.group), message)
	if !errors.Is(err, chat.ErrRejected) || !strings.Contains(err.Error(), "Wrong HTTP URL") ||
		strings.Contains(err.Error()+h.logged(), "SECRET") {
		t.Errorf("error %v, log %q", err, h.logged())
	}
}

func TestWhoIsAMember(t *testing.T) {
	h := newHarness(t, fake.Config{})
	person := func(change func(*fake.User)) chat.UserID {
		u := h.server.NewUser("Bob", "")
		change(u)
		return account(u).ID
	}
	for name, c := range map[string]struct {
		who  chat.UserID
		want bool
	}{
		"member":              {account(h.ann).ID, true},
		"owner":               {person(func(u *fake.User) { h.ann.Rank(h.group, u, fake.Owner) }), true},
		"admin":               {person(func(u *fake.User) { h.ann.Rank(h.group, u, fake.Admin) }), true},
		"restricted":          {person(h.group.Mute), true},
		"restricted and gone": {person(func(u *fake.User) { h.group.Mute(u); u.Leave(h.group) }), false},
		"gone":                {person(func(u *fake.User) { u.Leave(h.group) }), false},
		"banned":              {person(func(u *fake.User) { h.ann.Ban(h.group, u) }), false},
		"stranger":            {account(h.server.NewStranger("Eve", "")).ID, false},
		"unknown":             {"5", false},
	} {
		got, err := h.Platform.(chat.MemberChecker).IsMember(t.Context(), chat.CommunityID(idOf(h.group)), c.who)
		if got != c.want || err != nil {
			t.Errorf("%s: %t, %v", name, got, err)
		}
		got, err = h.Platform.(chat.AdminChecker).IsAdmin(t.Context(), chat.CommunityID(idOf(h.group)), c.who)
		if got != (name == "owner" || name == "admin") || err != nil {
			t.Errorf("%s is an admin: %t, %v", name, got, err)
		}
	}
}

func TestAFailureSaysNothingAboutAMember(t *testing.T) {
	h := newHarness(t, fake.Config{})
	for fault, answered := range map[fake.Fault]bool{
		{Code: http.StatusBadRequest, Description: "Bad Request: PARTICIPANT_ID_INVALID"}:    true,
		{Code: http.StatusBadRequest, Description: "Bad Request: member not found"}:          true,
		{Code: http.StatusBadRequest, Description: "Bad Request: chat not found"}:            false,
		{Code: http.StatusBadRequest, Description: "Bad Request: CHAT_ADMIN_REQUIRED"}:       false,
		{Code: http.StatusForbidden, Description: "Forbidden: bot was kicked from the chat"}: false,
		{Code: http.StatusTooManyRequests, Description: "Too Many Requests", RetryAfter: 3}:  false,
		{Code: http.StatusBadGateway}: false,
		{Result: "{}"}:                false,
	} {
		h.server.Fail("getChatMember", 1, fault)
		got, err := h.Platform.(chat.MemberChecker).IsMember(t.Context(), chat.CommunityID(idOf(h.group)), account(h.ann).ID)
		if got || (err == nil) != answered {
			t.Errorf("%+v: %t, %v", fault, got, err)
		}
	}
}
