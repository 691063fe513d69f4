package discord

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

func (r *harness) self() chat.User {
	return chat.User{ID: chat.UserID(r.server.Bot().ID), Name: "Xobot", Handle: "Xobot", Bot: true, Self: true}
}

func TestATypedMessageBecomesAnEvent(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	bob := r.server.User("Bob")
	bob.SetNick("Bobby")
	r.ann.SetNick("Annie")
	r.guild.Rename("New club")
	board := r.send(plain("board"))
	said := r.ann.Reply(board, r.guild.BotRole()+" play <@!"+bob.ID+">"+r.server.Bot().Mention()+" <@&7> <@8>")
	same(t, "event", next(t, r.events), chat.Event{
		ID: chat.EventID(said.ID), Message: chat.MessageID(said.ID),
		Chat:    chat.Chat{ID: r.chat, Kind: chat.CommunityChat, Community: chat.CommunityID(r.guild.ID), Title: "New club"},
		From:    chat.User{ID: chat.UserID(r.ann.ID), Name: "Annie", Handle: "ann"},
		ReplyTo: chat.MessageID(board.ID), ReplyAuthor: r.self(), ReplyText: "board",
		Text: chat.Text{
			{Kind: chat.Mention, Value: "@Xobot", User: r.self()},
			{Value: " play "},
			{Kind: chat.Mention, Value: "@Bobby", User: chat.User{ID: chat.UserID(bob.ID), Name: "Bobby", Handle: "bob"}},
			{Kind: chat.Mention, Value: "@Xobot", User: r.self()},
			{Value: " <@&7> <@8>"},
		},
	})
}

func TestWithoutTheIntentOnlyWordsForTheBotAreRead(t *testing.T) {
	r := newHarness(t, withoutIntent).connect()
	r.ann.Say(r.channel, "h8")
	r.ann.Say(r.channel, r.server.Bot().Mention()+" h9")
	r.ann.Reply(r.send(plain("board")), "h10")
	r.ann.Say(r.channel, r.guild.BotRole()+" h11")
	for _, want := range []string{"", "@Xobot h9", "h10", "@Xobot"} {
		same(t, "text", next(t, r.events).Text.String(), want)
	}
}

func TestOddEventsHarmNoOther(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	message := func(fields string) {
		r.server.Dispatch("MESSAGE_CREATE", fmt.Appendf(nil, `{"id":"1","guild_id":%q,"channel_id":%q,%s}`, r.guild.ID, r.channel.ID, fields))
	}
	r.server.OtherBot("Dice").Say(r.channel, "h1")
	message(`"content":"h2"`)
	message(`"content":"h3","author":{"id":"2"},"webhook_id":"2"`)
	message(`"content":"h4","author":5`)
	r.server.Dispatch("INTERACTION_CREATE", []byte(`{"type":5,"data":{"components":[{"type":18}]}}`))
	r.ann.Say(r.channel, "panic")
	message(`"content":"h5","author":{"id":"2"},"type":18`)
	message(`"content":"h6","author":{"id":"2"},"type":19,"referenced_message":{"flags":32768,"components":[{"type":17}]}`)
	same(t, "the notice of a thread", next(t, r.events).Text, nil)
	same(t, "a reply to a newer kind of message", next(t, r.events).Text.String(), "h6")
}

func TestMessagesKeepTheirOrder(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	// A resume delivers them all in one burst.
	r.server.Disconnect(0)
	for i := range 500 {
		r.ann.Say(r.channel, fmt.Sprint(i))
	}
	for i := range 500 {
		if got := next(t, r.events).Text.String(); got != fmt.Sprint(i) {
			t.Fatalf("message %s came as number %d", got, i)
		}
	}
}

func TestDeletionsBecomeEvents(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	boards := []fakediscord.Message{r.send(plain("1")), r.send(plain("2")), r.send(plain("3"))}
	r.channel.Delete(boards[0])
	r.channel.Delete(boards[1:]...)
	for _, board := range boards {
		event := next(t, r.events)
		same(t, "event", []any{event.Deleted, event.Message, event.Chat.ID}, []any{true, chat.MessageID(board.ID), r.chat})
		if event.ID == chat.EventID(board.ID) {
			t.Error("a deletion has the id of its message's own event")
		}
	}
}

func TestAFailedMessageIsRetriedBeforeLaterOnes(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	full := chat.Outcome{Err: errors.New("disk is full")}
	r.plan() <- full
	retried := r.plan()
	r.ann.Say(r.channel, "first")
	same(t, "the retry", next(t, r.events), next(t, r.events))
	r.ann.Say(r.channel, "second")
	r.ann.Say(r.guild.Channel(), "elsewhere")
	r.plan() <- full
	r.plan() <- full
	retried <- full
	for _, want := range []string{"elsewhere", "first", "first", "second"} {
		same(t, "text", next(t, r.events).Text.String(), want)
	}
	r.awaitLog("gave up on a message")
}

func TestAGuildIsForgottenWhenLeftButNotWhenUnavailable(t *testing.T) {
	r := newHarness(t, withIntent).connect()
	for _, c := range []struct {
		unavailable bool
		title       string
	}{{true, "Club"}, {false, ""}} {
		r.server.Dispatch("GUILD_DELETE", fmt.Appendf(nil, `{"id":%q,"unavailable":%t}`, r.guild.ID, c.unavailable))
		r.ann.Say(r.channel, "h8")
		same(t, "title", next(t, r.events).Chat.Title, c.title)
	}
}

func TestOnlyJoiningAServerIsBeingAdded(t *testing.T) {
	r := newHarness(t, withIntent)
	old := r.server.SystemChannel("Old club")
	r.connect()
	system := r.server.SystemChannel("New club")
	added := next(t, r.events)
	same(t, "event", added, chat.Event{
		ID: added.ID, Added: true, Locale: "en-US",
		Chat: chat.Chat{ID: chat.ID(system.ID), Kind: chat.CommunityChat, Community: chat.CommunityID(system.Guild().ID), Title: "New club"},
	})

	r.server.Guild("Nowhere to greet")
	old.Guild().Flicker()
	r.server.ForgetSession()
	r.server.Disconnect(4009)
	r.server.AwaitBot()
	r.ann.Say(system, "h8")
	same(t, "the next event", next(t, r.events).Text.String(), "h8")

	r.elapsed.Add(int64(time.Hour))
	system.Guild().Reinvite()
	again := next(t, r.events)
	same(t, "added again, under a new id", []bool{again.Added, again.ID != added.ID}, []bool{true, true})
}
