package pages

import (
	"context"
	"maps"
	"time"

	"golang.org/x/time/rate"

	"xobot/bot/chat"
	"xobot/bot/internal/signin"
)

// Someone who has been put out of a community can no longer write there, but their page would go on. So where a platform does not
// report that, it is asked.
const (
	askAgainAfter = time.Hour
	// checksASecond leaves nearly all of a platform's calls to the games.
	checksASecond = 2
	mostToAsk     = 1000
)

type membership struct {
	account
	community chat.CommunityID
}

// checkMembership has the platform asked about a visitor, if that is due. The caller holds the lock.
func (h *Hub) checkMembership(v signin.Visitor, now time.Time) {
	m := membership{account{v.Chat.Network, v.Account}, v.Chat.Community}
	if !v.Belongs || m.community == "" || now.Sub(h.askedAt[m]) < askAgainAfter ||
		!h.bot.Platforms[m.network].Abilities(v.Chat.Key).HidesDepartures {
		return
	}
	select {
	case h.toAsk <- v:
		h.askedAt[m] = now
	default:
	}
}

// findDepartures reports those whom their platform no longer knows as having left, until ctx ends.
func (h *Hub) findDepartures(ctx context.Context) {
	for pace := rate.NewLimiter(checksASecond, 1); pace.Wait(ctx) == nil; {
		var v signin.Visitor
		select {
		case v = <-h.toAsk:
		case <-ctx.Done():
			return
		}
		if checker, canTell := h.bot.Platforms[v.Chat.Network].(chat.MemberChecker); canTell {
			if isMember, err := checker.IsMember(ctx, v.Chat.Community, v.Account); err == nil && !isMember {
				h.dispatcher.Submit(v.Chat.Network, chat.Event{Chat: v.Chat.Place(), From: chat.User{ID: v.Account}, Left: true})
			}
		}
		now := h.bot.Loop.Now()
		h.mu.Lock()
		maps.DeleteFunc(h.askedAt, func(_ membership, at time.Time) bool { return now.Sub(at) >= askAgainAfter })
		h.mu.Unlock()
	}
}
