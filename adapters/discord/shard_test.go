package discord

import (
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

func TestEveryShardIsHeardAndIdentifiesInItsTurn(t *testing.T) {
	const gap = 30 * time.Millisecond
	h := newHarnessOn(t, fakediscord.Config{ContentIntent: true, MaxConcurrency: 2, IdentifyGap: gap})
	h.waits.identify = gap
	h.server.RequireShards(5)
	channels := []*fakediscord.Channel{h.ann.Private(), h.channel}
	for range 4 {
		channels = append(channels, h.server.Guild("Club").Channel())
	}
	h.connect()
	hearsAll := func() {
		t.Helper()
		for _, in := range channels {
			said := h.ann.Say(in, "h8")
			event := next(t, h.events)
			same(t, "event", []any{event.Message, event.Chat.Title != ""}, []any{chat.MessageID(said.ID), in.Guild() != nil})
		}
	}
	hearsAll()
	stats := h.server.Stats()
	same(t, "identifies and registrations", []int{stats.Identifies, stats.Calls[fakediscord.PutCommands]}, []int{5, 1})

	h.server.Invalidate(false)
	same(t, "online", []bool{next(t, h.online), next(t, h.online)}, []bool{false, true})
	h.server.AwaitBot()
	hearsAll()
}

func TestTheDaysIdentifiesMustSufficeForAllShards(t *testing.T) {
	h := newHarness(t, withIntent)
	h.server.RequireShards(16)
	h.server.SpendIdentifies(970)
	h.run()
	h.awaitLog("signed in too often")
	same(t, "identifies", h.server.Stats().Identifies, 0)
}

func TestAGrowingBotShardsAndAShardsOutageCostsNoTime(t *testing.T) {
	c := newClub(t, withIntent)
	c.slash(c.ann, "play", fakediscord.Person("opponent", c.bob), fakediscord.Text("turn", "first"), fakediscord.Text("time", "1+0"))
	c.slash(c.bob, "join")
	c.server.RequireShards(3)
	c.server.AwaitBot()
	c.say(c.ann, "h8")
	c.shows(c.board(), "Bob to move")

	dials := c.server.Stats().Dials
	c.channel.Guild().SetShardDown(true)
	c.server.Await("an attempt to reconnect", func() bool { return c.server.Stats().Dials > dials })
	c.wait(time.Hour)
	c.channel.Guild().SetShardDown(false)
	c.server.AwaitBot()
	c.say(c.bob, "h9")
	c.shows(c.board(), "Bob played h9", "Ann to move")
}

func TestADeadShardStopsOnlyItsOwnClocks(t *testing.T) {
	c := newClub(t, withIntent)
	c.server.RequireShards(2)
	c.server.AwaitBot()
	// Servers that are made in a row are on different shards.
	dying, living := c.channel, c.server.Guild("Other club").Channel()
	cat, dan := c.server.User("Cat"), c.server.User("Dan")
	c.challenge(c.ann, c.bob)
	c.say(c.ann, "h8")
	c.say(c.bob, "h9")
	c.channel = living
	c.challenge(cat, dan)
	c.say(cat, "h8")
	c.say(dan, "h9")

	dials := c.server.Stats().Dials
	dying.Guild().SetShardDown(true)
	c.server.Await("an attempt to reconnect", func() bool { return c.server.Stats().Dials > dials })
	c.say(cat, "h10")
	c.shows(c.board(), "Cat played h10")
	c.wait(time.Hour)
	c.shows(c.board(), "Dan ran out of time")

	dying.Guild().SetShardDown(false)
	c.server.AwaitBot()
	c.channel = dying
	c.say(c.ann, "h10")
	c.shows(c.board(), "Ann played h10", "Ann (1200) · 29:")
}

func TestAProbeOfOneShardDoesNotWaitForAnother(t *testing.T) {
	h := newHarness(t, withIntent)
	h.server.RequireShards(2)
	other := h.server.Guild("Other club")
	h.connect().guild.SetShardDown(true)
	sharded, ok := chat.Platform(h.platform).(chat.Sharded)
	if !ok {
		t.Fatal("the platform does not tell its shards apart")
	}
	same(t, "the shard of private chats", sharded.ShardOf(""), 0)
	same(t, "the probe", sharded.ProbeShard(t.Context(), sharded.ShardOf(chat.CommunityID(other.ID))), nil)
}
