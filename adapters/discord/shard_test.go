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
