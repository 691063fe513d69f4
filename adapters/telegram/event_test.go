package telegram_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	fake "xobot/adapters/internal/faketelegram"
	"xobot/bot/chat"
)

func self() chat.User {
	return chat.User{ID: chat.UserID(decimal(fake.BotID)), Name: "Xobot", Handle: fake.BotName, Bot: true, Self: true}
}

func clubChat(c *fake.Chat) chat.Chat {
	return chat.Chat{ID: idOf(c), Kind: chat.CommunityChat, Community: chat.CommunityID(decimal(c.ID())), Title: "Club"}
}

func (h *harness) wantEvents(want ...chat.Event) {
	h.t.Helper()
	if diff := cmp.Diff(want, h.received(), cmpopts.IgnoreFields(chat.Event{}, "ID")); diff != "" {
		h.t.Errorf("events (-want +got):\n%s", diff)
	}
}

// typed is the event for one of Ann's messages in the club.
func (h *harness) typed(m fake.Message, text chat.Text) chat.Event {
	return chat.Event{Chat: clubChat(m.Chat), From: account(h.ann), Locale: "en", Message: messageID(m), Text: text}
}

func TestTypedText(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	h.run()
	bob, me := h.server.NewUser("Боб 🎲", ""), "@"+fake.BotName
	for _, c := range []struct {
		draft fake.Draft
		want  chat.Text
	}{
		{fake.Draft{Text: "h8"}, plain("h8")},
		{fake.Draft{Text: "/play" + strings.ToUpper(me) + " renju 5+3"}, plain("/play renju 5+3")},
		{fake.Draft{Text: "/play" + me + " @bob_plays"}, plain("/play @bob_plays")},
		{fake.Draft{Text: me + "2 hello"}, plain(me + "2 hello")},
		{fake.Draft{Text: "try /start@otherbot"}, plain("try /start@otherbot")},
		{fake.Draft{Text: "/move" + me + " h8", Photo: picture(1).PNG}, plain("/move h8")},
		{fake.Draft{Photo: picture(1).PNG}, nil},
		{
			fake.Draft{Text: "😀😀 " + me + " play"},
			chat.Text{{Value: "😀😀 "}, {Kind: chat.Mention, Value: me, User: self()}, {Value: " play"}},
		},
		{
			fake.Draft{Text: "/play" + me + " 😀 Боб 🎲 renju", Picked: []*fake.User{bob}},
			chat.Text{{Value: "/play 😀 "}, {Kind: chat.Mention, Value: bob.Name, User: account(bob)}, {Value: " renju"}},
		},
	} {
		h.wantEvents(h.typed(h.ann.Send(h.group, c.draft), c.want))
	}
}

func TestBareCommandInAGroupMayBeAnotherBots(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	h.run()
	want := h.typed(h.ann.Say(h.group, "/play @bob_plays"), plain("/play @bob_plays"))
	want.Unaddressed = true
	h.wantEvents(want)
}

// inject queues a message from Ann in the club, with any fields.
func (h *harness) inject(field string, value any) fake.Message {
	h.server.Inject("message", map[string]any{
		"message_id": 99, "date": 1, "text": "xobot resign", field: value,
		"chat": map[string]any{"id": h.group.ID(), "type": "supergroup", "title": "Club"},
		"from": map[string]any{"id": h.ann.ID, "is_bot": false, "first_name": "Ann", "username": h.ann.Handle, "language_code": "en"},
	})
	return fake.Message{ID: 99, Chat: h.group}
}

func TestWhatIsNotForTheBot(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	// Queued before the adapter can ask Telegram to leave edits out.
	typo := h.ann.Say(h.group, "h")
	h.ann.Edit(typo, "h8")
	h.run()
	h.ann.Say(h.group, "/play@otherbot")
	h.server.NewBot("otherbot").Say(h.group, "/play")
	h.inject("is_automatic_forward", true)
	forwarded := h.inject("forward_origin", map[string]any{"type": "hidden_user", "date": 1, "sender_user_name": "Bob"})
	h.wantEvents(h.typed(typo, plain("h")), h.typed(forwarded, nil))
}

func TestOddUpdatesHoldUpNoOthers(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	h.run()
	overrun := h.inject("entities", []map[string]any{
		{"type": "mention", "offset": 5, "length": 50}, {"type": "mention", "offset": -1, "length": 2},
	})
	h.server.Inject("callback_query", map[string]any{
		"id": "1", "chat_instance": "1", "inline_message_id": "x", "game_short_name": "chess",
		"from": map[string]any{"id": h.ann.ID, "is_bot": false, "first_name": "Ann"},
	})
	h.wantEvents(h.typed(overrun, plain("xobot resign")))
	must(t, h.server.Await(timeoutContext(t), func() bool { return h.server.Calls("answerCallbackQuery") == 1 }))
}

func TestAnonymousAdminIsNobody(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	h.run()
	hidden := h.ann.Send(h.group, fake.Draft{Text: "h8", Anonymous: true})
	reply := h.typed(h.ann.Reply(hidden, "h9"), plain("h9"))
	reply.ReplyTo, reply.ReplyAuthor, reply.ReplyText = messageID(hidden), chat.User{Name: "Club"}, "h8"
	h.wantEvents(chat.Event{
		Chat: clubChat(h.group), From: chat.User{Name: "Club"}, Admin: true, Message: messageID(hidden), Text: plain("h8"),
	}, reply)
}

func TestTopicsAndReplies(t *testing.T) {
	h := newHarness(t, fake.Config{PrivacyOff: true})
	h.run()
	for _, in := range []*fake.Chat{h.group, h.ann.NewTopic(h.group, "Games")} {
		board := h.send(in, chat.Message{Text: plain("Your move")})
		reply := h.typed(h.ann.Reply(board, "h8"), plain("h8"))
		reply.ReplyTo, reply.ReplyAuthor, reply.ReplyText = messageID(board), self(), "Your move"
		h.wantEvents(reply, h.typed(h.ann.Say(in, "h9"), plain("h9")))
	}
}

func TestPrivateChatHasNoCommunity(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.run()
	m := h.ann.Say(h.ann.Private(), "/play")
	h.wantEvents(chat.Event{
		Chat: chat.Chat{ID: idOf(m.Chat), Kind: chat.PrivateChat},
		From: account(h.ann), Locale: "en", Message: messageID(m), Text: plain("/play"),
	})
}

func TestEverySignOfAnUpgradeIsOneEvent(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.run()
	h.received()
	old := h.server.NewBasicGroup("Club")
	upgraded := h.ann.Upgrade(old)
	_, err := h.Send(t.Context(), idOf(old), chat.Message{Text: plain("late")})
	if kind := kindOf(err); kind != "temporary" {
		t.Errorf("a send to the old group is %s, want it tried again", kind)
	}
	events := h.received()
	if len(events) != 3 {
		t.Fatalf("got %d events, want two notices and the failed send", len(events))
	}
	for _, e := range events {
		if e.ID == "" || e.ID != events[0].ID || e.Chat.ID != idOf(old) || e.Chat.Community != clubChat(old).Community ||
			e.Moved.ID != idOf(upgraded) || e.Moved.Community != clubChat(upgraded).Community {
			t.Errorf("got %+v, moved to %+v", e, e.Moved)
		}
	}
}

func TestPressesAreAlwaysAnswered(t *testing.T) {
	h := newHarness(t, fake.Config{})
	long := strings.Repeat("😀", 150)
	answers := map[string]*chat.Answer{
		"silent":       nil,
		"toast":        {Message: chat.Message{Text: chat.Text{{Kind: chat.Bold, Value: "Column <h>"}}}},
		"code":         {Message: chat.Message{Text: chat.Text{{Kind: chat.Code, Value: "/link ABCD"}}}},
		"refusal":      {Message: chat.Message{Text: plain("Not your turn."), Code: "not_your_turn"}},
		"long refusal": {Message: chat.Message{Text: plain(long), Code: "invalid_move"}},
	}
	h.outcome = func(e chat.Event) chat.Outcome { return chat.Outcome{Answer: answers[e.Press]} }
	h.run()
	topic := h.ann.NewTopic(h.group, "Games")
	var row []chat.Button
	for label := range answers {
		row = append(row, chat.Button{Label: label, Data: label})
	}
	board := h.send(topic, chat.Message{Text: plain("Board"), Buttons: [][]chat.Button{row}})
	h.server.Fail("answerCallbackQuery", 1, fake.Fault{Code: 502})

	for label, want := range map[string]fake.Answer{
		"silent":       {Given: true},
		"toast":        {Given: true, Text: "Column <h>"},
		"code":         {Given: true, Text: "/link ABCD", Alert: true},
		"refusal":      {Given: true, Text: "Not your turn."},
		"long refusal": {Given: true, Text: strings.Repeat("😀", 99) + "…", Alert: true},
	} {
		press, err := h.ann.Press(board, label)
		must(t, err)
		event := h.typed(board, nil)
		event.Answering, event.Press = chat.Toast, label
		h.wantEvents(event)
		if got := press.Answer(); got != want {
			t.Errorf("%s: answered %+v, want %+v", label, got, want)
		}
	}
}

func TestOnlyJoiningAGroupIsBeingAdded(t *testing.T) {
	h := newHarness(t, fake.Config{})
	h.run()
	for _, botMembership := range []fake.Status{fake.Admin, fake.Member, fake.Kicked} {
		h.ann.SetBotStatus(h.group, botMembership)
	}
	h.ann.SetBotStatus(h.ann.Private(), fake.Member)
	h.wantEvents()

	added := chat.Event{Chat: clubChat(h.group), Locale: "en", Added: true}
	h.ann.SetBotStatus(h.group, fake.Member)
	h.inject("group_chat_created", true)
	newcomer := h.inject("new_chat_members", []map[string]any{{"id": 5, "is_bot": true, "first_name": "Dice"}})
	h.wantEvents(added, added, h.typed(newcomer, plain("xobot resign")))
}
