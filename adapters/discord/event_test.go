package discord

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

func (h *harness) self() chat.User {
	return chat.User{ID: chat.UserID(h.server.Bot().ID), Name: "Xobot", Handle: "Xobot", Bot: true, Self: true}
}

func TestATypedMessageBecomesAnEvent(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	bob := h.server.User("Bob")
	bob.SetNick("Bobby")
	h.ann.SetNick("Annie")
	h.guild.Rename("New club")
	board := h.send(plain("board"))
	said := h.ann.Reply(board, h.guild.BotRole()+" play <@!"+bob.ID+">"+h.server.Bot().Mention()+" <@&7> <@8>")
	same(t, "event", next(t, h.events), chat.Event{
		ID: chat.EventID(said.ID), Message: chat.MessageID(said.ID),
		Chat:    chat.Chat{ID: h.chat, Kind: chat.CommunityChat, Community: chat.CommunityID(h.guild.ID), Title: "New club"},
		From:    chat.User{ID: chat.UserID(h.ann.ID), Name: "Annie", Handle: "ann"},
		ReplyTo: chat.MessageID(board.ID), ReplyAuthor: h.self(), ReplyText: "board",
		Text: chat.Text{
			{Kind: chat.Mention, Value: "@Xobot", User: h.self()},
			{Value: " play "},
			{Kind: chat.Mention, Value: "@Bobby", User: chat.User{ID: chat.UserID(bob.ID), Name: "Bobby", Handle: "bob"}},
			{Kind: chat.Mention, Value: "@Xobot", User: h.self()},
			{Value: " <@&7> <@8>"},
		},
	})
}

func TestWithoutTheIntentOnlyWordsForTheBotAreRead(t *testing.T) {
	h := newHarness(t, withoutIntent).connect()
	h.ann.Say(h.channel, "h8")
	h.ann.Say(h.channel, h.server.Bot().Mention()+" h9")
	h.ann.Reply(h.send(plain("board")), "h10")
	h.ann.Say(h.channel, h.guild.BotRole()+" h11")
	for _, want := range []string{"", "@Xobot h9", "h10", "@Xobot"} {
		same(t, "text", next(t, h.events).Text.String(), want)
	}
}

func TestOddEventsHarmNoOther(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	message := func(fields string) {
		h.server.Dispatch("MESSAGE_CREATE",
			fmt.Appendf(nil, `{"id":"1","guild_id":%q,"channel_id":%q,%s}`, h.guild.ID, h.channel.ID, fields))
	}
	h.server.OtherBot("Dice").Say(h.channel, "h1")
	message(`"content":"h2"`)
	message(`"content":"h3","author":{"id":"2"},"webhook_id":"2"`)
	message(`"content":"h4","author":5`)
	h.server.Dispatch("INTERACTION_CREATE", []byte(`{"type":5,"data":{"components":[{"type":18}]}}`))
	h.ann.Say(h.channel, "panic")
	message(`"content":"h5","author":{"id":"2"},"type":18`)
	message(`"content":"h6","author":{"id":"2"},"type":19,"referenced_message":{"flags":32768,"components":[{"type":17}]}`)
	same(t, "the notice of a thread", next(t, h.events).Text, nil)
	same(t, "a reply to a newer kind of message", next(t, h.events).Text.String(), "h6")
}

func TestMessagesKeepTheirOrder(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	// A resume delivers them all in one burst.
	h.server.Disconnect(0)
	for i := range 500 {
		h.ann.Say(h.channel, fmt.Sprint(i))
	}
	for i := range 500 {
		if got := next(t, h.events).Text.String(); got != fmt.Sprint(i) {
			t.Fatalf("message %s came as number %d", got, i)
		}
	}
}

func TestDeletionsBecomeEvents(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	boards := []fakediscord.Message{h.send(plain("1")), h.send(plain("2")), h.send(plain("3"))}
	h.channel.Delete(boards[0])
	h.channel.Delete(boards[1:]...)
	for _, board := range boards {
		event := next(t, h.events)
		same(t, "event", []any{event.Deleted, event.Message, event.Chat.ID}, []any{true, chat.MessageID(board.ID), h.chat})
		if event.ID == chat.EventID(board.ID) {
			t.Error("a deletion has the id of its message's own event")
		}
	}
}

func TestAFailedMessageIsRetriedBeforeLaterOnes(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	full := chat.Outcome{Err: errors.New("disk is full")}
	h.plan() <- full
	retried := h.plan()
	h.ann.Say(h.channel, "first")
	same(t, "the retry", next(t, h.events), next(t, h.events))
	h.ann.Say(h.channel, "second")
	h.ann.Say(h.guild.Channel(), "elsewhere")
	h.plan() <- full
	h.plan() <- full
	retried <- full
	for _, want := range []string{"elsewhere", "first", "first", "second"} {
		same(t, "text", next(t, h.events).Text.String(), want)
	}
	h.awaitLog("gave up on a message")
}

func TestAGuildIsForgottenWhenLeftButNotWhenUnavailable(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	for _, c := range []struct {
		unavailable bool
		title       string
	}{{true, "Club"}, {false, ""}} {
		h.server.Dispatch("GUILD_DELETE", fmt.Appendf(nil, `{"id":%q,"unavailable":%t}`, h.guild.ID, c.unavailable))
		h.ann.Say(h.channel, "h8")
		same(t, "title", next(t, h.events).Chat.Title, c.title)
	}
}

func TestOnlyJoiningAServerIsBeingAdded(t *testing.T) {
	h := newHarness(t, withIntent)
	old := h.server.SystemChannel("Old club")
	h.connect()
	system := h.server.SystemChannel("New club")
	added := next(t, h.events)
	same(t, "event", added, chat.Event{
		ID: added.ID, Added: true, Locale: "en-US",
		Chat: chat.Chat{
			ID: chat.ID(system.ID), Kind: chat.CommunityChat, Community: chat.CommunityID(system.Guild().ID), Title: "New club",
		},
	})

	h.server.Guild("Nowhere to greet")
	old.Guild().Flicker()
	h.server.ForgetSession()
	h.server.Disconnect(4009)
	h.server.AwaitBot()
	h.ann.Say(system, "h8")
	same(t, "the next event", next(t, h.events).Text.String(), "h8")

	h.elapsed.Add(int64(time.Hour))
	system.Guild().Reinvite()
	again := next(t, h.events)
	same(t, "added again, under a new id", []bool{again.Added, again.ID != added.ID}, []bool{true, true})
}
