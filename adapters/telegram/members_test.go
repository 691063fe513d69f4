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
func (h *harness) wantAdmins(lookups int, want ...bool) {
	h.t.Helper()
	var got []bool
	for _, event := range h.received() {
		got = append(got, event.Admin)
	}
	if asked := h.server.Calls("getChatAdministrators"); !slices.Equal(got, want) || asked != lookups {
		h.t.Errorf("admins %v after %d lookups, want %v after %d", got, asked, want, lookups)
	}
}

func TestAdminsAreLookedUpOnlyWhenNeeded(t *testing.T) {
	h := newHarness(t, fake.Config{})
	telegram.SetAdminListTTL(h.Platform, time.Hour)
	h.run()
	bob, cat := h.server.NewUser("Bob", ""), h.server.NewUser("Cat", "")
	h.ann.Rank(h.group, h.ann, fake.Owner)
	h.ann.Rank(h.group, bob, fake.Admin)
	h.ann.SetBotStatus(h.group, fake.Admin)
	h.ann.Say(h.group, "h8")
	h.ann.Say(h.ann.Private(), "/mod")
	h.ann.Send(h.group, fake.Draft{Text: "/mod", Anonymous: true})
	cat.Send(h.group, fake.Draft{Text: "/mod", AsChannel: "Club"})
	h.wantAdmins(0, false, false, true, false)

	menu := h.send(h.ann.NewTopic(h.group, "Staff"),
		chat.Message{Text: plain("Menu"), Buttons: [][]chat.Button{{{Label: "Log", Data: "mod log"}}}})
	for _, who := range []*fake.User{h.ann, bob, cat} {
		who.Say(h.group, "/mod")
		_, err := who.Press(menu, "Log")
		must(t, err)
	}
	h.wantAdmins(1, true, true, true, true, false, false)

	h.ann.Rank(h.group, bob, fake.Member)
	bob.Say(h.group, "/mod")
	h.wantAdmins(2, false)
	h.ann.Say(h.server.NewGroup("Another club"), "/mod@"+fake.BotName)
	h.wantAdmins(3, false)
}

func TestAnOldListOfAdminsIsNotBelieved(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	telegram.SetAdminListTTL(h.Platform, 0)
	h.run()
	for i, botMembership := range []fake.Status{fake.Admin, fake.Member} {
		h.ann.Rank(h.group, h.ann, botMembership)
		h.ann.Say(h.group, "/mod")
		h.wantAdmins(i+1, botMembership == fake.Admin)
	}
}

func TestAFailedLookupGrantsNothingAndIsNotKept(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	h.run()
	h.ann.Rank(h.group, h.ann, fake.Owner)
	h.server.Fail("getChatAdministrators", 1, fake.Fault{Code: 502})
	for i, want := range []bool{false, true} {
		h.ann.Say(h.group, "/mod")
		h.wantAdmins(i+1, want)
	}
}

func TestEverySignOfLeavingIsOneEvent(t *testing.T) {
	h := newHarness(t, fake.Config{Now: func() time.Time { return time.Unix(1_800_000_000, 0) }})
	h.run()
	bob := h.server.NewUser("Bob", "")
	bob.Leave(h.group)
	h.ann.Ban(h.group, h.server.NewBot("otherbot"))
	h.wantEvents(chat.Event{Chat: clubChat(h.group), From: account(bob), Left: true})

	h.ann.SetBotStatus(h.group, fake.Admin)
	h.ann.Rank(h.group, bob, fake.Kicked)
	h.ann.Rank(h.group, bob, fake.Member)
	h.wantEvents()
	h.ann.Ban(h.group, bob)
	events := h.received()
	if len(events) != 2 {
		t.Fatalf("got %d events, want the change of membership and the notice", len(events))
	}
	for _, e := range events {
		if !e.Left || e.From != account(bob) || e.Chat != clubChat(h.group) || e.ID == "" || e.ID != events[0].ID {
			t.Errorf("got %+v", e)
		}
	}
}
