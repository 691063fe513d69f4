package telegram_test

import (
	"slices"
	"testing"
	"time"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/adapters/telegram"
	"xobot/bot/chat"
)

// wantAdmins checks Admin on each new event, and how often Telegram has been asked in all.
func (r *harness) wantAdmins(lookups int, want ...bool) {
	r.t.Helper()
	var got []bool
	for _, event := range r.received() {
		got = append(got, event.Admin)
	}
	if asked := r.server.Calls("getChatAdministrators"); !slices.Equal(got, want) || asked != lookups {
		r.t.Errorf("admins %v after %d lookups, want %v after %d", got, asked, want, lookups)
	}
}

func TestAdminsAreLookedUpOnlyWhenNeeded(t *testing.T) {
	r := newHarness(t, fake.Config{})
	telegram.SetAdminListTTL(r.Platform, time.Hour)
	r.run()
	bob, cat := r.server.NewUser("Bob", ""), r.server.NewUser("Cat", "")
	r.ann.Rank(r.group, r.ann, fake.Owner)
	r.ann.Rank(r.group, bob, fake.Admin)
	r.ann.SetBotStatus(r.group, fake.Admin)
	r.ann.Say(r.group, "h8")
	r.ann.Say(r.ann.Private(), "/mod")
	r.ann.Send(r.group, fake.Draft{Text: "/mod", Anonymous: true})
	cat.Send(r.group, fake.Draft{Text: "/mod", AsChannel: "Club"})
	r.wantAdmins(0, false, false, true, false)

	menu := r.send(r.ann.NewTopic(r.group, "Staff"), chat.Message{Text: plain("Menu"), Buttons: [][]chat.Button{{{Label: "Log", Data: "mod log"}}}})
	for _, who := range []*fake.User{r.ann, bob, cat} {
		who.Say(r.group, "/mod")
		_, err := who.Press(menu, "Log")
		must(t, err)
	}
	r.wantAdmins(1, true, true, true, true, false, false)

	r.ann.Rank(r.group, bob, fake.Member)
	bob.Say(r.group, "/mod")
	r.wantAdmins(2, false)
	r.ann.Say(r.server.NewGroup("Another club"), "/mod@"+fake.BotName)
	r.wantAdmins(3, false)
}

func TestAnOldListOfAdminsIsNotBelieved(t *testing.T) {
	r := newHarness(t, fake.Config{PrivacyOff: true})
	telegram.SetAdminListTTL(r.Platform, 0)
	r.run()
	for i, botMembership := range []fake.Status{fake.Admin, fake.Member} {
		r.ann.Rank(r.group, r.ann, botMembership)
		r.ann.Say(r.group, "/mod")
		r.wantAdmins(i+1, botMembership == fake.Admin)
	}
}

func TestAFailedLookupGrantsNothingAndIsNotKept(t *testing.T) {
	r := newHarness(t, fake.Config{PrivacyOff: true})
	r.run()
	r.ann.Rank(r.group, r.ann, fake.Owner)
	r.server.Fail("getChatAdministrators", 1, fake.Fault{Code: 502})
	for i, want := range []bool{false, true} {
		r.ann.Say(r.group, "/mod")
		r.wantAdmins(i+1, want)
	}
}

func TestEverySignOfLeavingIsOneEvent(t *testing.T) {
	r := newHarness(t, fake.Config{Now: func() time.Time { return time.Unix(1_800_000_000, 0) }})
	r.run()
	bob := r.server.NewUser("Bob", "")
	bob.Leave(r.group)
	r.ann.Ban(r.group, r.server.NewBot("otherbot"))
	r.wantEvents(chat.Event{Chat: clubChat(r.group), From: account(bob), Left: true})

	r.ann.SetBotStatus(r.group, fake.Admin)
	r.ann.Rank(r.group, bob, fake.Kicked)
	r.ann.Rank(r.group, bob, fake.Member)
	r.wantEvents()
	r.ann.Ban(r.group, bob)
	events := r.received()
	if len(events) != 2 {
		t.Fatalf("got %d events, want the change of membership and the notice", len(events))
	}
	for _, e := range events {
		if !e.Left || e.From != account(bob) || e.Chat != clubChat(r.group) || e.ID == "" || e.ID != events[0].ID {
			t.Errorf("got %+v", e)
		}
	}
}
