package outbox

import (
	"context"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"xobot/bot/chat"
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

func TestChatsTakeTurnsAtASharedLimit(t *testing.T) {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "club.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	platform, now := new(narrowPlatform), time.Unix(1e9, 0)
	o := NewDispatcher(map[chat.Network]chat.Platform{"narrow": platform}, nil, slog.Default())
	if err := db.Transact(func(tx *store.Tx) error {
		schedule.SetOnline(tx, "narrow", now)
		for range 9 {
			for _, key := range []chat.ID{"a", "b", "c"} {
				Send(tx, now, room.EnsureChat(tx, "narrow", chat.Chat{ID: key}).ID, Outgoing{Message: chat.Message{Text: text.Plain("news")}})
			}
			due, _ := o.Due(tx, now)
			for _, d := range due {
				d.Make(t.Context())
				o.Finish(tx, now, d)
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
