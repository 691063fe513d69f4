package discord

import (
	"strconv"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"xobot/bot/chat"
)

func TestOnlyTheNewestThreadsAreRemembered(t *testing.T) {
	d := cache{guilds: map[string]guild{"1": {parents: map[string]chat.ID{}}}}
	for id := range maxThreads + 20 {
		d.noteThread(channel{ID: strconv.Itoa(id), GuildID: "1", Type: discordgo.ChannelTypeGuildPublicThread, ParentID: "2"})
	}
	parents := d.guilds["1"].parents
	same(t, "count, and two threads' parents",
		[]any{len(parents), parents["19"], parents["20"]}, []any{maxThreads, chat.ID(""), chat.ID("2")})
}

func TestOnlyTheNewestTokensAreRemembered(t *testing.T) {
	var all editors
	for id := range 2*recentKept + 1 {
		all.add(chat.ID(strconv.Itoa(id)), interaction{}, time.Time{})
	}
	var newest *editor
	for range maxEditors + 1 {
		newest = all.add("busy", interaction{}, time.Time{})
	}
	same(t, "those of the oldest chat, a recent one and a busy one",
		[]int{len(all.of("0")), len(all.of(chat.ID(strconv.Itoa(recentKept)))), len(all.of("busy"))}, []int{0, 1, maxEditors})
	same(t, "the newest is last", all.of("busy")[maxEditors-1] == newest, true)
}

// silentInbox takes events, and never says what became of them.
type silentInbox struct {
	chat.Inbox
	submitted int
}

func (in *silentInbox) Submit(chat.Event) <-chan chat.Outcome {
	in.submitted++
	return make(chan chat.Outcome)
}

func TestMessagesThatCannotBeStoredDoNotPileUp(t *testing.T) {
	log, logBuffer := newLog(t)
	in := &silentInbox{}
	r := newRunState(t.Context(), &platform{log: log}, in).newReceiver()
	t.Cleanup(r.tasks.Wait)
	for range maxQueued + 100 {
		r.enqueue(t.Context(), chat.Event{})
	}
	// One may have left its queue already, to wait for its outcome.
	if in.submitted < maxQueued || in.submitted > maxQueued+1 {
		t.Errorf("%d events were taken", in.submitted)
	}
	holds(t, "log", logBuffer.String(), "dropping typed messages")
}
