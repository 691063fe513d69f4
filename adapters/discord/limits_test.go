package discord

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"xobot/adapters/internal/fakediscord"
	"xobot/bot/chat"
)

func TestAnEmptyBucketIsLeftAloneUntilItsReset(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	for range 5 {
		same(t, "a deletion", errorKind(h.Delete(t.Context(), h.chat, chat.MessageID(h.send(plain("x")).ID))), "fine")
	}
	h.elapsed.Add(int64(time.Second))
	same(t, "a sixth", errorKind(h.Delete(t.Context(), h.chat, "1")), "wait 4s")
	same(t, "another route", errorKind(h.Edit(t.Context(), h.chat, "1", plain("x"))), "gone")
	same(t, "another channel", errorKind(h.Delete(t.Context(), chat.ID(h.guild.Channel().ID), "1")), "gone")
	h.elapsed.Add(int64(4 * time.Second))
	same(t, "after the reset", errorKind(h.Delete(t.Context(), h.chat, "1")), "gone")
	same(t, "calls over a rate limit", h.server.Stats().Throttled, 0)
}

func TestEveryCallCountsTowardsTheGlobalLimit(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	var err error
	for err == nil {
		h.chat = chat.ID(h.guild.Channel().ID)
		if _, err = h.OpenThread(t.Context(), h.chat, "Game", []chat.UserID{chat.UserID(h.ann.ID)}); err == nil {
			_, err = h.Lacks(t.Context(), chat.Chat{ID: h.chat, Community: chat.CommunityID(h.guild.ID)})
		}
	}
	same(t, "the refusal, and calls over a rate limit", []any{errorKind(err), h.server.Stats().Throttled}, []any{"all wait 1s", 0})
	h.elapsed.Add(int64(time.Second))
	h.send(plain("x"))
}

// Each new board deletes an old one.
func TestManyBoardsPostedAnewKeepWithinTheGlobalLimit(t *testing.T) {
	c := newClub(t, withIntent)
	players := map[*fakediscord.User]*fakediscord.Channel{}
	for i := range 30 {
		u := c.server.User(fmt.Sprint("Player", i))
		players[u] = u.Private()
		u.Say(u.Private(), "xobot settings text=on")
		u.Say(u.Private(), "xobot puzzle")
		c.wait(time.Second)
	}
	for u, in := range players {
		u.Say(in, "xobot board")
	}
	c.wait(actionPause)
	stats := c.server.Stats()
	same(t, "deletions, and calls over a rate limit", []int{stats.Calls[fakediscord.DeleteMessage], stats.Throttled}, []int{30, 0})
}

func TestABanOfTheAddressPausesEveryCallButAnswers(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	h.server.FailNext(fakediscord.SendMessage, 1,
		fakediscord.Failure{Status: http.StatusTooManyRequests, RetryAfter: time.Hour, Ban: true})
	_, err := h.Send(t.Context(), h.chat, plain("x"))
	same(t, "the banned call", errorKind(err), "all wait 1h0m0s")
	_, err = h.Managers(t.Context(), chat.CommunityID(h.guild.ID))
	same(t, "another call", []any{errorKind(err), h.server.Stats().Calls[fakediscord.GetGuild]}, []any{"all wait 1h0m0s", 0})
	h.answerWith(&chat.Answer{Message: plain("Here")})
	same(t, "an answer", h.ann.Slash(h.channel, "play").Text, "Here")
}

func TestWhereUploadsAreLimitedTheBoardIsInWords(t *testing.T) {
	c := newClub(t, withIntent)
	c.challenge(c.ann, c.bob)
	c.channel.Restrict(fakediscord.Restrictions{UploadsLimited: true})
	c.move(c.ann, "h8")
	c.shows(last(c.channel.Messages()), "Bob to move", "Row 8: black h.", "[Resign]")
	same(t, "old pictures", len(c.boards()), 0)
	calls := c.server.Stats().Calls[fakediscord.EditMessage]
	c.move(c.bob, "h9")
	same(t, "calls for the next board", c.server.Stats().Calls[fakediscord.EditMessage]-calls, 1)
	c.shows(c.slash(c.ann, "show", fakediscord.Text("record", "a1")).Message, "Row 1: black a")
	c.shows(c.slash(c.ann, "export").Message, "h8h9")

	c.channel.Restrict(fakediscord.Restrictions{})
	c.wait(10 * time.Minute)
	c.move(c.ann, "h10")
	c.shows(c.board(), "Ann played h10")
}

func TestAHangingCallDelaysOnlyItsOwnChat(t *testing.T) {
	h := newHarness(t, withIntent).connect()
	h.client.timeout = time.Hour
	h.server.FailNext(fakediscord.SendMessage, 1, fakediscord.Failure{Hang: true})
	h.server.FailNext(fakediscord.Callback, 1, fakediscord.Failure{Hang: true})
	stuck, ended := h.guild.Channel(), make(chan error, 1)
	go func() {
		_, err := h.Send(t.Context(), chat.ID(stuck.ID), plain("x"))
		ended <- err
	}()
	go h.server.User("Bob").Slash(stuck, "play")
	h.server.Await("two calls to hang", func() bool {
		calls := h.server.Stats().Calls
		return calls[fakediscord.SendMessage] == 1 && calls[fakediscord.Callback] == 1
	})
	h.answerWith(&chat.Answer{Message: plain("Done")})
	same(t, "an answer in another chat", h.ann.Press(h.send(question()), "Yes").Text, "Done")
	same(t, "calls that have stopped hanging", len(ended), 0)
}
