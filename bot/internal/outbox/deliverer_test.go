package outbox

import (
	"context"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// narrowPlatform takes one message a second in all, and notes the chats that they went to.
type narrowPlatform struct {
	chat.Platform
	served string
}

func (*narrowPlatform) Abilities(chat.ID) chat.Abilities {
	return chat.Abilities{Limits: []chat.Limit{{Budget: "all", Count: 1, Per: time.Second}}}
}

func (p *narrowPlatform) Send(_ context.Context, to chat.ID, _ chat.Message) (chat.MessageID, error) {
	p.served += string(to)
	return "1", nil
}

func openDatabase(t *testing.T) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "club.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func TestChatsTakeTurnsAtASharedLimit(t *testing.T) {
	db := openDatabase(t)
	platform, now := new(narrowPlatform), time.Unix(1e9, 0)
	o := NewDeliverer(map[chat.Network]chat.Platform{"narrow": platform}, nil, slog.Default())
	if err := db.Transact(func(tx *store.Tx) error {
		schedule.SetOnline(tx, "narrow", now)
		for range 9 {
			for _, key := range []chat.ID{"a", "b", "c"} {
				to := room.EnsureChat(tx, "narrow", chat.Chat{ID: key})
				Send(env.Env{Tx: tx, Now: now}, to.ID, Outgoing{Message: chat.Message{Text: text.Plain("news")}})
			}
			due, _ := o.Due(env.Env{Tx: tx, Now: now})
			for _, d := range due {
				d.Make(t.Context())
				o.Finish(env.Env{Tx: tx, Now: now}, d)
				o.Release(d, now, true)
			}
			now = now.Add(time.Second)
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	if want := "abcabcabc"; platform.served != want {
		t.Errorf("served %s, want %s", platform.served, want)
	}
}

// boundlessPlatform has no limits, and notes the texts that it is sent.
type boundlessPlatform struct {
	chat.Platform
	sent string
}

func (*boundlessPlatform) Abilities(chat.ID) chat.Abilities { return chat.Abilities{} }

func (p *boundlessPlatform) Send(_ context.Context, _ chat.ID, message chat.Message) (chat.MessageID, error) {
	p.sent += message.Text.String()
	return "1", nil
}

// letterComposer shows every view as "B".
type letterComposer struct{ Composer }

func (letterComposer) Compose(env.Env, View, Pings) Draft {
	return Draft{Outgoing: Outgoing{Message: chat.Message{Text: text.Plain("B")}}}
}

func (letterComposer) Shown(env.Env, View, Receipt) {}

func TestABoardDoesNotWaitBehindALongQueueOfAnswers(t *testing.T) {
	platform, now := new(boundlessPlatform), time.Unix(1e9, 0)
	o := NewDeliverer(map[chat.Network]chat.Platform{"boundless": platform}, letterComposer{}, slog.Default())
	if err := openDatabase(t).Transact(func(tx *store.Tx) error {
		e := env.Env{Tx: tx, Now: now}
		schedule.SetOnline(tx, "boundless", now)
		in := room.EnsureChat(tx, "boundless", chat.Chat{ID: "a"}).ID
		// The short queue comes second, to show that a chat is back in order once it has caught up.
		for _, answers := range []int{50, 5} {
			for range answers {
				Send(e, in, Outgoing{Message: chat.Message{Text: text.Plain("a")}})
			}
			ViewKind[int64]("board").Add(tx, 1, in).Refresh(e)
			for due, _ := o.Due(e); len(due) > 0; due, _ = o.Due(e) {
				due[0].Make(t.Context())
				o.Finish(e, due[0])
				o.Release(due[0], now, true)
			}
			platform.sent += " "
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	if want := strings.Repeat("a", 12) + "B" + strings.Repeat("a", 38) + " aaaaaB "; platform.sent != want {
		t.Errorf("sent %q, want %q", platform.sent, want)
	}
}
